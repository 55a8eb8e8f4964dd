#pragma once

#include "surefoot/io/level.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// m/s, and degrees a second.
inline constexpr Range speeds{-1e6, 1e6};

/// Refuses a key that is present but not `allowed`. `what` names what it would need beside it.
void only_with(const Field& table, const char* key, bool allowed, std::string_view what);

/// A shape's own keys, and those that any shape may have.
Words with_style_keys(Words keys);

/// Sets the names, surface and motion that a scene's table gives, and leaves the rest. `centre` is what it
/// spins about.
void apply_style(const Field& table, Vec3 centre, Part& part);

}  // namespace surefoot::io
