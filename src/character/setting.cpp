// Validates a value for one setting, and describes the values that are allowed.
#include <algorithm>
#include <cmath>

#include "character/text.hpp"
#include "surefoot/fields.hpp"

namespace surefoot {
namespace {

using Accepted = std::optional<Value>;

bool within(const Value& value, Range range) {
  return value.kind() == Value::Kind::number && value.number() >= range.min && value.number() <= range.max;
}

bool is_vector(const Value& value, std::size_t size) {
  const auto& items = value.items();
  return items.size() == size &&
         std::all_of(items.begin(), items.end(), [](const Value& item) { return within(item, {}); });
}

bool is_rows(const Value& value, std::size_t width) {
  double time = -2 * Range::limit;
  for (const Value& row : value.items()) {
    if (!is_vector(row, width) || row.items()[0].number() <= time) {
      return false;
    }
    time = row.items()[0].number();
  }
  return value.kind() == Value::Kind::list;
}

Accepted word_of(const Setting& setting, const Value& given) {
  const std::string word = detail::lower_case(given.text());
  const bool known = std::find(setting.choices.begin(), setting.choices.end(), word) != setting.choices.end();
  return known ? Accepted{word} : std::nullopt;
}

Accepted names_of(const Setting& setting, const Value& given) {
  if (word_of(setting, given)) {
    return Value::list();
  }
  const Value list = given.kind() == Value::Kind::text ? Value::list({given}) : given;
  const auto& items = list.items();
  const bool named =
      std::none_of(items.begin(), items.end(), [](const Value& item) { return item.text().empty(); });
  const bool fits = setting.size == 0 || items.size() <= setting.size;
  return list.kind() == Value::Kind::list && named && fits ? Accepted{list} : std::nullopt;
}

Accepted standard_form(const Setting& setting, const Value& given) {
  const auto given_if = [&](bool good) { return good ? Accepted{given} : word_of(setting, given); };
  switch (setting.type) {
    case SettingType::flag:
      return given_if(given.kind() == Value::Kind::flag);
    case SettingType::number:
    case SettingType::optional_number:
      return given_if(within(given, setting.range));
    case SettingType::integer:
      return given_if(within(given, setting.range) && std::floor(given.number()) == given.number());
    case SettingType::choice:
      return word_of(setting, given);
    case SettingType::text:
      return given_if(given.kind() == Value::Kind::text);
    case SettingType::names:
      return names_of(setting, given);
    case SettingType::vector:
      return given_if(is_vector(given, setting.size));
    case SettingType::curve:
      return given_if(is_rows(given, 2));
    case SettingType::track:
      return given_if(is_rows(given, 5));
  }
  return std::nullopt;
}

std::string range_text(Range range) {
  if (range.max < Range::limit) {
    return " from " + to_string(range.min) + " to " + to_string(range.max);
  }
  return range.min > -Range::limit ? " of at least " + to_string(range.min) : "";
}

}  // namespace

std::string Setting::allowed() const {
  switch (type) {
    case SettingType::flag:
      return "true or false";
    case SettingType::number:
      return "a number" + range_text(range);
    case SettingType::integer:
      return "a whole number" + range_text(range);
    case SettingType::optional_number:
      return "a number" + range_text(range) + ", or " + detail::join(choices);
    case SettingType::choice:
      return "one of " + detail::join(choices);
    case SettingType::text:
      return "a name";
    case SettingType::names:
      return size == 0 ? "a list of names" : "a list of up to " + std::to_string(size) + " names";
    case SettingType::vector:
      return "a list of " + std::to_string(size) + " numbers";
    case SettingType::curve:
      return "a list of [t, value] in rising t";
    case SettingType::track:
      return "none, host, or a list of [t, x, y, z, yaw] in rising t";
  }
  return {};
}

Result<Value> Setting::accept(const Value& given) const {
  if (Accepted accepted = standard_form(*this, given)) {
    return *std::move(accepted);
  }
  const bool huge = given.kind() == Value::Kind::number && std::abs(given.number()) > Range::limit;
  return Error{key + ": must be " + allowed() + (unit.empty() ? "" : " (" + unit + ")") + ", not " +
               to_string(given) + (huge ? ", which is too large" : "") +
               (given.text().empty() ? "" : suggestion(given.text(), choices))};
}

}  // namespace surefoot
