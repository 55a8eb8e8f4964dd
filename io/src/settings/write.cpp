#include <algorithm>

#include "surefoot/io/settings_file.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"
#include "text/toml.hpp"

namespace surefoot::io {
namespace {

constexpr std::size_t comment_width = 100;

TomlNode node_of(const Value& value) {
  using Kind = TomlNode::Kind;
  switch (value.kind()) {
    case Value::Kind::none:
      return {};
    case Value::Kind::flag:
      return {.kind = Kind::flag, .number = value.flag() ? 1.0 : 0.0};
    case Value::Kind::number:
      return {.kind = Kind::number, .number = value.number()};
    case Value::Kind::text:
      return {.kind = Kind::text, .text = value.text()};
    case Value::Kind::list:
      break;
  }
  TomlNode list{.kind = Kind::list};
  for (const Value& item : value.items()) {
    list.children.push_back(node_of(item));
  }
  return list;
}

/// Where the name of a key's table ends. An overlay keeps all the keys that it replaces in one.
std::size_t table_end(const std::string& key) {
  constexpr std::string_view overlays = "overlays.";
  return key.starts_with(overlays) ? key.find('.', overlays.size()) : key.rfind('.');
}

std::string heading(std::string_view table) {
  std::vector<std::string> steps;
  for (const std::string_view step : split(table, ".")) {
    steps.push_back(toml_key(step));
  }
  return "\n[" + joined(steps, ".") + "]\n";
}

std::string comment(const Setting& row) {
  const std::string text =
      fmt::format("{} Takes {}{}.", row.help, row.allowed(), row.unit.empty() ? "" : " (" + row.unit + ")");
  std::string out;
  std::string line = "#";
  for (const std::string_view word : split(text, " \r\n")) {
    if (line.size() + word.size() >= comment_width) {
      out += std::exchange(line, "#") + '\n';
    }
    line += fmt::format(" {}", word);
  }
  return out + line + '\n';
}

}  // namespace

std::string to_toml(const Value& value) { return toml_value(node_of(value)); }

std::string write_settings(const Settings& settings) {
  std::vector<std::pair<std::string, std::string>> tables;
  for (const Setting& row : settings.table()) {
    const std::size_t end = table_end(row.key);
    const std::string name = heading(row.key.substr(0, end));
    auto table = std::find_if(tables.begin(), tables.end(), [&](const auto& t) { return t.first == name; });
    table = table == tables.end() ? tables.insert(table, {name, ""}) : table;
    table->second +=
        fmt::format("{}{} = {}\n", comment(row), toml_key(row.key.substr(end + 1)), to_toml(row.value));
  }
  std::string out = fmt::format("version = {}\nextends = \"none\"\n", format_version);
  for (const auto& [name, body] : tables) {
    out += name + body;
  }
  return out;
}

}  // namespace surefoot::io
