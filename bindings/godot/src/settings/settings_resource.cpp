#include "settings/settings_resource.hpp"

#include <algorithm>
#include <unordered_set>

#include "settings/script_ability.hpp"
#include "settings/values.hpp"
#include "surefoot/io/settings_file.hpp"

namespace surefoot::godot {
namespace {

/// Reads through Godot, so that `res://` and `user://` work, also in an exported game.
class GodotFiles final : public io::FileSource {
 public:
  /// The readers tidy a path as they would on disk, which spoils the two slashes. They are given only the
  /// rest.
  explicit GodotFiles(const std::string& path)
      : scheme_{path.find("://") != std::string::npos ? path.substr(0, path.find("://") + 3) : ""} {}

  [[nodiscard]] std::string without_scheme(const std::string& path) const {
    const std::string rest = path.substr(scheme_.size());
    return io::names_a_file(rest) ? rest : "./" + rest;
  }

  [[nodiscard]] Result<std::string> read(const std::string& path) const override {
    const Variant classes = Variant::singleton("ClassDB");
    if (!classes.call("class_call_static", "FileAccess", "file_exists", scheme_ + path).flag()) {
      return Error{scheme_ + path + ": there is no such file"};
    }
    const Variant data = classes.call("class_call_static", "FileAccess", "get_file_as_bytes", scheme_ + path);
    const std::span<const std::uint8_t> bytes = data.bytes();
    return std::string{bytes.begin(), bytes.end()};
  }

