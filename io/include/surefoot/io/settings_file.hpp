#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "surefoot/blueprint.hpp"
#include "surefoot/io/files.hpp"
#include "surefoot/settings.hpp"

namespace surefoot::io {

/// A dotted key and its value, as a file or a command line gave them.
struct Assignment {
  std::string key;
  /// Of kind `none` for an empty table, which adds a group with all its defaults.
  Value value;
  /// For messages, such as `hero.toml:12`.
  std::string origin;
};

/// Reads `KEY=VALUE`. The value is TOML, but a word needs no quotes.
Result<Assignment> parse_assignment(std::string_view text);

/// Whether a `character` is a file's path rather than a preset's name: it has a dot or a slash.
bool names_a_file(std::string_view character);

/// A preset, or a settings file with all that it extends; then the overrides, of which the last wins.
/// `kinds` lends a game's own kinds of ability and movement.
Result<Blueprint> load_character(const std::string& character, const std::vector<Assignment>& overrides = {},
                                 const FileSource& files = DiskFiles{}, const Settings& kinds = {});

/// A settings file that extends nothing and lists every key, each under a comment with its help and range.
std::string write_settings(const Settings& settings);

/// As it stands to the right of `=` in TOML. Numbers read back exactly.
std::string to_toml(const Value& value);

}  // namespace surefoot::io
