#pragma once

#include "navigation/avoidance.hpp"

namespace surefoot::detail::nav {

/// Runs one tick of a follower, and returns the character's input.
Input pursue(Pursuit& pursuit, NavQuery& query, const GeometrySource& world, const Character& character,
             double dt, const NavTraffic* traffic);

double seconds_left(const Pursuit& pursuit, Vec3 position);

}  // namespace surefoot::detail::nav
