#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A small TOML tree, so that only one source file compiles toml++.
namespace surefoot::io {

struct TomlNode {
  enum class Kind : std::uint8_t { flag, number, text, date, list, table };

  Kind kind = Kind::table;
  /// The key in lower case. Empty for an item of a list.
  std::string key;
  std::uint32_t line = 1;
  /// A flag is 0 or 1.
  double number = 0;
  std::string text;
  /// The children, in file order.
  std::vector<TomlNode> children;
};

/// Parses the raw bytes of a file. Throws BadInput.
TomlNode parse_toml(std::string_view bytes, const std::string& path);
/// The same, but it refuses a blank file, which is usually the result of a failed save.
TomlNode parse_toml_file(std::string_view bytes, const std::string& path);

/// Quotes and escapes a string. The result is also valid JSON.
std::string toml_string(std::string_view text);
/// Quotes a key if TOML requires it.
std::string toml_key(std::string_view key);
/// Formats a value on one line, except that a long list of lists gets one line per row.
std::string toml_value(const TomlNode& node);

}  // namespace surefoot::io
