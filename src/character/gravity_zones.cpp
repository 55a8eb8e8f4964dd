#include "character/gravity_zones.hpp"

#include <array>

#include "character/kinematics.hpp"
#include "collision/near_set.hpp"

namespace surefoot::detail {
namespace {

/// Two ups this close are the same, to rounding (squared distance between unit vectors).
constexpr double same_up = 1e-24;
/// Up to this turn, about 5 degrees, the hull pivots on its feet, so that walking round a planet adds no
/// travel. Beyond it, it pivots on its centre, so that a flip does not swing it into the floor.
constexpr double cos_small_turn = 0.996;

std::optional<UpTurn> turn_to(const CharacterState& state, Vec3 new_up) {
  const Vec3 old_up = up_of(state);
  if (length_squared(new_up - old_up) < same_up) {
    return std::nullopt;
  }
  const Quat rotation = rotation_between(old_up, new_up);
  const bool on_centre = dot(new_up, old_up) < cos_small_turn && state.has(CharacterState::sensed);
  return UpTurn{rotation, normalized(rotation * state.frame),
                on_centre ? state.position + (old_up - new_up) * (state.hull_height / 2) : state.position,
                on_centre};
}

Vec3 up_in(const Collider& zone, const Context& context) {
  // A character that was put somewhere between ticks has not yet been carried along with the zone.
  const bool is_behind = zone.moved && context.dt() > 0 && !context.state().has(CharacterState::sensed);
  const Vec3 centre = is_behind ? zone.previous_pose.position : zone.pose.position;
  const Vec3 given = zone.zone.vector;
  const Vec3 zone_up = normalized(given != Vec3{} ? given : context.position() - centre);
  return zone_up != Vec3{} ? zone_up : context.up();
}

bool stays_inside(const Collider& zone, const Hull& hull, const UpTurn& turn, const GeometrySource& world) {
  Probe probe{world, turn.feet, turn.frame};
  Collider found;
  return probe.set().triggers(volume_of(hull, probe.set().start_at(turn.feet)), {&found, 1},
                              {.triggers = true, .only = zone.id}) > 0;
}

}  // namespace

std::optional<UpTurn> wanted_turn(const Context& context, const GeometrySource& world) {
  const CharacterState& state = context.state();
  const Hull hull = context.hull();
  if (!state.has(CharacterState::sensed) || context.in_zone(gravity_zone)) {
    NearSet& set = context.probe().set();
    std::array<Collider, max_triggers> zones;
    const std::size_t count = set.triggers(volume_of(hull, set.start_at(state.position)), zones,
                                           {.triggers = true, .zone = gravity_zone});
    for (const Collider& zone : std::span{zones}.first(count)) {
      // A turn that swung the hull out of the zone would be undone by the next tick, over and over.
      const std::optional<UpTurn> turn = turn_to(state, up_in(zone, context));
      if (!turn || stays_inside(zone, hull, *turn, world)) {
        return turn;
      }
    }
  }
  const Vec3 outer_up = state.chosen_up != Vec3f{} ? normalized(state.chosen_up) : context.settings().up;
  // Where the zone pulls the hull out and the gravity outside would pull it straight back, the zone reaches a
  // radius further. Without that, a hull at the edge would flip on every tick.
  if (dot(outer_up, context.up()) < 0) {
    const auto near = context.probe().zone(gravity_zone, hull, state.position - outer_up * hull.radius);
    if (near && dot(up_in(*near, context), context.up()) >= cos_small_turn) {
      return std::nullopt;
    }
  }
  return turn_to(state, outer_up);
}

}  // namespace surefoot::detail
