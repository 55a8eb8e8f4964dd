#include "settings/recipe.hpp"

#include <algorithm>
#include <map>

#include "surefoot/io/settings_file.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::godot {
namespace {

bool is_under(const std::string& key, const std::string& group) {
  return key == group || key.starts_with(group + '.');
}

bool is_listed(const std::vector<std::string>& list, const std::string& word) {
  return std::find(list.begin(), list.end(), word) != list.end();
}

std::string key_of_line(const std::string& line) {
  const Result<io::Assignment> parsed = io::parse_assignment(line);
  return parsed ? parsed->key : line;
}

Status apply_entry(Settings& settings, const std::string& key, const Value& value) {
  return value.kind() == Value::Kind::none ? settings.add(key) : settings.set(key, value);
}

/// The group that directly holds a key. It is empty for a key such as `motor.gravity`.
std::string group_of_key(const std::string& key) {
  const std::size_t first_dot = key.find('.');
  const std::size_t end = key.starts_with("overlays.") ? key.find('.', first_dot + 1) : key.rfind('.');
  return end == first_dot ? "" : key.substr(0, end);
}

/// Whether two tables give the same character. Only the order of profiles and extra shapes matters.
bool is_same_character(const std::vector<Setting>& a, const std::vector<Setting>& b) {
  const auto summary = [](const std::vector<Setting>& table) {
    std::pair<std::map<std::string, Value>, std::map<std::string, std::vector<std::string>>> result;
    for (const Setting& row : table) {
      result.first[row.key] = row.value;
    }
    for (const std::string& group : groups_of(table)) {
      if (const std::string list = group.substr(0, group.rfind('.')); list.find('.') != std::string::npos) {
        result.second[list].push_back(group);
      }
    }
    return result;
  };
  return summary(a) == summary(b);
}

/// Removes what the target lacks, and each ability that has another kind there.
void remove_extras(Recipe& recipe, Settings& work, const Settings& target,
                   const std::vector<Setting>& wanted) {
  const std::vector<Setting> table = work.table();
  const std::vector<std::string> wanted_groups = groups_of(wanted);
  const auto type_in = [](const Settings& settings, const std::string& group) {
    const Result<Value> type = settings.get(group + ".type");
    return type ? *type : Value{};
  };
  for (const std::string& group : groups_of(table)) {
    const bool stays = is_listed(wanted_groups, group) && type_in(work, group) == type_in(target, group);
    if (!stays && work.remove(group)) {
      recipe.removed.push_back(group);
    }
  }
  for (const Setting& row : table) {
    const auto is_same_key = [&](const Setting& other) { return other.key == row.key; };
    if (std::none_of(wanted.begin(), wanted.end(), is_same_key) && work.remove(row.key)) {
      recipe.removed.push_back(row.key);
    }
  }
}

void add_differences(Recipe& recipe, Settings& work, std::vector<Setting> wanted) {
  std::stable_sort(wanted.begin(), wanted.end(), [](const Setting& a, const Setting& b) {
    return Settings::order_of(a.key) < Settings::order_of(b.key);
  });
  const auto has_entry = [&work](const std::string& key) {
    return std::any_of(work.entries().begin(), work.entries().end(),
                       [&](const Settings::Entry& entry) { return is_under(entry.key, key); });
  };
  const auto change = [&](const std::string& key, const Value& value) {
    if (apply_entry(work, key, value)) {
      recipe.put(key, value);
    }
  };
  for (const Setting& row : wanted) {
    const std::string group = group_of_key(row.key);
    if (!group.empty() && !has_entry(group)) {
      change(row.key == group + ".type" ? row.key : group, row.key == group + ".type" ? row.value : Value{});
    }
    // An overlay's key has an effect even when it equals the key that it replaces.
    const bool replaces =
        group.starts_with("overlays.") && row.key.find('.', group.size() + 1) != std::string::npos;
    if (const Result<Value> now = work.get(row.key);
        !now || *now != row.value || (replaces && !has_entry(row.key))) {
      change(row.key, row.value);
    }
  }
}

}  // namespace

