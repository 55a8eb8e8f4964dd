#include <algorithm>

#include "surefoot/io/settings_file.hpp"
#include "surefoot/presets.hpp"
#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/field.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::size_t max_extends = 16;

bool contains(const Words& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// The profile that a key belongs to, such as `abilities.ledge_grab.profiles.high`. Empty for any other key.
std::string profile_of(const std::string& key) {
  constexpr std::string_view marker = ".profiles.";
  const std::size_t at = key.starts_with("abilities.") ? key.find(marker) : std::string::npos;
  return at == std::string::npos ? "" : key.substr(0, key.find('.', at + marker.size()));
}

/// Every profile, including the one that an ability has while none is named.
Words profiles_of(const Settings& settings) {
  Words profiles;
  for (const Setting& row : settings.table()) {
    if (std::string profile = profile_of(row.key); !profile.empty() && !contains(profiles, profile)) {
      profiles.push_back(std::move(profile));
    }
  }
  return profiles;
}

/// Builds a Settings, and remembers the file and line of each key for error messages.
class SettingsReader {
 public:
  SettingsReader(const FileSource& files, const Settings& kinds) : files_{&files} {
    for (const AbilityKind& kind : kinds.ability_kinds()) {
      settings_.add_kind(kind);
    }
    for (const MovementKind& kind : kinds.movement_kinds()) {
      settings_.add_kind(kind);
    }
  }

  void load(const std::string& character) {
    if (names_a_file(character)) {
      load_file(character);
    } else if (lower_case(character) != "none") {
      must(settings_.set(must(presets::find(character)).entries()));
    }
  }

  void apply(std::vector<Assignment> assignments) {
    std::stable_sort(assignments.begin(), assignments.end(), [](const Assignment& a, const Assignment& b) {
      return Settings::order_of(a.key) < Settings::order_of(b.key);
    });
    for (const Assignment& given : assignments) {
      within(given.origin, [&] {
        if (given.value.kind() != Value::Kind::none) {
          must(settings_.set(given.key, given.value));
        } else if (given.key != "abilities" && given.key != "overlays" && given.key != "reactions") {
          must(settings_.add(given.key));
        }
      });
      applied_.push_back(given);
    }
  }

  [[nodiscard]] Blueprint compile(const std::string& character) const {
    Result<Blueprint> blueprint = settings_.compile();
    if (!blueprint) {
      const std::string& message = blueprint.error().message;
      fail_at(origin_of(message.substr(0, message.find(':'))).value_or(character), message);
    }
    return *std::move(blueprint);
  }

  [[nodiscard]] const Words& hints() const { return hints_; }

 private:
  void load_file(const std::string& path) {
    const TomlNode tree = parse_toml_file(must(files_->read(path)), path);
    const Field root{tree, path};
    check_version(root);
    const std::string base = std::string{trimmed(root["extends"].text_or("default"))};
    const std::string base_path = names_a_file(base) ? path_beside(path, base) : base;
    open_.push_back(path);
    if (open_.size() > max_extends || std::find(open_.begin(), open_.end(), base_path) != open_.end()) {
      root["extends"].refuse(fmt::format("it extends itself, or more than {} files in a row", max_extends));
    }
    within(root["extends"].origin() + ": extends", [&] { load(base_path); });
    Words removed;
    for (const std::string& key : root["remove"] ? root["remove"].words() : Words{}) {
      remove(key, root["remove"]);
      removed.push_back(lower_case(key));
    }
    std::vector<Assignment> assignments = root.assignments();
    std::erase_if(assignments, [](const Assignment& given) {
      return given.key == "version" || given.key == "extends" || given.key == "remove";
    });
    for (const Assignment& given : assignments) {
      if (const std::string near = suggestion(excerpt(given.key), {"extends", "remove", "version"});
          !near.empty() && given.key.find('.') == std::string::npos) {
        fail("{}: {}: there is no such setting{}", given.origin, given.key, near);
      }
    }
    apply_and_check_profiles(assignments, removed);
  }

  /// The first profile that is named replaces an ability's built-in one, which a file may not mean to do.
  void apply_and_check_profiles(const std::vector<Assignment>& assignments, const Words& removed) {
    const auto first = std::find_if(assignments.begin(), assignments.end(),
                                    [](const Assignment& given) { return !profile_of(given.key).empty(); });
    const Words inherited = first == assignments.end() ? Words{} : profiles_of(settings_);
    apply(assignments);
    const Words kept = inherited.empty() ? Words{} : profiles_of(settings_);
    for (const std::string& profile : inherited) {
      if (!contains(kept, profile) && !contains(removed, profile)) {
        hints_.push_back(
            fmt::format("{0}: this file's profiles replace the inherited {1}. To keep it as well, add the "
                        "line [{1}]. To drop it without this hint, list it in `remove`",
                        first->origin, profile));
      }
    }
  }

  void remove(const std::string& key, const Field& field) {
    if (settings_.remove(key) || settings_.get(key) || contains(profiles_of(settings_), lower_case(key))) {
      return;
    }
    Words known;
    for (const Settings::Entry& entry : settings_.entries()) {
      known.insert(known.end(), {entry.key.substr(0, entry.key.rfind('.')), entry.key});
    }
    field.refuse(
        fmt::format("there is no \"{}\" to remove{}", excerpt(key), suggestion(excerpt(key), known)));
  }

  /// The file and line where the key was last set or, failing that, where the most closely related key was.
  [[nodiscard]] std::optional<std::string> origin_of(std::string key) const {
    for (key += '.'; key.size() > 1; key.erase(key.rfind('.', key.size() - 2) + 1)) {
      const auto found = std::find_if(applied_.rbegin(), applied_.rend(), [&](const Assignment& given) {
        return (given.key + '.').starts_with(key);
      });
      if (found != applied_.rend()) {
        return found->origin;
      }
    }
    return std::nullopt;
  }

  const FileSource* files_;
  Settings settings_;
  std::vector<Assignment> applied_;
  std::vector<std::string> open_;
  Words hints_;
};

/// Parses a value whose quotes a shell may have removed: `flat`, `True`, `[jump,run]` or `0,1,0`.
Value bare_value(std::string_view text) {
  text = trimmed(text);
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  if (bracketed || text.find(',') != std::string_view::npos) {
    std::vector<Value> items;
    for (const std::string_view item : split(text, "[],")) {
      items.push_back(bare_value(item));
    }
    return items;
  }
  if (const std::string word = lower_case(text); word == "true" || word == "false") {
    return word == "true";
  }
  const std::optional<double> number = parse_number(text);
  return number ? Value{*number} : Value{as_utf8(text)};
}

}  // namespace