 private:
  std::string scheme_;
};

bool is_setting_property(const std::string& name) {
  return name.find('/') != std::string::npos && !name.starts_with("metadata/");
}

/// Gives `.speed` for `abilities.jump.speed`. It is empty for a key that is not an ability's.
std::string key_in_ability(const std::string& key) {
  constexpr std::string_view prefix = "abilities.";
  return key.starts_with(prefix) ? key.substr(std::min(key.find('.', prefix.size()), key.size())) : "";
}

std::string normal_key(const std::string& key) { return setting_key(Variant{key}.call("to_lower").text()); }

}  // namespace

SettingsResource::Built& SettingsResource::built() {
  if (built_) {
    return *built_;
  }
  Built made;
  for (const Variant& ability : abilities_) {
    if (ability.handle() == nullptr) {
      continue;
    }
    if (Result<AbilityKind> kind = script_ability_kind(ability)) {
      made.kinds.push_back(*std::move(kind));
    } else {
      made.problems.push_back("script_abilities: " + kind.error().message);
    }
  }
  made.settings = recipe_.build(made.kinds, made.problems);
  const Result<Settings> base = recipe_.base(made.kinds);
  made.base = base ? *base : Settings{};
  made.table = made.settings.table();
  for (std::size_t i = 0; i < made.table.size(); ++i) {
    made.rows_by_property[property_name(made.table[i].key)] = i;
  }
  if (Result<Blueprint> compiled = made.settings.compile(); !compiled) {
    made.problems.push_back(compiled.error().message);
  } else if (made.problems.empty()) {
    made.blueprint = *std::move(compiled);
  }
  return built_.emplace(std::move(made));
}

const std::optional<Blueprint>& SettingsResource::blueprint() {
  if (Built& now = built(); !std::exchange(now.is_reported, true)) {
    for (const std::string& problem : std::vector{now.problems}) {
      refuse({problem});
    }
  }
  return built().blueprint;
}

std::vector<std::string> SettingsResource::problems() { return built().problems; }

void SettingsResource::changed(bool reshapes) {
  built_.reset();
  ++revision_;
  if (reshapes) {
    self().call("notify_property_list_changed");
  }
  self().call("emit_changed");
}

bool SettingsResource::refuse(const Error& error) const {
  const std::string path = self()["resource_path"].text();
  log_error((path.empty() ? "SurefootSettings" : path) + ": " + error.message);
  return false;
}

void SettingsResource::set_preset(const std::string& preset) {
  recipe_.preset = preset;
  if (const Result<Settings> base = recipe_.base({}); !base) {
    refuse(base.error());
  }
  changed(true);
}

void SettingsResource::set_changes(const std::vector<std::string>& changes) {
  recipe_.changes = changes;
  changed(true);
}

void SettingsResource::set_removed(const std::vector<std::string>& removed) {
  recipe_.removed = removed;
  changed(true);
}

Array SettingsResource::script_abilities() const {
  const Variant list =
      Variant::make(types::array, {Array{}, int{types::object}, StringName{"SurefootAbility"}, Variant{}});
  for (const Variant& ability : abilities_) {
    list.call("append", ability);
  }
  return Array{list};
}

void SettingsResource::set_script_abilities(const Array& abilities) {
  const std::vector<Variant> items = abilities.items();
  for (const Variant& item : items) {
    const bool is_empty = item.is_null() || (item.type() == types::object && item.id() == 0);
    if (!is_empty && !item.is_a("SurefootAbility")) {
      refuse({"script_abilities: each must be a SurefootAbility, not a " + item.type_name()});
      return;
    }
  }
  abilities_ = items;
  changed(true);
}

/// After a change of kind, the keys of the old kind mean nothing.
void SettingsResource::drop_stale_lines() {
  built_.reset();
  const Settings settings = built().settings;
  std::erase_if(recipe_.changes, [&](const std::string& line) {
    const Result<io::Assignment> parsed = io::parse_assignment(line);
    return parsed && parsed->key.starts_with("abilities.") && parsed->value.kind() != Value::Kind::none &&
           !settings.find(parsed->key);
  });
}

bool SettingsResource::set_setting(const std::string& key, const Variant& value) {
  const Result<Setting> row = built().settings.find(setting_key(key));
  const Result<Value> accepted = row ? accept_variant(*row, value) : row.error();
  if (!accepted) {
    return refuse(accepted.error());
  }
  const bool is_listed = built().rows_by_property.contains(property_name(row->key));
  const bool picks_kind = row->key.ends_with(".type") || row->key.ends_with(".model");

  // A value that the preset would give anyway is not stored.
  Recipe shorter = recipe_;
  shorter.erase(row->key);
  std::vector<std::string> ignored;
  const std::vector<Setting> table = shorter.build(built().kinds, ignored).table();
  if (std::any_of(table.begin(), table.end(),
                  [&](const Setting& other) { return other.key == row->key && other.value == *accepted; })) {
    recipe_ = shorter;
  } else {
    recipe_.put(row->key, *accepted);
  }
  if (picks_kind) {
    drop_stale_lines();
  }
  changed(picks_kind || !is_listed);
  return true;
}

Variant SettingsResource::get_setting(const std::string& key) {
  const Result<Setting> row = built().settings.find(setting_key(key));
  if (!row) {
    refuse(row.error());
    return {};
  }
  const bool is_number =
      row->type == SettingType::optional_number && row->value.kind() == Value::Kind::number;
  return is_number ? Variant{row->value.number()} : variant_of(*row, row->value);
}

Dictionary SettingsResource::describe_setting(const std::string& key) {
  const auto found = built().rows_by_property.find(property_name(normal_key(key)));
  if (found == built().rows_by_property.end()) {
    return {};
  }
  const Setting& row = built().table[found->second];
  return Dictionary{Variant::of_pairs({{"help", row.help},
                                       {"unit", row.unit},
                                       {"allowed", row.allowed()},
                                       {"summary", help_of(row)},
                                       {"default", variant_of(row, row.default_value)}})};
}

std::vector<std::string> SettingsResource::keys() {
  std::vector<std::string> list;
  for (const Setting& row : built().table) {
    list.push_back(row.key);
  }
  return list;
}

Dictionary SettingsResource::ability_kinds() {
  Dictionary kinds;
  for (const AbilityKind& kind : built().settings.ability_kinds()) {
    kinds.set(kind.name, kind.help);
  }
  return kinds;
}

bool SettingsResource::add_ability(const std::string& name, const std::string& kind) {
  const std::string group = "abilities." + normal_key(name);
  if (built().rows_by_property.contains(property_name(group + ".type"))) {
    return refuse({group + ": there is an ability of this name already"});
  }
  return kind.empty() ? add_group(group) : set_setting(group + ".type", kind);
}

bool SettingsResource::add_group(const std::string& group) {
  const std::string key = normal_key(group);
  Settings trial = built().settings;
  if (const Status added = trial.add(key); !added) {
    return refuse(added.error());
  }
  // The first group in a list replaces the list's default, which the user expects to keep.
  const std::vector<std::string> remaining = groups_of(trial.table());
  for (const std::string& old : groups()) {
    if (std::find(remaining.begin(), remaining.end(), old) == remaining.end()) {
      recipe_.put(old, {});
    }
  }
  recipe_.put(key, {});
  changed(true);
  return true;
}

bool SettingsResource::remove(const std::string& key) {
  const std::string own = normal_key(key);
  Settings base = built().base;
  const bool is_in_preset = base.remove(own) && std::find(recipe_.removed.begin(), recipe_.removed.end(),
                                                          own) == recipe_.removed.end();
  if (!recipe_.erase(own) && !is_in_preset) {
    return built().settings.get(own) ||
           refuse({own + ": there is nothing to remove" + suggestion(own, groups())});
  }
  if (is_in_preset) {
    recipe_.removed.push_back(own);
  }
  changed(true);
  return true;
}

bool SettingsResource::load_file(const std::string& path) {
  const GodotFiles files{path};
  const Result<Blueprint> loaded = io::load_character(files.without_scheme(path), {}, files, built().base);
  if (!loaded) {
    return refuse(loaded.error());
  }
  Settings settings = loaded->settings();
  for (const AbilityKind& kind : built().kinds) {
    static_cast<void>(settings.add("abilities." + kind.name));
  }
  recipe_ = Recipe::shortest_for(settings, built().kinds);
  changed(true);
  return true;
}

bool SettingsResource::save_file(const std::string& path) {
  constexpr int write_mode = 2;
  const Variant file =
      Variant::singleton("ClassDB").call("class_call_static", "FileAccess", "open", path, write_mode);
  return file.call("store_string", recipe_.to_file(built().kinds)).flag() ||
         refuse({path + ": cannot be written"});
}

std::vector<Property> SettingsResource::list_properties() {
  // An ability's own keys are tuned the most, so they are listed before the keys that every ability has.
  Settings plain;
  static_cast<void>(plain.add("abilities.idle"));
  std::unordered_set<std::string> shared_keys;
  for (const Setting& row : plain.table()) {
    shared_keys.insert(key_in_ability(row.key));
  }
  for (const char* key : {"", ".type", ".enabled"}) {
    shared_keys.erase(key);
  }
  std::vector<Property> list;
  for (const bool is_shared : {false, true}) {
    for (const Setting& row : built().table) {
      if (shared_keys.contains(key_in_ability(row.key)) == is_shared) {
        list.push_back(property_of(row));
      }
    }
  }
  return list;
}

bool SettingsResource::set_property(const Variant& name, const Variant& value) {
  const std::string text = name.text();
  if (is_setting_property(text)) {
    set_setting(text, value);
  }
  return is_setting_property(text);
}

std::optional<Variant> SettingsResource::get_property(const Variant& name) {
  const std::string text = name.text();
  if (!is_setting_property(text) || !built().rows_by_property.contains(text)) {
    return std::nullopt;
  }
  const Setting& row = built().table[built().rows_by_property[text]];
  return variant_of(row, row.value);
}

std::optional<Variant> SettingsResource::default_of_property(const Variant& name) {
  const std::string text = name.text();
  if (text == "preset") {
    return Recipe{}.preset;
  }
  if (!is_setting_property(text) || !built().rows_by_property.contains(text)) {
    return std::nullopt;
  }
  const Setting& row = built().table[built().rows_by_property[text]];
  const std::vector<Settings::Entry>& preset = built().base.entries();
  const auto entry = std::find_if(preset.begin(), preset.end(),
                                  [&](const Settings::Entry& own) { return own.key == row.key; });
  const Result<Value> given = entry != preset.end() ? row.accept(entry->value) : Error{};
  return variant_of(row, given ? *given : row.default_value);
}

}  // namespace surefoot::godot
