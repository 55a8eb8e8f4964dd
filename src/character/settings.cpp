#include "surefoot/settings.hpp"

#include <algorithm>

#include "character/sections.hpp"
#include "character/text.hpp"
#include "math/sort.hpp"

namespace surefoot {
namespace {

using detail::row_at;
using detail::section_of;
using detail::section_rows;

/// The key that an overlay's key replaces. Empty for any other key.
std::string replaced_key(const std::string& key) {
  const std::string section = section_of(key);
  const bool replaces =
      section.starts_with("overlays.") && key.find('.', section.size()) != std::string::npos;
  return replaces ? key.substr(section.size()) : "";
}

void append(std::vector<Setting>& rows, const std::vector<Setting>& more) {
  rows.insert(rows.end(), more.begin(), more.end());
}

/// Every setting except those of the overlays.
std::vector<Setting> base_rows(const Settings& settings) {
  std::vector<Setting> rows = section_rows(settings, "");
  append(rows, section_rows(settings, "movement."));
  for (const char* prefix : {"abilities.", "reactions."}) {
    for (const std::string& name : detail::names_under(settings, prefix)) {
      append(rows, section_rows(settings, prefix + name + '.'));
    }
  }
  return rows;
}

Error unknown_key(const Settings& settings, const std::string& key, const std::vector<Setting>& neighbours) {
  const std::string ability{detail::segment_after(key, "abilities.")};
  if (!ability.empty() && neighbours.empty()) {
    std::vector<std::string> names = detail::names_under(settings, "abilities.");
    for (const AbilityKind& kind : settings.ability_kinds()) {
      names.push_back(kind.name);
    }
    return {key + ": there is no ability named '" + ability + "', and abilities." + ability +
            ".type is not set to add one" + suggestion(ability, names)};
  }
  const auto nearest_in = [&](const std::vector<Setting>& rows) {
    std::vector<std::string> keys(rows.size());
    std::transform(rows.begin(), rows.end(), keys.begin(), [](const Setting& row) { return row.key; });
    return suggestion(key, keys);
  };
  const std::string near = nearest_in(neighbours);
  return {key + ": there is no such setting" + (near.empty() ? nearest_in(base_rows(settings)) : near)};
}

/// A key of a movement model other than the chosen one is kept, for when a file or an overlay chooses it.
std::optional<Setting> row_of_any_model(const Settings& settings, const std::string& key) {
  for (const MovementKind& kind : settings.movement_kinds()) {
    detail::SettingsReader reader{settings, "movement.", {}, key};
    kind.make()->declare(reader);
    if (const Setting* row = row_at(reader.rows(), key)) {
      return *row;
    }
  }
  return std::nullopt;
}

Result<Setting> plain_row(const Settings& settings, const std::string& key, bool may_add_group) {
  const std::string section = section_of(key);
  std::vector<Setting> rows = section_rows(settings, section, may_add_group ? key : "");
  if (const Setting* row = row_at(rows, key)) {
    return *row;
  }
  if (auto row = section == "movement." ? row_of_any_model(settings, key) : std::nullopt) {
    return *std::move(row);
  }
  return unknown_key(settings, key, rows);
}

/// Why an overlay cannot replace this key, if it cannot.
std::string why_fixed(const Settings& settings, const std::string& key) {
  const std::string section = section_of(key);
  if (section.starts_with("overlays.") || section.starts_with("reactions.")) {
    return "an overlay cannot change overlays or reactions";
  }
  if (key == "body.scale") {
    return "an overlay cannot change the scale; compile a second blueprint, and call `change`";
  }
  const std::string ability{detail::segment_after(key, "abilities.")};
  if (ability.empty()) {
    return {};
  }
  const std::vector<std::string> abilities = detail::names_under(settings, "abilities.");
  if (std::find(abilities.begin(), abilities.end(), ability) == abilities.end()) {
    return "there is no ability named '" + ability + "'" + suggestion(ability, abilities);
  }
  for (const char* fixed : {"type", "priority", "concurrent", "group", "overlay"}) {
    if (key == section + fixed) {
      return "an overlay cannot change an ability's type, priority, concurrent, group or overlay";
    }
  }
  return {};
}

Result<Setting> overlay_row(const Settings& settings, const std::string& key, const std::string& replaced) {
  if (const std::string cause = why_fixed(settings, replaced); !cause.empty()) {
    return Error{key + ": " + cause};
  }
  Result<Setting> row = plain_row(settings, replaced, false);
  if (!row) {
    return Error{section_of(key) + row.error().message};
  }
  const Value* given = detail::value_at(settings, key);
  row->key = key;
  row->default_value = row->value;
  row->value = given != nullptr ? *given : row->value;
  return row;
}

Status put_entry(std::vector<Settings::Entry>& entries, const Setting& row, const Value& value) {
  const Result<Value> accepted = row.accept(value);
  if (!accepted) {
    return accepted.error();
  }
  const auto old = std::find_if(entries.begin(), entries.end(),
                                [&](const Settings::Entry& entry) { return entry.key == row.key; });
  (old != entries.end() ? *old : entries.emplace_back()) = {row.key, *accepted};
  return {};
}

template <class Base>
void put_kind(std::vector<Kind<Base>>& kinds, Kind<Base> kind) {
  kind.name = detail::lower_case(kind.name);
  std::erase_if(kinds, [&](const Kind<Base>& other) { return other.name == kind.name; });
  kinds.push_back(std::move(kind));
}

}  // namespace

Result<Setting> Settings::find(std::string_view key) const {
  const std::string lower = detail::lower_case(key);
  const std::string replaced = replaced_key(lower);
  return replaced.empty() ? plain_row(*this, lower, true) : overlay_row(*this, lower, replaced);
}

Result<Value> Settings::get(std::string_view key) const {
  const std::string lower = detail::lower_case(key);
  const Result<Setting> row = replaced_key(lower).empty() ? plain_row(*this, lower, false) : find(lower);
  return row ? Result<Value>{row->value} : row.error();
}

Status Settings::set(std::string_view key, const Value& value) {
  const Result<Setting> row = find(key);
  return row ? put_entry(entries_, *row, value) : row.error();
}

int Settings::order_of(std::string_view key) {
  const std::string lower = detail::lower_case(key);
  if (lower.starts_with("overlays.")) {
    return lower.ends_with(".movement.model") ? 2 : 3;
  }
  return lower == "movement.model" || lower == section_of(lower) + "type" ? 0 : 1;
}

Status Settings::set(std::vector<Entry> entries) {
  detail::sort_stably(entries,
                      [](const Entry& a, const Entry& b) { return order_of(a.key) < order_of(b.key); });
  Settings changed = *this;
  detail::RowCache rows;
  for (const Entry& entry : entries) {
    const bool is_group = entry.value.kind() == Value::Kind::none;
    // The keys that decide which rows a section has come first, so no later key makes the cache stale.
    const Setting* row =
        is_group || order_of(entry.key) != 1 ? nullptr : rows.find(changed, detail::lower_case(entry.key));
    if (row != nullptr && put_entry(changed.entries_, *row, entry.value)) {
      continue;
    }
    if (Status status = is_group ? changed.add(entry.key) : changed.set(entry.key, entry.value); !status) {
      return status;
    }
  }
  *this = std::move(changed);
  return {};
}

Status Settings::add(std::string_view group) {
  const std::string key = detail::lower_case(group);
  const std::string section = section_of(key);
  const auto holds_group = [&](const std::vector<Setting>& rows) {
    return std::any_of(rows.begin(), rows.end(),
                       [&](const Setting& row) { return row.key.starts_with(key + '.'); });
  };
  const std::vector<Setting> rows = section_rows(*this, section, key);
  if (!holds_group(rows)) {
    return unknown_key(*this, key, rows);
  }
  if (detail::value_at(*this, key) == nullptr) {
    entries_.push_back({key, {}});
  }
  return {};
}

bool Settings::remove(std::string_view key) {
  const std::string lower = detail::lower_case(key);
  return std::erase_if(entries_, [&](const Entry& entry) {
           return entry.key == lower || entry.key.starts_with(lower + '.');
         }) > 0;
}

std::vector<Setting> Settings::table() const {
  std::vector<Setting> rows = base_rows(*this);
  for (const std::string& name : detail::names_under(*this, "overlays.")) {
    const std::string section = "overlays." + name + '.';
    append(rows, section_rows(*this, section));
    for (const Entry& entry : entries_) {
      if (!entry.key.starts_with(section) || replaced_key(entry.key).empty()) {
        continue;
      }
      if (Result<Setting> row = find(entry.key)) {
        rows.push_back(*std::move(row));
      }
    }
  }
  return rows;
}

void Settings::add_kind(AbilityKind kind) { put_kind(ability_kinds_, std::move(kind)); }
void Settings::add_kind(MovementKind kind) { put_kind(movement_kinds_, std::move(kind)); }

}  // namespace surefoot
