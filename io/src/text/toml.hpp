#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// TOML as a small tree of our own, so that one source file alone compiles toml++.
namespace surefoot::io {

struct TomlNode {
  enum class Kind : std::uint8_t { flag, number, text, date, list, table };

  Kind kind = Kind::table;
  /// In lower case. Empty for an item of a list.
  std::string key;
  std::uint32_t line = 1;
  /// A flag is 0 or 1.
  double number = 0;
  std::string text;
  /// In the order of the file.
  std::vector<TomlNode> children;
};

/// Takes the bytes as an editor saved them. Throws BadInput.
TomlNode parse_toml(std::string_view bytes, const std::string& path);
/// The same, but a blank file, which is what a failed save leaves, is refused.
TomlNode parse_toml_file(std::string_view bytes, const std::string& path);

/// In quotes. JSON reads it too.
std::string toml_string(std::string_view text);
/// Quoted if it must be.
std::string toml_key(std::string_view key);
/// On one line, but for a list of long lists.
std::string toml_value(const TomlNode& node);

}  // namespace surefoot::io
