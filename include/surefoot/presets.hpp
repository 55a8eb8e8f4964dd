#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "surefoot/blueprint.hpp"
#include "surefoot/settings.hpp"

namespace surefoot::presets {

/// `default` first.
std::vector<std::string> names();
/// A preset's settings, ready to change and compile. An error suggests the nearest name.
Result<Settings> find(std::string_view name);

/// The preset `default`: it walks, runs, jumps and crouches. Each call compiles it, so keep the result.
Blueprint default_character();

}  // namespace surefoot::presets
