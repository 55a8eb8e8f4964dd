#pragma once

#include "surefoot/io/level.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// The allowed range of a speed (m/s or degrees a second).
inline constexpr Range speeds{-1e6, 1e6};

/// Refuses the key if it is present and not `allowed`. `what` names the other key that it requires.
void only_with(const Field& table, const char* key, bool allowed, std::string_view what);

/// Appends the keys that any shape may have to `keys`.
Words with_style_keys(Words keys);

/// Sets the names, surface and motion that a scene's table gives, and keeps the others. `centre` is the
/// default pivot.
void apply_style(const Field& table, Vec3 centre, Part& part);

}  // namespace surefoot::io
