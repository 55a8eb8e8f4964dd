#include "settings/script_state.hpp"

#include "glue/instance.hpp"

namespace surefoot::godot {
namespace {

/// The largest plain value that a variable can hold.
using PlainValue = std::array<std::uint8_t, 16>;

/// It is 0 for a type that the state cannot hold.
std::size_t plain_size(Type type) {
  switch (type) {
    case types::flag:
      return 1;
    case types::integer:
    case types::number:
    case types::vector2:
    case GDEXTENSION_VARIANT_TYPE_VECTOR2I:
      return 8;
    case types::vector3:
    case types::vector3i:
      return 12;
    case GDEXTENSION_VARIANT_TYPE_QUATERNION:
      return 16;
    default:
      return 0;
  }
}

/// A variable with no declared type may have changed its type. It is converted back, or else becomes zero.
PlainValue plain_value(const Variant& given, Type type) {
  alignas(8) PlainValue bytes{};
  if (Variant value = given.type() == type ? given : Variant::make(type, {given}); value.type() == type) {
    api.from_variant[type](&bytes, &value);
  }
  return bytes;
}

}  // namespace

ScriptState::ScriptState(Variant object) : object_{std::move(object)} {
  for (const Variant& property : object_.call("get_script").call("get_script_property_list").items()) {
    const auto usage = static_cast<std::uint32_t>(property["usage"].integer());
    if ((usage & usages::script_variable) == 0 || (usage & (usages::stored | usages::shown)) != 0) {
      continue;
    }
    const Variant name = Variant::make(types::name, {property["name"]});
    const Variant value = object_[name];
    const Type type = value.is_null() ? static_cast<Type>(property["type"].integer()) : value.type();
    if (const std::size_t bytes = plain_size(type); bytes > 0) {
      variables_.push_back({name, type, initial_.size(), bytes});
      const PlainValue initial = plain_value(value, type);
      initial_.insert(initial_.end(), initial.begin(), initial.begin() + static_cast<std::ptrdiff_t>(bytes));
    } else if (type != types::nil || !is_in_editor()) {
      // A script does not run in the editor, so a variable with no declared type has no type there.
      unsupported_.push_back(name.text());
    }
  }
}

Variant ScriptState::value_in(const Variable& variable, std::span<const std::uint8_t> memory) const {
  alignas(8) PlainValue bytes{};
  for (std::size_t i = 0; i < variable.size; ++i) {
    bytes[i] = initial_[variable.offset + i] ^ (memory.empty() ? 0 : memory[variable.offset + i]);
  }
  return variable.type == types::flag ? Variant{bytes[0] != 0} : Variant{variable.type, &bytes};
}

void ScriptState::load(std::span<const std::uint8_t> memory) const {
  for (const Variable& variable : variables_) {
    object_.set(variable.name, value_in(variable, memory));
  }
}

void ScriptState::reset() const { load({}); }

void ScriptState::store(std::span<std::uint8_t> memory) const {
  for (const Variable& variable : variables_) {
    const PlainValue bytes = plain_value(object_[variable.name], variable.type);
    for (std::size_t i = 0; i < variable.size; ++i) {
      memory[variable.offset + i] = bytes[i] ^ initial_[variable.offset + i];
    }
  }
}

Dictionary ScriptState::read(std::span<const std::uint8_t> memory) const {
  Dictionary values;
  for (const Variable& variable : variables_) {
    values.set(variable.name.text(), value_in(variable, memory));
  }
  return values;
}

}  // namespace surefoot::godot
