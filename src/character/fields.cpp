#include "surefoot/fields.hpp"

#include <algorithm>

namespace surefoot {
namespace {

template <class Items>
Value list_of(const Items& items) {
  return std::vector<Value>(items.begin(), items.end());
}

template <std::size_t Width>
Value rows_value(const std::vector<std::array<double, Width>>& rows) {
  std::vector<Value> items(rows.size());
  std::transform(rows.begin(), rows.end(), items.begin(), list_of<std::array<double, Width>>);
  return items;
}

void read_numbers(const Value& value, std::span<double> numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = value.items()[i].number();
  }
}

template <std::size_t Width>
void read_rows(const Value& value, std::vector<std::array<double, Width>>& rows) {
  rows.resize(value.items().size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    read_numbers(value.items()[i], rows[i]);
  }
}

Setting row(SettingType type, std::string_view unit = {}, Range range = {}) {
  Setting setting;
  setting.type = type;
  setting.unit = unit;
  setting.range = range;
  return setting;
}

Setting row_with_words(SettingType type, std::vector<std::string> words) {
  Setting setting = row(type);
  setting.choices = std::move(words);
  return setting;
}

}  // namespace

Value Fields::add(Text key, Setting setting, Value default_value, Text help) {
  setting.key = prefix_ + std::string{key};
  setting.default_value = std::move(default_value);
  setting.help = help;
  return visit(std::move(setting));
}

void Fields::flag(Text key, bool& member, Text help) {
  member = add(key, row(SettingType::flag), member, help).flag();
}

void Fields::number(Text key, double& member, Text unit, Range range, Text help) {
  member = add(key, row(SettingType::number, unit, range), member, help).number();
}

void Fields::number(Text key, std::optional<double>& member, Text word, Text unit, Range range, Text help) {
  Setting setting = row(SettingType::optional_number, unit, range);
  setting.choices.emplace_back(word);
  const Value value = add(key, std::move(setting), member ? Value{*member} : Value{std::string{word}}, help);
  member = value.kind() == Value::Kind::number ? std::optional{value.number()} : std::nullopt;
}

void Fields::integer(Text key, int& member, Range range, Text help) {
  member = static_cast<int>(add(key, row(SettingType::integer, {}, range), member, help).number());
}

void Fields::text(Text key, std::string& member, Text help) {
  member = add(key, row(SettingType::text), member, help).text();
}

void Fields::names(Text key, std::vector<std::string>& member, Text help) {
  const Value value = add(key, row_with_words(SettingType::names, {"none"}), list_of(member), help);
  member.clear();
  for (const Value& item : value.items()) {
    member.push_back(item.text());
  }
}

void Fields::names(Text key, NameSet& member, Text help) {
  // An empty set of layers means every layer, as in a Filter.
  Setting setting = row_with_words(SettingType::names, {key.ends_with("layers") ? "all" : "none"});
  setting.size = NameSet::capacity;
  const Value value = add(key, std::move(setting), Value::list(), help);
  member = {};
  for (const Value& item : value.items()) {
    static_cast<void>(member.insert(Name{item.text()}));
  }
}

void Fields::vector(Text key, Vec3& member, Text unit, Text help) {
  std::array<double, 3> numbers{member.x, member.y, member.z};
  vector(key, numbers, unit, help);
  member = {numbers[0], numbers[1], numbers[2]};
}

void Fields::vector(Text key, std::span<double> member, Text unit, Text help) {
  Setting setting = row(SettingType::vector, unit);
  setting.size = member.size();
  read_numbers(add(key, std::move(setting), list_of(member), help), member);
}

void Fields::curve(Text key, Curve& member, Text help) {
  read_rows(add(key, row(SettingType::curve), rows_value(member.points), help), member.points);
}

void Fields::track(Text key, Track& member, Text help) {
  const Value word = member.host ? "host" : "none";
  const Value value = add(key, row_with_words(SettingType::track, {"none", "host"}),
                          member.keys.empty() ? word : rows_value(member.keys), help);
  member.host = value.text() == "host";
  read_rows(value, member.keys);
}

std::size_t Fields::choose(Text key, std::size_t chosen, std::vector<std::string> words, Text help) {
  const Value value = add(key, row_with_words(SettingType::choice, words), words[chosen], help);
  return static_cast<std::size_t>(std::find(words.begin(), words.end(), value.text()) - words.begin());
}

}  // namespace surefoot