std::vector<std::string> groups_of(const std::vector<Setting>& table) {
  std::vector<std::string> groups;
  for (const Setting& row : table) {
    if (const std::string group = group_of_key(row.key); !group.empty() && !is_listed(groups, group)) {
      groups.push_back(group);
    }
  }
  return groups;
}

Result<Settings> Recipe::base(std::span<const AbilityKind> kinds) const {
  Result<Settings> settings = preset == "none" ? Result<Settings>{Settings{}} : presets::find(preset);
  if (!settings) {
    return Error{"preset: " + settings.error().message};
  }
  for (const AbilityKind& kind : kinds) {
    settings->add_kind(kind);
    if (const Status added = settings->add("abilities." + kind.name); !added) {
      return added.error();
    }
  }
  return settings;
}

Settings Recipe::build(std::span<const AbilityKind> kinds, std::vector<std::string>& problems) const {
  Result<Settings> start = base(kinds);
  if (!start) {
    problems.push_back(start.error().message);
    start = Recipe{}.base({});
  }
  Settings settings = *std::move(start);
  for (const std::string& key : removed) {
    settings.remove(key);
  }
  std::vector<io::Assignment> lines;
  for (const std::string& line : changes) {
    if (const Result<io::Assignment> parsed = io::parse_assignment(line)) {
      lines.push_back(*parsed);
    } else {
      problems.push_back(parsed.error().message);
    }
  }
  std::stable_sort(lines.begin(), lines.end(), [](const io::Assignment& a, const io::Assignment& b) {
    return Settings::order_of(a.key) < Settings::order_of(b.key);
  });
  for (const io::Assignment& line : lines) {
    if (const Status applied = apply_entry(settings, line.key, line.value); !applied) {
      problems.push_back(applied.error().message);
    }
  }
  return settings;
}

void Recipe::put(const std::string& key, const Value& value) {
  const auto old = std::find_if(changes.begin(), changes.end(),
                                [&](const std::string& line) { return line.starts_with(key + " ="); });
  (old != changes.end() ? *old : changes.emplace_back()) =
      key + " = " + (value.kind() == Value::Kind::none ? "{}" : io::to_toml(value));
}

bool Recipe::erase(const std::string& key) {
  return std::erase_if(changes, [&](const std::string& line) { return is_under(key_of_line(line), key); }) >
         0;
}

std::string Recipe::to_file(std::span<const AbilityKind> kinds) const {
  std::string text =
      "version = " + std::to_string(io::format_version) + "\nextends = " + io::to_toml(preset) + '\n';
  // A file may remove only what its preset has.
  const Result<Settings> start = base({});
  Settings remaining = start ? *start : Settings{};
  std::vector<Value> keys;
  std::copy_if(removed.begin(), removed.end(), std::back_inserter(keys),
               [&](const std::string& key) { return remaining.remove(key); });
  text += keys.empty() ? "\n" : "remove = " + io::to_toml(keys) + "\n\n";
  Recipe lines = *this;
  for (const AbilityKind& kind : kinds) {
    if (!is_listed(removed, "abilities." + kind.name)) {
      lines.put("abilities." + kind.name, {});
    }
  }
  for (const std::string& line : lines.changes) {
    // The key is quoted, because TOML lets no dotted key add to a table that `{}` made.
    text += io::to_toml(key_of_line(line)) + ' ' + line.substr(std::min(line.find('='), line.size())) + '\n';
  }
  return text;
}

Recipe Recipe::shortest_for(const Settings& settings, std::span<const AbilityKind> kinds) {
  const std::vector<Setting> wanted = settings.table();
  std::vector<std::string> names = presets::names();
  names.insert(names.begin(), "none");
  Recipe best;
  for (const std::string& name : names) {
    Recipe recipe{name};
    Result<Settings> work = recipe.base(kinds);
    if (!work) {
      continue;
    }
    remove_extras(recipe, *work, settings, wanted);
    add_differences(recipe, *work, wanted);
    const bool is_shorter =
        recipe.removed.size() + recipe.changes.size() < best.removed.size() + best.changes.size();
    if (name == "none" || (is_shorter && is_same_character(work->table(), wanted))) {
      best = recipe;
    }
  }
  return best;
}

}  // namespace surefoot::godot