Result<Assignment> parse_assignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string key = lower_case(trimmed(text.substr(0, equals)));
  if (equals == std::string_view::npos || key.empty()) {
    return Error{fmt::format("\"{}\" must be KEY=VALUE, as in ground.footing=flat", excerpt(text))};
  }
  const std::string origin = "--set";
  const auto as_toml = guarded([&] {
    const TomlNode tree = parse_toml(fmt::format("value {}", text.substr(equals)), origin);
    return Field{tree, origin}.assignments();
  });
  const bool is_toml = as_toml && as_toml->size() == 1 && as_toml->front().key == "value";
  return Assignment{key, is_toml ? as_toml->front().value : bare_value(text.substr(equals + 1)), origin};
}

bool names_a_file(std::string_view character) {
  return character.find_first_of("./\\") != std::string_view::npos;
}

Result<Blueprint> load_character(const std::string& character, const std::vector<Assignment>& overrides,
                                 const FileSource& files, const Settings& kinds) {
  return guarded([&] {
    SettingsReader reader{files, kinds};
    reader.load(character);
    reader.apply(overrides);
    return reader.compile(character);
  });
}

std::vector<std::string> settings_hints(const std::string& character, const FileSource& files,
                                        const Settings& kinds) {
  const Result<Words> hints = guarded([&] {
    SettingsReader reader{files, kinds};
    reader.load(character);
    return reader.hints();
  });
  return hints ? *hints : Words{};
}

}  // namespace surefoot::io
