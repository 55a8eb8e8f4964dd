#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "surefoot/blueprint.hpp"
#include "surefoot/settings.hpp"

namespace surefoot::presets {

/// The names of the presets, starting with `default`.
std::vector<std::string> names();
/// A preset's settings, ready to change and compile. An error suggests the nearest name.
Result<Settings> find(std::string_view name);

/// One line about a preset. It is empty for an unknown name.
std::string_view summary(std::string_view name);

// Each call compiles its preset, so keep the result.
/// The preset `default`: it walks, runs, jumps and crouches.
Blueprint default_character();
Blueprint arena_shooter();
Blueprint competitive_shooter();
Blueprint surf();
Blueprint retro_platformer();
Blueprint modern_platformer();
Blueprint traversal_adventure();
Blueprint action_rpg();
Blueprint parkour();
Blueprint horse();
Blueprint wolf();

}  // namespace surefoot::presets
