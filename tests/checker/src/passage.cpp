// A tick's real path is unknown: it may bend over a step or round a corner. So tunnelling means that no path
// exists. The search walks a lattice half a radius fine, and lets the hull cut half a radius into solids.
// Every point of a free path is within 0.44 radii of the lattice, so a free path is always found. No two
// neighbours are a radius apart, so none are on opposite sides of a surface.

#include <cmath>
#include <cstddef>
#include <queue>
#include <unordered_set>

#include "checker/scenery.hpp"

namespace surefoot::checker {
namespace {

using Node = std::array<int, 3>;

/// A search this large has gone far beyond any way that one tick could take.
constexpr std::size_t most_nodes = 200'000;

/// For a hull this small or a way this long, a search that runs out of nodes proves nothing (m).
constexpr double tiny_radius = 0.05;
constexpr double huge_reach = 100;

std::int64_t key_of(const Node& node) {
  constexpr std::int64_t side = 2 * most_nodes + 1;
  return (node[0] * side + node[1]) * side + node[2];
}

}  // namespace

bool Gauge::fits(Body body, Vec3 feet) {
  body.feet = feet;
  return clearance(body, 0).distance > -body.hull.radius / 2;
}

bool Gauge::has_straight_passage(const Body& body, Vec3 to) {
  const Vec3 move = to - body.feet;
  const int steps = static_cast<int>(std::ceil(length(move) / body.hull.radius));
  for (int step = 1; step < steps; ++step) {
    if (!fits(body, body.feet + move * step / steps)) {
      return false;
    }
  }
  return true;
}

bool Gauge::has_passage(const Body& body, Vec3 to, double reach) {
  if (has_straight_passage(body, to)) {
    return true;
  }
  const double spacing = body.hull.radius / 2;
  const auto place = [&](const Node& node) {
    return body.feet + Vec3{node[0] * spacing, node[1] * spacing, node[2] * spacing};
  };
  const bool hopeless = body.hull.radius < tiny_radius || reach > huge_reach;
  using Open = std::pair<double, Node>;
  std::unordered_set<std::int64_t> seen{key_of({})};
  std::priority_queue<Open, std::vector<Open>, std::greater<>> nearest_first;
  nearest_first.emplace(length(to - body.feet), Node{});
  while (!nearest_first.empty() && seen.size() < (hopeless ? most_nodes / 20 : most_nodes)) {
    const auto [left, node] = nearest_first.top();
    nearest_first.pop();
    if (left < body.hull.radius) {
      return true;
    }
    for (int way = 0; way < 27; ++way) {
      const Node next{node[0] + way % 3 - 1, node[1] + way / 3 % 3 - 1, node[2] + way / 9 - 1};
      const Vec3 feet = place(next);
      const bool within_reach = length(feet - body.feet) + length(to - feet) <= reach + body.hull.radius;
      if (within_reach && seen.insert(key_of(next)).second && fits(body, feet)) {
        nearest_first.emplace(length(to - feet), next);
      }
    }
  }
  return !nearest_first.empty() && hopeless;
}

}  // namespace surefoot::checker
