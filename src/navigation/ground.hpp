#pragma once

#include <vector>

#include "navigation/graph.hpp"

// Finds the places where a hull can stand or float, and the edges along which it can walk or swim.
namespace surefoot::detail::nav {

/// The world, and the character's motor, as the search for ground uses them.
struct Survey {
  Survey(const GeometrySource& source, const Repertoire& repertoire);

  const GeometrySource& world;
  Motor motor;
  Filter filter;
  /// The range of heights to search.
  double bottom = 0;
  double top = 0;
  /// The lifts, each at every one of its stops. No place may be in their way.
  World lift_stops{};

  [[nodiscard]] Motor motor_with(const Hull& hull) const { return {hull, motor.settings, motor.ground}; }
};

/// The kinds of the zones that a hull touches.
NameSet zones_around(Probe& probe, const Hull& hull, Vec3 feet);
/// Whether a walking character must keep out of any of these zones.
bool is_hazard(const NameSet& zones);

struct SampledBlock {
  std::array<std::uint8_t, block_columns> counts{};
  std::vector<Sample> samples;
  /// The tags and zones of each sample.
  std::vector<NameSet> areas;
};

SampledBlock sample_block(const Survey& survey, const Graph& graph, Cell block);

struct Edges {
  std::uint16_t bits = 0;
  bool brink = false;
};

/// The edges of a node along the axes, upward and downward.
Edges straight_edges(const Survey& survey, const Graph& graph, NodeId node);
/// The diagonal edges. Every node must have its straight edges already.
Edges diagonal_edges(const Survey& survey, const Graph& graph, NodeId node);

}  // namespace surefoot::detail::nav
