#include "character/gravity_zones.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "character/kinematics.hpp"
#include "collision/near_set.hpp"

namespace surefoot::detail {
namespace {

/// Two up directions this close differ only by rounding. The value is the squared distance between unit
/// vectors.
constexpr double same_up = 1e-24;
/// For a turn of up to about 5 degrees, the hull pivots on its feet, so that walking round a planet adds no
/// travel. For a larger turn it pivots on its centre, so that a flip does not swing it into the floor.
constexpr double cos_small_turn = 0.996;

/// About 25 degrees. A run round a small planet turns this much in a long tick, and keeps its ground.
constexpr double cos_large_turn = 0.9;

std::optional<UpTurn> turn_to(const CharacterState& state, Vec3 new_up, double cos_on_feet = cos_small_turn) {
  const Vec3 old_up = up_of(state);
  if (length_squared(new_up - old_up) < same_up) {
    return std::nullopt;
  }
  const Quat rotation = rotation_between(old_up, new_up);
  const bool on_centre = dot(new_up, old_up) < cos_on_feet && state.has(CharacterState::sensed);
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

bool stays_inside(const CharacterState& state, const UpTurn& turn, const GeometrySource& world) {
  Probe probe{world, turn.feet, turn.frame};
  face(probe, state);
  Collider found;
  return probe.set().triggers(volume_of(state.hull(), probe.set().start_at(turn.feet)), {&found, 1},
                              {.triggers = true, .only = turn.zone}) > 0;
}

/// A quaternion's w is the cosine of half its angle.
bool is_large(const UpTurn& turn) { return 2 * turn.rotation.w * turn.rotation.w - 1 < cos_large_turn; }

}  // namespace

UpTurn about_the_centre(const CharacterState& state, UpTurn turn) {
  const Vec3 old_up = up_of(state);
  const Vec3 new_up = rotate(turn.frame, {0, 1, 0});
  if (dot(new_up, old_up) < cos_small_turn) {
    turn.feet = state.position + (old_up - new_up) * (state.hull_height / 2);
    turn.pivots_on_centre = true;
  }
  return turn;
}

bool must_wait(const CharacterState& state, const UpTurn& turn) {
  const bool walks_round_a_planet = turn.planet && state.foothold.grounded;
  // The search for room could take a crushed hull out on the far side of its crusher.
  return (state.has(CharacterState::crushed) && state.has(CharacterState::sensed)) ||
         (state.has(CharacterState::turn_wait) && is_large(turn) && !walks_round_a_planet);
}

void start_turn_wait(CharacterState& state, const UpTurn& turn) {
  if (is_large(turn)) {
    state.mark(CharacterState::turn_wait, true);
  }
}

void count_down_turn_wait(CharacterState& state, double dt) {
  constexpr std::uint16_t one = CharacterState::turn_wait / 3;
  if (std::floor(state.time * 10) != std::floor((state.time - dt) * 10)) {
    state.flags -= one;
  }
}

bool would_turn_back(const Context& context, const GeometrySource& world, UpTurn turn, Vec3 feet) {
  if (turn.zone == no_collider || !turn.pivots_on_centre) {
    return false;
  }
  if (std::exchange(turn.feet, feet) != feet && !stays_inside(context.state(), turn, world)) {
    return true;
  }
  const Vec3 next_up = turn.planet ? feet - *turn.planet : Vec3{};
  return dot(next_up, context.up()) > dot(next_up, rotate(turn.frame, {0, 1, 0}));
}

/// Whether a hull that has just left a zone keeps that zone's up.
static bool keeps_zone_at_its_edge(const Context& context, Vec3 outer_up) {
  const auto touches_its_zone = [&](const Hull& hull, Vec3 shift) {
    const auto near = context.probe().zone(gravity_zone, hull, context.position() - shift);
    return near && dot(up_in(*near, context), context.up()) >= cos_small_turn;
  };
  const Hull hull = context.hull();
  const double agreement = dot(outer_up, context.up());
  // Where the zone pulls the hull out and the gravity outside would pull it straight back, the zone reaches a
  // radius further. Without that, a hull at the edge would flip on every tick.
  if (agreement < 0 && touches_its_zone(hull, outer_up * hull.radius)) {
    return true;
  }
  // This margin is hysteresis: a current, or anything else that moves the hull at the zone's edge, must move
  // it this far to turn it back.
  const double margin = hull.radius / 4;
  return agreement < cos_small_turn &&
         touches_its_zone({hull.shape, hull.radius + margin, hull.height + 2 * margin,
                           is_long(hull) ? hull.length + 2 * margin : 0},
                          context.up() * margin);
}

std::optional<UpTurn> wanted_turn(const Context& context, const GeometrySource& world) {
  const CharacterState& state = context.state();
  const Hull hull = context.hull();
  if (!state.has(CharacterState::sensed) || context.in_zone(gravity_zone)) {
    NearSet& set = context.probe().set();
    // The zones with the lowest ids win, so only a few need to be tried.
    constexpr std::size_t max_zones = 4;
    std::array<Collider, max_zones> zones;
    const std::size_t count = set.triggers(volume_of(hull, set.start_at(state.position)), zones,
                                           {.triggers = true, .zone = gravity_zone});
    for (const Collider& zone : std::span{zones}.first(count)) {
      const bool is_planet = zone.zone.vector == Vec3{};
      std::optional<UpTurn> turn =
          turn_to(state, up_in(zone, context),
                  is_planet && state.foothold.grounded ? cos_large_turn : cos_small_turn);
      if (turn) {
        turn->zone = zone.id;
        turn->planet = is_planet ? std::optional{zone.pose.position} : std::nullopt;
      }
      // A turn that swung the hull out of the zone would be undone by the next tick, over and over.
      if (!turn || stays_inside(state, *turn, world)) {
        return turn;
      }
    }
  }
  const Vec3 outer_up = state.chosen_up != Vec3f{} ? normalized(state.chosen_up) : context.settings().up;
  return keeps_zone_at_its_edge(context, outer_up) ? std::nullopt : turn_to(state, outer_up);
}

}  // namespace surefoot::detail
