#include "character/sections.hpp"

#include <algorithm>

#include "character/text.hpp"

namespace surefoot::detail {

SettingsReader::SettingsReader(const Settings& settings, std::string prefix,
                               std::vector<std::string> overlays, std::string new_key)
    : Fields{std::move(prefix)},
      settings_{&settings},
      overlays_{std::move(overlays)},
      new_key_{std::move(new_key)} {
  constexpr std::size_t usual_rows = 48;
  rows_.reserve(usual_rows);
  if (const Value* scale = value_at(settings, "body.scale")) {
    scale_ = scale->number();
  }
}

Value SettingsReader::visit(Setting setting) {
  const Value* given = nullptr;
  for (const std::string& overlay : overlays_) {
    given = given != nullptr ? given : value_at(*settings_, "overlays." + overlay + '.' + setting.key);
  }
  given = given != nullptr ? given : value_at(*settings_, setting.key);
  setting.value = setting.default_value;
  if (given != nullptr) {
    if (const Result<Value> accepted = setting.accept(*given)) {
      setting.value = *accepted;
    } else if (status_) {
      status_ = accepted.error();
    }
  }
  rows_.push_back(std::move(setting));
  return scale_ == 1 ? rows_.back().value : scaled(rows_.back());
}

/// A setting's unit says how it scales, so a game's own abilities scale with no code of their own.
Value SettingsReader::scaled(const Setting& setting) {
  std::vector<Value> items = setting.value.items();
  if (setting.type == SettingType::track && !items.empty()) {
    for (Value& key : items) {
      const auto part = [&key](std::size_t index) { return key.items()[index].number(); };
      key = Value::list({part(0), part(1) * scale_, part(2) * scale_, part(3) * scale_, part(4)});
    }
    return items;
  }
  // The kill height is a place in the level.
  const bool is_length =
      (setting.unit == "m" || setting.unit.starts_with("m/")) && setting.key != "motor.kill_height";
  if (is_length && setting.type == SettingType::vector) {
    std::transform(items.begin(), items.end(), items.begin(),
                   [&](const Value& item) { return item.number() * scale_; });
    return items;
  }
  if (setting.value.kind() != Value::Kind::number || !(is_length || setting.unit == "kg")) {
    return setting.value;
  }
  const double number = setting.value.number() * (is_length ? scale_ : scale_ * scale_ * scale_);
  // The ranges of these lengths are the motor's limits, which hold at any scale.
  const bool is_limited = setting.unit == "m" && section_of(setting.key).empty();
  if (is_limited && (number < setting.range.min || number > setting.range.max) && status_) {
    status_ = Error{setting.key + ": is " + to_string(number) + " at a body.scale of " + to_string(scale_) +
                    ", and must be " + setting.allowed()};
  }
  return number;
}

std::vector<std::string> SettingsReader::group_names(const std::string& prefix) {
  std::vector<std::string> names = names_under(*settings_, prefix);
  if (const std::string_view name = segment_after(new_key_, prefix); !name.empty()) {
    add_once(names, name);
  }
  return names;
}

std::unique_ptr<CoreSettings> SettingsReader::core() {
  auto core = std::make_unique<CoreSettings>();
  core->declare(*this);
  return core;
}

std::unique_ptr<MovementModel> SettingsReader::movement() {
  const std::vector<MovementKind> kinds = settings_->movement_kinds();
  const std::vector<std::string> names = kind_names(kinds);
  auto chosen = static_cast<std::size_t>(std::find(names.begin(), names.end(), "direct") - names.begin());
  choice("model", chosen, names, "How input becomes velocity.");
  std::unique_ptr<MovementModel> model = kinds[chosen].make();
  model->keys.declare(*this);
  model->declare(*this);
  model->kind = Name{names[chosen]};
  return model;
}

std::unique_ptr<Ability> SettingsReader::ability(const std::string& name) {
  const std::vector<AbilityKind> kinds = settings_->ability_kinds();
  const std::vector<std::string> names = kind_names(kinds);
  auto chosen = static_cast<std::size_t>(std::find(names.begin(), names.end(), kind_of(*settings_, name)) -
                                         names.begin());
  const bool known = chosen < names.size();
  chosen = known ? chosen : 0;
  choice("type", chosen, names,
         "The ability's kind. It may be left out if the ability is named after its kind.");
  if (!known) {
    return nullptr;
  }
  std::unique_ptr<Ability> made = kinds[chosen].make();
  made->keys.declare(*this);
  made->declare(*this);
  made->links.name = Name{name};
  made->links.scale = scale_;
  made->links.kind = Name{names[chosen]};
  return made;
}

const Value* value_at(const Settings& settings, std::string_view key) {
  for (const Settings::Entry& entry : settings.entries()) {
    if (entry.key == key) {
      return &entry.value;
    }
  }
  return nullptr;
}

std::vector<std::string> names_under(const Settings& settings, std::string_view prefix) {
  std::vector<std::string> names;
  for (const Settings::Entry& entry : settings.entries()) {
    if (const std::string_view name = segment_after(entry.key, prefix); !name.empty()) {
      add_once(names, name);
    }
  }
  return names;
}

std::string kind_of(const Settings& settings, const std::string& ability) {
  const Value* type = value_at(settings, "abilities." + ability + ".type");
  return type != nullptr ? type->text() : ability;
}

std::string section_of(std::string_view key) {
  for (const char* prefix : {"abilities.", "overlays.", "reactions."}) {
    if (const std::string_view name = segment_after(key, prefix); !name.empty()) {
      return prefix + std::string{name} + '.';
    }
  }
  return key.starts_with("movement.") ? "movement." : "";
}

std::vector<Setting> section_rows(const Settings& settings, const std::string& section,
                                  const std::string& new_key) {
  SettingsReader reader{settings, section, {}, new_key};
  if (section.empty()) {
    reader.core();
  } else if (section == "movement.") {
    reader.movement();
  } else if (section.starts_with("overlays.")) {
    OverlayKeys{}.declare(reader);
  } else if (section.starts_with("reactions.")) {
    ReactionKeys{}.declare(reader);
  } else if (!reader.ability(std::string{segment_after(section, "abilities.")}) &&
             new_key != section + "type") {
    return {};
  }
  return std::move(reader.rows());
}

const Setting* RowCache::find(const Settings& settings, const std::string& key) {
  if (row_at(rows_, key) == nullptr) {
    rows_ = section_rows(settings, section_of(key), key);
  }
  return row_at(rows_, key);
}

Setting* row_at(std::vector<Setting>& rows, const std::string& key) {
  const auto found =
      std::find_if(rows.begin(), rows.end(), [&](const Setting& row) { return row.key == key; });
  return found != rows.end() ? &*found : nullptr;
}

}  // namespace surefoot::detail
