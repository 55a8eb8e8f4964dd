#pragma once

#include "glue/instance.hpp"
#include "surefoot/fields.hpp"

// Settings as Godot's values and properties.
namespace surefoot::godot {

/// `motor/step_height` for `motor.step_height`, and back.
std::string property_name(std::string key);
std::string setting_key(std::string name);

Property property_of(const Setting& row);
/// The setting's help, followed by its unit and range.
std::string help_of(const Setting& row);
Variant variant_of(const Setting& row, const Value& value);
/// Converts and checks a value. An error names the key.
Result<Value> accept_variant(const Setting& row, const Variant& given);

}  // namespace surefoot::godot
