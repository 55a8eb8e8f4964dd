#include "navigation/caution.hpp"

#include "navigation/ground.hpp"

namespace surefoot::detail::nav {

bool can_stop(const Graph& graph, NodeId node, Vec3 velocity) {
  const unsigned direction = direction_along(velocity);
  const double stride = graph.cell() * (direction % 2 == 0 ? 1 : 1.4);
  double left = length_squared(velocity) / (2 * graph.repertoire.braking);
  for (; left > graph.cell() / 20 && node != no_node; left -= stride) {
    if (graph.nodes[node].has(Sample::brink)) {
      return false;
    }
    node = graph.nodes[node].next[direction];
  }
  return true;
}

Vec3 cautious_wish(const Graph& graph, const GeometrySource& world, const Character& character, Vec3 wish,
                   double dt) {
  const Vec3 position = character.position();
  const Vec3 now = flat(character.velocity());
  const NodeId node = character.grounded() ? graph.node_under(position, 0) : no_node;
  if (!character.grounded() ||
      (node != no_node && !graph.nodes[node].has(Sample::brink) && can_stop(graph, node, now))) {
    return wish;
  }
  const View view = character.view();
  const double braking =
      graph.repertoire.braking * std::clamp(character.state().ground_friction, 0.05F, 1.0F);
  Probe probe{world, position, {}, {view.settings().solid_layers, character.ignored()}};
  const auto is_safe = [&](Vec3 tried) {
    const Vec3 next = now + limited(tried - now, braking * dt);
    const Vec3 to_stop =
        next * (2 * dt + length(next) / (2 * braking)) + normalized(tried) * (graph.cell() / 20);
    const MoveResult end = view.motor().move(probe, {position, to_stop, character.state().foothold});
    const NameSet zones = zones_around(probe, character.hull(), end.position);
    return (end.ground.grounded || zones.contains("water")) && !is_hazard(zones);
  };
  for (const double degrees : {0, 35, -35, 70, -70}) {
    if (const Vec3 tried = rotate(rotation_about({0, 1, 0}, degrees), wish); is_safe(tried)) {
      return degrees == 0 ? wish : tried;
    }
  }
  return {};
}

}  // namespace surefoot::detail::nav
