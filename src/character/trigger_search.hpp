#pragma once

#include <span>

#include "surefoot/context.hpp"

namespace surefoot::detail {

inline constexpr Name kill_zone{"kill"};
inline constexpr Name pad_zone{"jump_pad"};

/// Fills `out` with the triggers that the character is in, and those that it went right through while it
/// moved by `travelled`, each judged in its own frame. When they do not all fit, one of each kind comes
/// before a second of any, and a kill zone first. They are in rising order of id. Returns how many there are,
/// which may be more than it wrote.
std::size_t find_triggers(const Context& context, const GeometrySource& world, Vec3 travelled,
                          std::span<Collider, max_triggers> out);

}  // namespace surefoot::detail
