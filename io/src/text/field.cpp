#include "text/field.hpp"

#include <algorithm>
#include <cmath>

#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using Kind = TomlNode::Kind;

/// Setting a key searches all the others, so their number is limited. The largest preset has a few hundred.
constexpr std::size_t max_assignments = 2000;

bool in_range(const TomlNode& node, Range range) {
  return node.kind == Kind::number && node.number >= range.min && node.number <= range.max;
}

std::string range_text(Range range) { return fmt::format("from {:g} to {:g}", range.min, range.max); }

}  // namespace

std::string Field::origin() const { return fmt::format("{}:{}", *path_, line_); }

void Field::refuse(std::string_view cause) const { fail("{}: {}: {}", origin(), excerpt(name_), cause); }

void Field::must_be(std::string_view allowed) const {
  if (node_ == nullptr) {
    refuse(fmt::format("is missing, and must be {}", allowed));
  }
  const bool quoted_number = is(Kind::text) && parse_number(node_->text);
  refuse(fmt::format("must be {}, not {}{}", allowed, excerpt(toml_value(*node_)),
                     quoted_number ? "; a number takes no quotes" : ""));
}

Field Field::child(const TomlNode* node, std::string_view key) const {
  Field field = *this;
  field.node_ = node;
  field.line_ = node == nullptr ? line_ : node->line;
  field.name_ += name_.empty() || key.empty() ? "" : ".";
  field.name_ += key;
  return field;
}

Field Field::operator[](std::string_view key) const {
  if (!is(Kind::table)) {
    must_be("a table");
  }
  const auto found = std::find_if(node_->children.begin(), node_->children.end(),
                                  [&](const TomlNode& member) { return member.key == key; });
  return child(found == node_->children.end() ? nullptr : &*found, key);
}

std::vector<Field> Field::members() const {
  if (!is(Kind::table)) {
    must_be("a table");
  }
  std::vector<Field> fields;
  for (const TomlNode& member : node_->children) {
    fields.push_back(child(&member, member.key));
  }
  return fields;
}

std::vector<Field> Field::items(std::string_view allowed) const {
  if (!is(Kind::list)) {
    must_be(allowed);
  }
  std::vector<Field> fields;
  for (const TomlNode& item : node_->children) {
    fields.push_back(child(&item, ""));
  }
  return fields;
}

std::vector<Field> Field::tables() const {
  if (node_ == nullptr || is(Kind::table)) {
    return std::vector<Field>(node_ == nullptr ? 0 : 1, *this);
  }
  return items(fmt::format("tables, each under [[{}]]", name_));
}

void Field::allow(const Words& keys) const {
  for (const Field& member : members()) {
    if (std::find(keys.begin(), keys.end(), member.node().key) == keys.end()) {
      member.refuse(fmt::format("there is no such key (there are {}){}", joined(keys),
                                suggestion(excerpt(member.node().key), keys)));
    }
  }
}

bool Field::flag() const {
  if (!is(Kind::flag)) {
    must_be("true or false");
  }
  return node_->number != 0;
}

double Field::number(Range range) const {
  if (node_ == nullptr || !in_range(*node_, range)) {
    must_be("a number " + range_text(range));
  }
  return node_->number;
}

int Field::integer(Range range) const {
  if (node_ == nullptr || !in_range(*node_, range) || node_->number != std::floor(node_->number)) {
    must_be("a whole number " + range_text(range));
  }
  return static_cast<int>(node_->number);
}

std::vector<double> Field::numbers(std::size_t count, Range range) const {
  if (!is(Kind::list) || node_->children.size() != count ||
      !std::all_of(node_->children.begin(), node_->children.end(),
                   [&](const TomlNode& item) { return in_range(item, range); })) {
    must_be(fmt::format("a list of {} numbers {}", count, range_text(range)));
  }
  std::vector<double> values;
  for (const TomlNode& item : node_->children) {
    values.push_back(item.number);
  }
  return values;
}

Vec3 Field::vector(Range range) const {
  const std::vector<double> values = numbers(3, range);
  return {values[0], values[1], values[2]};
}

std::string Field::text() const {
  if (!is(Kind::text)) {
    must_be("text in quotes");
  }
  return node_->text;
}

Words Field::words() const {
  Words words;
  for (const Field& item : is(Kind::text) ? std::vector{*this} : items("a list of names")) {
    if (!item.is(Kind::text) || trimmed(item.text()).empty()) {
      must_be("a list of names");
    }
    words.emplace_back(trimmed(item.node().text));
  }
  return words;
}

std::size_t Field::choice(const Words& choices) const {
  const std::string word = is(Kind::text) ? lower_case(trimmed(node_->text)) : "";
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found == choices.end() && word.empty()) {
    must_be("one of " + joined(choices));
  }
  if (found == choices.end()) {
    refuse(fmt::format("must be one of {}, not \"{}\"{}", joined(choices), excerpt(word),
                       suggestion(excerpt(word), choices)));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

Value Field::value() const {
  if (is(Kind::table) || is(Kind::date)) {
    must_be("true or false, a number, text or a list of these");
  }
  if (!is(Kind::list)) {
    return is(Kind::flag) ? Value{flag()} : is(Kind::text) ? Value{text()} : Value{node_->number};
  }
  std::vector<Value> values;
  for (const Field& item : items("a list")) {
    values.push_back(item.value());
  }
  return values;
}

void Field::flatten(const std::string& prefix, std::vector<Assignment>& out) const {
  for (const Field& member : members()) {
    if (out.size() == max_assignments) {
      member.refuse(fmt::format("there are more than {} keys", max_assignments));
    }
    const std::string key = prefix + member.node().key;
    if (member.is(Kind::table) && !member.node().children.empty()) {
      member.flatten(key + '.', out);
    } else {
      out.push_back({key, member.is(Kind::table) ? Value{} : member.value(), member.origin()});
    }
  }
}

std::vector<Assignment> Field::assignments() const {
  std::vector<Assignment> all;
  flatten("", all);
  return all;
}

void check_version(const Field& root) {
  if (const Field version = root["version"]; version && version.integer(at_least(1)) > format_version) {
    version.refuse(
        fmt::format("is {}, and this Surefoot reads up to {}; update it", version.number(), format_version));
  }
}

}  // namespace surefoot::io
