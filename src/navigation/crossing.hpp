#pragma once

#include "navigation/graph.hpp"
#include "surefoot/follower.hpp"

// The inputs that cross a link. The bake, a follower's trial and the real crossing all use this one code.
namespace surefoot::detail::nav {

/// Holds the buttons of a flight.
void press_for_flight(const LinkInputs& inputs, Crossing& crossing, const Character& character, Input& input);

struct CrossingStep {
  enum class Outcome : std::uint8_t { going, landed, failed };

  Outcome outcome = Outcome::going;
  /// The node on which the character has landed.
  NodeId node = no_node;
  /// The input for the next tick, while the outcome is `going`.
  Input input{};
};

/// Judges the last tick, and chooses the input for the next. The crossing fails once the character has made
/// no headway for `patience` seconds.
CrossingStep cross(const Graph& graph, const NavLink& link, Crossing& crossing, const Character& character,
                   const GeometrySource& world, double dt, double patience);

/// The patience of a trial, in which nobody can be in the way (s).
inline constexpr double trial_patience = 0.2;

/// Whether a crossing that ended on `node` has arrived where the link promises. It may be `no_node`.
bool lands_well(const Graph& graph, const NavLink& link, NodeId node);

}  // namespace surefoot::detail::nav
