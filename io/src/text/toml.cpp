#include "text/toml.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using Kind = TomlNode::Kind;

constexpr std::size_t max_bytes = 64'000'000;
constexpr int max_nesting = 32;

/// Whether the text ends with `level =`, or another key that takes a path.
bool ends_with_path_key(std::string_view before) {
  const auto without_blanks = [](std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t") + 1);
  };
  before = without_blanks(before);
  if (!before.ends_with('=')) {
    return false;
  }
  before = without_blanks(before.substr(0, before.size() - 1));
  const std::string key = lower_case(before.substr(before.find_last_of(" \t\n{,=") + 1));
  return key == "level" || key == "character" || key == "extends" || key == "file";
}

/// The index after the end of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::size_t width = text.substr(start, 3) == std::string(3, quote) ? 3 : 1;
  std::size_t at = start + width;
  while (at < text.size() && text.substr(at, width) != text.substr(start, width) &&
         (width == 3 || text[at] != '\n')) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  return std::min(width == 3 ? text.find_first_not_of(quote, at) : at + 1, text.size());
}

bool is_among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

/// A piece is a string, a comment or any other single character.
std::size_t end_of_piece(std::string_view text, std::size_t start) {
  if (is_among(text[start], "\"'")) {
    return end_of_string(text, start);
  }
  return text[start] == '#' ? std::min(text.find('\n', start), text.size()) : start + 1;
}

/// In a path such as `"maps\new.obj"`, a backslash is a separator and not an escape.
std::string with_slashes(std::string_view path) {
  std::string text;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const std::string_view rest = path.substr(at + 1, 5);
    const bool escape = rest.starts_with('"') || (rest.size() == 5 && rest[0] == 'u' &&
                                                  rest.find_first_not_of("0123456789abcdefABCDEF", 1) > 4);
    if (path[at] == '\\' && !escape) {
      text += '/';
      at += rest.starts_with('\\') ? 1 : 0;
    } else {
      text += path[at];
    }
  }
  return text;
}

/// Converts backslashes in paths, and refuses deep nesting before it can overflow the parser's stack.
std::string prepared(std::string_view text, const std::string& path) {
  constexpr std::string_view no_break_space = "\xc2\xa0";  // As pasted from a web page.
  std::string out;
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    if (text.substr(at).starts_with(no_break_space)) {
      out += ' ';
      end = at + no_break_space.size();
      continue;
    }
    const char letter = text[at];
    end = end_of_piece(text, at);
    const std::string_view piece = text.substr(at, end - at);
    out += letter == '"' && ends_with_path_key(out) ? with_slashes(piece) : std::string{piece};
    brackets += static_cast<int>(is_among(letter, "[{")) - static_cast<int>(is_among(letter, "]}"));
    dots = is_among(letter, "=,\n") ? 0 : dots + static_cast<int>(letter == '.');
    if (brackets > max_nesting || dots > max_nesting) {
      fail("{}:{}: it is nested more than {} deep", path, std::count(out.begin(), out.end(), '\n') + 1,
           max_nesting);
    }
  }
  return out;
}

TomlNode convert(const toml::node& from, const std::string& path);

void convert_table(const toml::table& table, const std::string& path, TomlNode& node) {
  std::vector<std::pair<const toml::key*, const toml::node*>> members;
  for (const auto& [key, value] : table) {
    members.emplace_back(&key, &value);
  }
  std::stable_sort(members.begin(), members.end(), [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  std::set<std::string> seen;
  for (const auto& [key, value] : members) {
    TomlNode& child = node.children.emplace_back(convert(*value, path));
    child.key = lower_case(key->str());
    if (!seen.insert(child.key).second) {
      fail("{}:{}: {}: is given twice, in upper and in lower case", path, child.line, excerpt(child.key));
    }
  }
}

TomlNode convert(const toml::node& from, const std::string& path) {
  TomlNode node{.line = std::max<std::uint32_t>(from.source().begin.line, 1)};
  if (const toml::table* table = from.as_table()) {
    convert_table(*table, path, node);
  } else if (const toml::array* list = from.as_array()) {
    node.kind = Kind::list;
    for (const toml::node& item : *list) {
      node.children.push_back(convert(item, path));
    }
  } else if (from.is_string()) {
    node.kind = Kind::text;
    node.text = from.as_string()->get();
  } else if (from.is_boolean()) {
    node.kind = Kind::flag;
    node.number = from.as_boolean()->get() ? 1 : 0;
  } else if (from.is_number()) {
    node.kind = Kind::number;
    node.number =
        from.is_integer() ? static_cast<double>(from.as_integer()->get()) : from.as_floating_point()->get();
  } else {
    node.kind = Kind::date;
  }
  return node;
}

}  // namespace

TomlNode parse_toml(std::string_view bytes, const std::string& path) {
  if (bytes.size() > max_bytes) {
    fail("{}: has {} bytes, and the limit for TOML is {}", path, bytes.size(), max_bytes);
  }
  const std::string text = prepared(clean_text(bytes), path);
  try {
    return convert(toml::parse(text), path);
  } catch (const toml::parse_error& problem) {
    const std::size_t line = problem.source().begin.line;
    std::string_view rest = text;
    for (std::size_t skipped = 1; skipped < line; ++skipped) {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    }
    fail("{}:{}: `{}` is not valid TOML: {}", path, line, excerpt(trimmed(rest.substr(0, rest.find('\n')))),
         as_utf8(problem.description()));
  }
}

TomlNode parse_toml_file(std::string_view bytes, const std::string& path) {
  TomlNode tree = parse_toml(bytes, path);
  if (tree.children.empty() && bytes.find('#') == std::string_view::npos) {
    fail("{}: the file is empty", path);
  }
  return tree;
}

std::string toml_string(std::string_view text) {
  std::string out = "\"";
  for (const char letter : as_utf8(text)) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
      out += fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      out += letter == '"' || letter == '\\' ? "\\" : "";
      out += letter;
    }
  }
  return out + '"';
}

std::string toml_key(std::string_view key) {
  const bool bare = key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
  return bare && !key.empty() ? std::string{key} : toml_string(key);
}

std::string toml_value(const TomlNode& node) {
  std::vector<std::string> items;
  for (const TomlNode& child : node.children) {
    items.push_back((node.kind == TomlNode::Kind::table ? toml_key(child.key) + " = " : "") +
                    toml_value(child));
  }
  switch (node.kind) {
    case TomlNode::Kind::flag:
      return node.number != 0 ? "true" : "false";
    case TomlNode::Kind::number:
      // As an integer, -0 would lose its sign.
      return node.number == 0 && std::signbit(node.number) ? "-0.0" : fmt::format("{}", node.number);
    case TomlNode::Kind::text:
      return toml_string(node.text);
    case TomlNode::Kind::date:
      return "a date";
    case TomlNode::Kind::table:
      return fmt::format("{{{}}}", joined(items));
    case TomlNode::Kind::list:
      break;
  }
  const bool long_rows = items.size() > 3 && node.children[0].kind == TomlNode::Kind::list;
  return long_rows ? fmt::format("[\n  {},\n]", joined(items, ",\n  ")) : fmt::format("[{}]", joined(items));
}

}  // namespace surefoot::io
