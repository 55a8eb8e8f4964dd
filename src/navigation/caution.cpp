#include "navigation/caution.hpp"

#include "navigation/ground.hpp"
#include "navigation/steering.hpp"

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
  if (!character.grounded()) {
    return wish;
  }
  const Vec3 position = character.position();
  const Vec3 now = flat(character.velocity());
  const NodeId node = graph.node_under(position, 0);
  if (node != no_node && !graph.nodes[node].has(Sample::brink) && can_stop(graph, node, now)) {
    return wish;
  }
  const Motor motor = character.view().motor();
  const double braking = graph.repertoire.braking * grip_of(character);
  CharacterProbe probe{character, world};
  const auto is_safe = [&](Vec3 tried) {
    const Vec3 next = now + limited(tried - now, braking * dt);
    const Vec3 to_stop =
        next * (2 * dt + length(next) / (2 * braking)) + normalized(tried) * (graph.cell() / 20);
    const MoveResult end = motor.move(probe, {position, to_stop, character.state().foothold});
    const NameSet zones = zones_around(probe, character.hull(), end.position);
    return (end.ground.grounded || zones.contains("water")) && !is_hazard(zones);
  };
  if (is_safe(wish)) {
    return wish;
  }
  for (const double degrees : {35, -35, 70, -70}) {
    if (const Vec3 tried = rotate(rotation_about({0, 1, 0}, degrees), wish); is_safe(tried)) {
      return tried;
    }
  }
  return {};
}

}  // namespace surefoot::detail::nav
