#pragma once

#include "surefoot/io/level.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// A shape's own keys, and those that any shape may have.
Words with_style_keys(Words keys);

/// Sets the names, surface and motion that a scene's table gives, and leaves the rest. `centre` is what it
/// spins about.
void apply_style(const Field& table, Vec3 centre, Part& part);

}  // namespace surefoot::io
