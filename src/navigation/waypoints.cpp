// Turns a route over the lattice into straight stretches, with a speed and a time for each corner.
#include <algorithm>

#include "navigation/planner.hpp"

namespace surefoot::detail::nav {
namespace {

/// A line passes through a node if it is within this share of a cell.
constexpr double on_line = 0.15;
/// How far a character may drift off its path at a corner (cells): in the open, and beside a drop.
constexpr double open_drift = 1;
constexpr double exposed_drift = 0.2;
/// Plans use this share of the measured braking.
constexpr double braking_margin = 0.8;

Waypoint waypoint_at(const Graph& graph, const Node& node, std::uint8_t gait, std::uint32_t link) {
  bool exposed = node.has(Sample::brink);
  for (const NodeId next : node.next) {
    exposed = exposed || (next != no_node && graph.nodes[next].has(Sample::brink));
  }
  return {node.position, 0, 0, link, gait, exposed, node.has(Sample::submerged)};
}

/// The time for a stretch whose ends are passed at given speeds.
double stretch_seconds(const Repertoire& repertoire, double distance, double top, double first, double last) {
  const double a = repertoire.acceleration;
  const double b = repertoire.braking * braking_margin;
  const double peak =
      std::min(top, std::sqrt((2 * a * b * distance + b * first * first + a * last * last) / (a + b)));
  const auto lost = [peak](double speed, double rate) {
    return speed < peak ? (peak - speed) * (peak - speed) / (2 * rate) : 0;
  };
  return peak > 0 ? (distance + lost(first, a) + lost(last, b)) / peak : 0;
}

}  // namespace

bool Planner::is_straight(std::size_t first, std::size_t last) const {
  const Graph& map = graph();
  const Node& from = map.nodes[route_[first].node];
  const Node& to = map.nodes[route_[last].node];
  const Cell way{to.column.x - from.column.x, to.column.z - from.column.z};
  const int count = std::max(std::abs(way.x), std::abs(way.z));
  const Vec3 right = right_of(normalized(flat(to.position - from.position)));
  // The direction along the lattice that leads to the right of the line.
  const unsigned rightward = std::abs(way.x) >= std::abs(way.z) ? direction_of(0, right.z > 0 ? 1 : -1)
                                                                : direction_of(right.x > 0 ? 1 : -1, 0);
  const double height_tolerance = map.repertoire.height() / (map.repertoire.gaits[to.gait].swims ? 4 : 2);
  NodeId id = route_[first].node;
  for (int step = 1; step <= count; ++step) {
    const auto reached = [count](int total, int steps_made) {
      return (2 * total * steps_made + (total < 0 ? -count : count)) / (2 * count);
    };
    id = map.nodes[id].next[direction_of(reached(way.x, step) - reached(way.x, step - 1),
                                         reached(way.z, step) - reached(way.z, step - 1))];
    if (id == no_node || step == count) {
      break;
    }
    const Node& node = map.nodes[id];
    const double left = dot(from.position - node.position, right);
    const NodeId side = node.next[left > 0 ? rightward : opposite(rightward)];
    const bool has_side = side != no_node && map.nodes[side].is_like(to) &&
                          (node.has(Sample::brink) || !map.nodes[side].has(Sample::brink)) &&
                          (detours_.blockages.empty() || !is_obstructed(map.nodes[side]));
    const auto is_this = [id](const Hop& hop) { return hop.node == id; };
    if (!node.is_like(to) || (std::fabs(left) > on_line * map.cell() && !has_side) ||
        std::fabs(node.y - (from.y + (to.position.y - from.y) * step / count)) > height_tolerance ||
        (node.has(Sample::brink) && std::none_of(&route_[first], &route_[last], is_this)) ||
        (!detours_.blockages.empty() && is_obstructed(node))) {
      return false;
    }
  }
  return id == route_[last].node;
}

void Planner::straighten(Vec3 from, Vec3 to) {
  const Graph& map = graph();
  const auto node_at = [&](std::size_t index) -> const Node& { return map.nodes[route_[index].node]; };
  std::vector<Waypoint>& out = path_.waypoints;
  out.push_back(waypoint_at(map, node_at(0), node_at(0).gait, no_link));
  out[0].position = from;
  for (std::size_t at = 0; at + 1 < route_.size();) {
    // A stretch ends before a link, and keeps to one gait and area. A change of either has a stretch of its
    // own.
    std::size_t limit = at + 1;
    while (route_[at + 1].link == no_link && node_at(at).is_like(node_at(at + 1)) &&
           limit + 1 < route_.size() && route_[limit + 1].link == no_link &&
           node_at(limit + 1).is_like(node_at(at))) {
      ++limit;
    }
    // The reach doubles until the line is blocked, and is then halved.
    std::size_t seen = at + 1;
    std::size_t stride = 1;
    for (bool grows = true; stride > 0 && seen < limit; stride = grows ? 2 * stride : stride / 2) {
      const std::size_t tried = std::min(seen + stride, limit);
      const bool is_clear = is_straight(at, tried);
      seen = is_clear ? tried : seen;
      grows = grows && is_clear;
    }
    // Near a wall a line may be blocked although a longer one is clear.
    seen = seen < limit && is_straight(at, limit) ? limit : seen;
    const std::uint32_t link = route_[seen].link;
    const std::uint8_t gait =
        link != no_link ? node_at(seen).gait : std::max(node_at(at).gait, node_at(seen).gait);
    out.push_back(waypoint_at(map, node_at(seen), gait, link));
    at = seen;
  }
  if (out.size() == 1 || out.back().link != no_link) {
    out.push_back(waypoint_at(map, map.nodes[goal_], map.nodes[goal_].gait, no_link));
  }
  // On open ground the path ends at the goal itself, and not at its node.
  const Node& last = map.nodes[goal_];
  if (last.is_open() && map.column_at(to) == last.column) {
    out.back().position = {to.x, last.y, to.z};
  }
}

void Planner::time_waypoints() {
  const Repertoire& repertoire = graph().repertoire;
  const double braking = repertoire.braking * braking_margin;
  std::vector<Waypoint>& points = path_.waypoints;
  // Backward, each corner gets the speed at which the character can both turn there and brake for what
  // follows.
  for (std::size_t at = points.size() - 2; at > 0; --at) {
    Waypoint& here = points[at];
    const Waypoint& next = points[at + 1];
    if (here.link != no_link || next.link != no_link) {
      continue;
    }
    const Vec3 before = normalized(here.position - points[at - 1].position);
    const Vec3 after = next.position - here.position;
    const double drift = (here.exposed ? exposed_drift : open_drift) * repertoire.cell;
    const double turning = std::sqrt(2 * std::min(braking, repertoire.acceleration) * drift) /
                           std::max(length(normalized(after) - before), 1e-3);
    const double slowing = std::sqrt(1.0 * next.speed * next.speed + 2 * braking * length(after));
    here.speed = static_cast<float>(std::min({turning, slowing, repertoire.speed_in(next.gait)}));
  }
  double speed = 0;
  for (std::size_t at = 1; at < points.size(); ++at) {
    Waypoint& here = points[at];
    double seconds = 0;
    if (here.link != no_link) {
      seconds = graph().links[here.link].seconds;
      speed = 0;
    } else {
      const double distance = length(here.position - points[at - 1].position);
      seconds = stretch_seconds(repertoire, distance, repertoire.speed_in(here.gait), speed, here.speed);
      speed = std::min<double>(here.speed, std::sqrt(speed * speed + 2 * repertoire.acceleration * distance));
    }
    here.seconds = points[at - 1].seconds + static_cast<float>(seconds);
  }
}

}  // namespace surefoot::detail::nav
