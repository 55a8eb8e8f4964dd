#pragma once

#include "surefoot.h"
#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

// Converts between the C interface's handles and the C++ objects inside them. It is for a binding that
// extends the C interface in C++, and that links it statically. The shared library does not export these
// functions.
namespace surefoot::c {

// Each of these creates a handle, which the caller must pass to its sf_*_destroy function.
sf_settings* new_handle(Settings settings);
sf_world* new_handle(World world);

const Settings& object_of(const sf_settings& settings);
/// The world's own colliders, without any source that was set on the handle.
World& object_of(sf_world& world);
Character& object_of(sf_character& character);
const Character& object_of(const sf_character& character);

/// Clears the shapes that debug drawing has collected. Call it before a tick that does not use
/// sf_character_step.
void clear_drawings(sf_character& character);

sf_pose to_c(const Pose& pose);
/// `input` must be newly made, and a null pointer leaves it empty. The conversion fails for an unknown
/// action.
sf_status from_c(const sf_input* given, Input& input);

}  // namespace surefoot::c
