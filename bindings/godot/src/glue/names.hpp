#pragma once

#include <string>
#include <string_view>

#include "surefoot/name.hpp"

namespace surefoot::godot {

/// A Name is only a hash. This makes one, and keeps its text so that a signal can give the text back.
Name remember_name(std::string_view text);
/// Empty for a name that was not remembered.
std::string text_of_name(Name name);

}  // namespace surefoot::godot
