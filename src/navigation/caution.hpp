#pragma once

#include "navigation/graph.hpp"

// Keeps a walking character from going over a drop or into a hazard.
namespace surefoot::detail::nav {

/// Whether a character that starts to brake now stays on the graph.
bool can_stop(const Graph& graph, NodeId node, Vec3 velocity);

/// The lattice is too coarse to steer by near a brink, so the motor is asked where the character could stop.
/// Returns the wish if that place is safe. Otherwise it returns a safe wish to one side, or zero.
Vec3 cautious_wish(const Graph& graph, const GeometrySource& world, const Character& character, Vec3 wish,
                   double dt);

}  // namespace surefoot::detail::nav
