#include <algorithm>

#include "navigation/ground.hpp"
#include "navigation/steering.hpp"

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
    const Vec3 way = flat(other.position - node_.position);
    const MoveResult direct = walker.move(probe_, {.position = node_.position, .displacement = way});
    if (is_at(direct, other) && !direct.hit_wall && direct.stepped == 0) {
      return true;
    }
    // A walk over a step or along a wall may succeed by luck, so it must also do so from a little to each
    // side. One that climbs more than a step may have used the corner of something, and must allow a larger
    // error.
    const bool is_steep = other.y - node_.y > walker.settings.step_height;
    const Vec3 side = right_of(normalized(way)) * ((is_steep ? 3 : 1) * edge_tolerance * graph_.cell());
    return direct.ground.grounded && flat_distance(direct.position, other.position) < length(way) * 0.8 &&
           walks_in_steps(walker, side, other) && walks_in_steps(walker, -side, other);
  }

  /// Walks as a follower does: in short steps, with a sidestep wherever it snags.
  bool walks_in_steps(const Motor& walker, Vec3 offset, const Node& other) {
    constexpr int max_steps = 16;
    const double stride = graph_.cell() / 5;
    MoveResult at = walker.move(probe_, {.position = node_.position, .displacement = offset});
    if (!at.ground.grounded) {
      at = walker.move(probe_, {.position = node_.position});
    }
    // The first steps are parallel to the edge, as those of a follower that passes it at speed are.
    for (int step = 0; step < max_steps && at.ground.grounded && !is_at(at, other); ++step) {
      const Vec3 way = flat(other.position - (step < 2 ? node_.position : at.position));
      const Vec3 aside = sidestep(walker, probe_, at, normalized(way), graph_.cell());
      at = walker.move(probe_,
                       {at.position, aside != Vec3{} ? aside * stride : limited(way, stride), at.ground});
    }
    return is_at(at, other);
  }

  [[nodiscard]] bool is_at(const MoveResult& move, const Node& node) const {
    return move.ground.grounded &&
           flat_distance(move.position, node.position) < edge_tolerance * graph_.cell() &&
           std::fabs(move.position.y - node.y) < graph_.cell() / 2;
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
