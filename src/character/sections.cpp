#include "character/sections.hpp"

#include <algorithm>

#include "character/text.hpp"

namespace surefoot::detail {

SettingsReader::SettingsReader(const Settings& settings, std::string prefix,
                               std::vector<std::string> overlays, std::string new_key)
    : Fields{std::move(prefix)},
      settings_{&settings},
      overlays_{std::move(overlays)},
      new_key_{std::move(new_key)} {}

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
  return rows_.back().value;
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

}  // namespace surefoot::detail
