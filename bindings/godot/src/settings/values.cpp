#include "settings/values.hpp"

#include <algorithm>
#include <charconv>

#include "surefoot/io/settings_file.hpp"

namespace surefoot::godot {
namespace {

/// The shortest decimal that gives this float, so that 0.1 in a Vector3 is stored as 0.1.
double as_typed(double number) {
  std::array<char, 32> text{};
  const char* end = std::to_chars(text.begin(), text.end(), static_cast<float>(number)).ptr;
  std::from_chars(text.data(), end, number);
  return number;
}

std::optional<Value> value_of(const Variant& given, int depth = 0) {
  constexpr int max_depth = 2;
  switch (given.type()) {
    case types::flag:
      return given.flag();
    case types::integer:
    case types::number:
      return given.number();
    case types::string:
    case types::name:
      return given.text();
    case types::vector2:
      return Value::list({as_typed(given.vector2().x), as_typed(given.vector2().y)});
    case types::vector3:
      return Value::list(
          {as_typed(given.vector3().x), as_typed(given.vector3().y), as_typed(given.vector3().z)});
    default:
      break;
  }
  if (given.type() < types::array || depth == max_depth) {
    return std::nullopt;
  }
  std::vector<Value> items;
  for (const Variant& item : given.items()) {
    const std::optional<Value> value = value_of(item, depth + 1);
    if (!value) {
      return std::nullopt;
    }
    items.push_back(*value);
  }
  return items;
}

std::string comma_list(const std::vector<std::string>& words) {
  std::string list;
  for (const std::string& word : words) {
    list += (list.empty() ? "" : ",") + word;
  }
  return list;
}

std::string range_hint(const Setting& row) {
  const bool has_min = row.range.min > -Range::limit;
  const bool has_max = row.range.max < Range::limit;
  constexpr double slider_length = 100;
  const double min = has_min ? row.range.min : -slider_length;
  return to_string(min) + ',' + to_string(has_max ? row.range.max : slider_length) +
         (row.type == SettingType::integer ? ",1" : ",0.001") + (has_min ? "" : ",or_less") +
         (has_max ? "" : ",or_greater,hide_control") + (row.unit.empty() ? "" : ",suffix:" + row.unit);
}

Vector2 pair_of(const Value& value) {
  return {static_cast<float>(value.items()[0].number()), static_cast<float>(value.items()[1].number())};
}

/// A setting that takes either a word or something else is edited as text, in the syntax of a settings file.
bool is_edited_as_text(const Setting& row) {
  return row.type == SettingType::optional_number || row.type == SettingType::track ||
         (row.type == SettingType::vector && row.size != 2 && row.size != 3);
}

}  // namespace

std::string property_name(std::string key) {
  std::replace(key.begin(), key.end(), '.', '/');
  return key;
}

std::string setting_key(std::string name) {
  std::replace(name.begin(), name.end(), '/', '.');
  return name;
}

Property property_of(const Setting& row) {
  const auto make = [&](Type type, std::uint32_t hint = hints::none, const std::string& text = "") {
    return Property{property_name(row.key), type, "", hint, text, usages::shown};
  };
  if (is_edited_as_text(row)) {
    return make(types::string, hints::suggestion,
                row.type == SettingType::track ? "none,host" : comma_list(row.choices));
  }
  switch (row.type) {
    case SettingType::flag:
      return make(types::flag);
    case SettingType::number:
      return make(types::number, hints::range, range_hint(row));
    case SettingType::integer:
      return make(types::integer, hints::range, range_hint(row));
    case SettingType::choice:
      return make(types::string, hints::choice, comma_list(row.choices));
    case SettingType::names:
      return make(types::strings);
    case SettingType::vector:
      return make(row.size == 2 ? types::vector2 : types::vector3, hints::none,
                  row.unit.empty() ? "" : "suffix:" + row.unit);
    case SettingType::curve:
      return make(types::vector2s);
    default:
      return make(types::string);
  }
}

std::string help_of(const Setting& row) {
  if (row.type == SettingType::flag || row.type == SettingType::choice || row.type == SettingType::names) {
    return row.help;
  }
  return row.help + " Takes " + row.allowed() + (row.unit.empty() ? "" : " (" + row.unit + ")") + ".";
}

Variant variant_of(const Setting& row, const Value& value) {
  if (value.kind() == Value::Kind::text) {
    return value.text();
  }
  if (is_edited_as_text(row)) {
    return io::to_toml(value);
  }
  const Type type = property_of(row).type;
  const std::vector<Value>& items = value.items();
  switch (type) {
    case types::flag:
      return value.flag();
    case types::integer:
      return static_cast<std::int64_t>(value.number());
    case types::number:
      return value.number();
    case types::vector2:
      return pair_of(value);
    case types::vector3:
      return Vec3{items[0].number(), items[1].number(), items[2].number()};
    default:
      break;
  }
  Variant list = Variant::make(type);
  for (const Value& item : items) {
    list.call("append", type == types::strings ? Variant{item.text()} : Variant{pair_of(item)});
  }
  return list;
}

Result<Value> accept_variant(const Setting& row, const Variant& given) {
  const std::optional<Value> value = value_of(given);
  if (!value) {
    return Error{row.key + ": must be " + row.allowed() + ", not a value of type " + given.type_name()};
  }
  if (value->kind() == Value::Kind::text && is_edited_as_text(row)) {
    const Result<io::Assignment> parsed = io::parse_assignment("value=" + value->text());
    return row.accept(parsed ? parsed->value : *value);
  }
  return row.accept(*value);
}

}  // namespace surefoot::godot
