#include <algorithm>

#include "navigation/ground.hpp"

namespace surefoot::detail::nav {
namespace {

/// A walk has arrived within this share of a cell of its destination.
constexpr double edge_tolerance = 0.15;

/// Tries the edges of one node with the character's motor.
class EdgeSearch {
 public:
  EdgeSearch(const Survey& survey, const Graph& graph, NodeId id)
      : survey_{survey},
        graph_{graph},
        id_{id},
        node_{graph.nodes[id]},
        probe_{survey.world, node_.position, {}, survey.filter} {}

  void try_direction(unsigned direction) {
    const NodeId other = graph_.beside(id_, direction);
    if (other != no_node && reaches(graph_.nodes[other], direction)) {
      accept(direction);
    } else if (direction < directions && !swims(node_)) {
      // If nothing stops the hull, there is no node because there is a drop or a hazard.
      const Vec3 way = heading_of(direction) * (1.5 * graph_.cell());
      const MoveResult end =
          motor(node_.gait).move(probe_, {.position = node_.position, .displacement = way});
      edges.brink = edges.brink || !end.hit_wall || !end.ground.grounded;
    }
  }

  void accept(unsigned direction) { edges.bits |= static_cast<std::uint16_t>(1U << direction); }

  Edges edges;

 private:
  [[nodiscard]] bool swims(const Node& node) const { return graph_.repertoire.gaits[node.gait].swims; }
  [[nodiscard]] Motor motor(std::size_t gait) const {
    return survey_.motor_with(graph_.repertoire.gaits[gait].hull);
  }

  bool reaches(const Node& other, unsigned direction) {
    const double rise = std::fabs(other.y - node_.y);
    const double step = survey_.motor.settings.step_height;
    if (direction >= directions) {
      return swims(node_) && swims(other) && rise < graph_.repertoire.height() && floats_to(other);
    }
    if (rise > step + 3 * graph_.cell()) {
      return false;
    }
    if (swims(node_) == swims(other)) {
      return swims(node_) ? floats_to(other) : walks_to(other);
    }
    const bool both_stand = std::min(node_.gait, other.gait) == 0;
    return both_stand && rise <= step && !node_.has(Sample::submerged) && !other.has(Sample::submerged) &&
           floats_to(other);
  }

  bool floats_to(const Node& other) {
    const Vec3 end = survey_.motor.slide(probe_, node_.position, other.position);
    return length(end - other.position) < 3 * edge_tolerance * graph_.cell();
  }

  bool walks_to(const Node& other) {
    const Motor walker = motor(std::max(node_.gait, other.gait));
    MoveRequest request{.position = node_.position};
    // A hull that brushes a corner slides, and then needs a second move.
    for (int move = 0; move < 2; ++move) {
      request.displacement = flat(other.position - request.position);
      const MoveResult end = walker.move(probe_, request);
      if (!end.ground.grounded) {
        return false;
      }
      if (flat_distance(end.position, other.position) < edge_tolerance * graph_.cell()) {
        return std::fabs(end.position.y - other.y) < graph_.cell() / 2;
      }
      request.position = end.position;
      request.foothold = end.ground;
    }
    return false;
  }

  const Survey& survey_;
  const Graph& graph_;
  NodeId id_;
  const Node& node_;
  Probe probe_;
};

/// The end of the walk from a node along one straight edge and then another, if it passes only nodes that are
/// at their columns' centres.
NodeId round_the_corner(const Graph& graph, NodeId node, unsigned first, unsigned second) {
  for (const unsigned direction : {first, second}) {
    const Node& here = graph.nodes[node];
    if ((here.edges >> direction & 1U) == 0 || here.dx != 0 || here.dz != 0) {
      return no_node;
    }
    node = graph.beside(node, direction);
  }
  return node;
}

}  // namespace

Edges straight_edges(const Survey& survey, const Graph& graph, NodeId node) {
  EdgeSearch search{survey, graph, node};
  for (const unsigned direction : {0U, 2U, 4U, 6U, upward, downward}) {
    search.try_direction(direction);
  }
  return search.edges;
}

Edges diagonal_edges(const Survey& survey, const Graph& graph, NodeId node) {
  EdgeSearch search{survey, graph, node};
  for (unsigned direction = 1; direction < directions; direction += 2) {
    // The hulls at the corners of a square cover the square, so its diagonal needs no test.
    const unsigned left = direction - 1;
    const unsigned right = (direction + 1) % directions;
    const NodeId other = graph.beside(node, direction);
    if (other != no_node && round_the_corner(graph, node, left, right) == other &&
        round_the_corner(graph, node, right, left) == other) {
      search.accept(direction);
    } else {
      search.try_direction(direction);
    }
  }
  return search.edges;
}

}  // namespace surefoot::detail::nav
