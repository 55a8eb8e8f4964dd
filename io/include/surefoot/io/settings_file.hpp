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
  /// An empty table has a value of kind `none`, and adds a group with all its defaults.
  Value value;
  /// The file and line, for messages, such as `hero.toml:12`.
  std::string origin;
};

/// Reads `KEY=VALUE`. The value is TOML, but a word needs no quotes.
Result<Assignment> parse_assignment(std::string_view text);

/// Whether a `character` is a file's path rather than a preset's name: it has a dot or a slash.
bool names_a_file(std::string_view character);

/// Loads a preset, or a settings file and the files that it extends, and then applies the overrides in order.
/// `kinds` supplies a game's own kinds of ability and movement.
Result<Blueprint> load_character(const std::string& character, const std::vector<Assignment>& overrides = {},
                                 const FileSource& files = DiskFiles{}, const Settings& kinds = {});

/// What a settings file's author should know, such as that a new ledge profile replaces the inherited one. A
/// file that does not load has no hints.
std::vector<std::string> settings_hints(const std::string& character, const FileSource& files = DiskFiles{},
                                        const Settings& kinds = {});

/// Returns a settings file that extends nothing and lists every key, each under a comment with its help and
/// range.
std::string write_settings(const Settings& settings);

/// Formats a value as TOML. Numbers round-trip exactly.
std::string to_toml(const Value& value);

}  // namespace surefoot::io
