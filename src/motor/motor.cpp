#include "surefoot/motor.hpp"

#include "math/bounds.hpp"
#include "motor/depenetrate.hpp"
#include "motor/fast_paths/move.hpp"
#include "motor/hull_rules.hpp"
#include "motor/long_body/move.hpp"
#include "motor/move_state.hpp"
#include "motor/mover.hpp"
#include "motor/report.hpp"
#include "motor/slide.hpp"
#include "motor/squeeze.hpp"

namespace surefoot {
namespace detail {
namespace {

/// Point footing eases the hull off a corner by one and a half radii in 0.2 s (radii a second).
constexpr float slip_rate = 1.5F / 0.2F;
/// On rough ground, the sensor's queries reach about this far beyond the hull (m).
constexpr float rough_margin = 0.11F;
/// The length of a tick when none is given (s).
constexpr float default_dt = 1.0F / 60;
/// No input is taken to be larger than this, so that its square is a finite float.
constexpr double max_magnitude = 1e15;

/// Whether all the numbers are finite and small enough. NaN fails the comparison.
bool is_usable(const Vec3& position, Float3 magnitudes) {
  const double far = std::fabs(position.x) + std::fabs(position.y) + std::fabs(position.z);
  return far + dot(magnitudes, uniform(1)) < max_magnitude;
}

SUREFOOT_INLINE bool is_usable(const Motor& motor) {
  const MotorSettings& settings = motor.settings;
  const auto in_range = [](double value) { return value >= 0 && value <= tolerance::local_range; };
  return is_valid(motor.hull) && settings.slope_limit >= 0 && in_range(settings.step_height) &&
         in_range(settings.min_tread) && settings.snap_distance >= 0 && motor.ground.probe_distance > 0 &&
         in_range(motor.ground.probe_distance) && motor.ground.leave_speed >= 0;
}

/// Starts from the last move's ground, or looks for ground if there is none to trust.
SUREFOOT_INLINE void find_start(const MotorBody& body, MoveState& state, Float3 wish) {
  const MoveRequest& request = state.request;
  if (!body.settings().detect_vertical_collisions || (request.foothold && !request.foothold->grounded)) {
    return;
  }
  if (request.foothold && !state.result.recovered) [[likely]] {
    state.support.floor = body.set().direction_to_local(request.foothold->tangent_normal);
    state.support.point = state.feet + body.set().direction_to_local(request.foothold->offset);
    // Up may have turned since the last move, so a floor that is now nearly a wall is dropped.
    state.grounded = state.support.floor.y() >= body.min_walkable_y() / 2 &&
                     length_squared(state.support.point) < max_magnitude;
    return;
  }
  const Support support = find_support(body, state.feet, {body.probe_distance(), 0, true});
  if (support.walkable && (request.foothold || !state.leaves(body, support, wish))) {
    state.stand_on(support);
  }
}

/// The next substep of what is left of the move.
SUREFOOT_INLINE Float3 next_substep(const MotorBody& body, const MoveState& state, Float3 rest,
                                    bool& is_last) {
  const float limit = state.grounded ? max(body.radius(), min_ground_substep) : max_air_substep;
  is_last = length_squared(rest) <= limit * limit;
  return likely(is_last) ? rest : rest * (limit / length(rest));
}

/// Tells the near set what a substep will query, so that one fetch serves it. On rough ground, which is a
/// corner or a steep face, the sensor also looks for a step below.
SUREFOOT_INLINE void expect_substep(const MotorBody& body, Float3 feet, Float3 move, bool rough = false) {
  Region region = body.at(feet).swept_region(
      move, tolerance::margin + (unlikely(rough) ? rough_margin : tolerance::edge_outset));
  // A slide stays in the circle whose diameter is the move. Ground that slopes by less than one in four may
  // be dense, and seldom turns a move aside, so it gets no more.
  const bool may_slide = likely(move.y() == 0) || rough || 16 * move.y() * move.y() > length_squared(move);
  // With a little more in the core, rounding does not take a query out of it.
  region.core = grown(
      region.core, abs(Float3{move.z(), 0, move.x()}) * (may_slide ? 0.5F : 0) + uniform(tolerance::touch));
  region.core.min +=
      vertical(-body.probe_distance() - (unlikely(rough) ? body.step_height() + body.radius() : 0));
  // A flat foot looks for floor under the whole width of the hull.
  body.set().expect(unlikely(body.sensor().footing == Footing::flat) ? Region{region.bounds(), 0} : region);
}

/// The displacement, and whatever more it takes to ease the hull off what does not support it.
Float3 wish_of(const MotorBody& body, const MoveRequest& request, Float3 wish) {
  if (unlikely(!request.foothold) || likely(request.foothold->walkable) ||
      likely(request.foothold->slip == Vec3f{})) {
    return wish;
  }
  const Float3 outward = normalized(body.set().direction_to_local(request.foothold->slip));
  const float dt = request.dt > 0 ? min(static_cast<float>(request.dt), 1) : default_dt;
  return wish + outward * max(slip_rate * body.radius() * dt - dot(wish, outward), 0);
}

/// Whether the last move ended on a corner or a steep face.
bool is_rough(const MotorBody& body, const Foothold& foothold) {
  // A round foot on a gentle corner needs to know nothing of what is below.
  const float min_offset = body.sensor().footing == Footing::round ? body.radius() / 3 : tolerance::resting;
  const Float3 offset = body.set().direction_to_local(foothold.offset);
  const Float3 floor = body.set().direction_to_local(foothold.tangent_normal);
  return foothold.walkable ? rests_on_an_edge(body, offset, floor, min_offset) : foothold.found;
}

/// An estimate of the first substep, made before any geometry is fetched.
Float3 estimate_substep(const MotorBody& body, const MoveRequest& request, Float3 wish) {
  Float3 move = likely(length_squared(wish) <= max_air_substep * max_air_substep)
                    ? wish
                    : normalized(wish) * max_air_substep;
  if (request.foothold && request.foothold->grounded) {
    const Float3 floor = body.set().direction_to_local(request.foothold->tangent_normal);
    move = at_height(move, body.walkable(floor) ? rise_along(floor, move) : 0);
  }
  return move;
}

/// Makes one substep, and returns the share of it that is still to be done. A step up is kept only if the
/// hull then finds support, or it could climb a ledge that it cannot stand on. The hull may have come down on
/// a low wall beside a stair, so the next try keeps along that wall. The last try takes no steps.
SUREFOOT_INLINE float take_substep(const MotorBody& body, MoveState& state, Float3 wish) {
  const Float3 feet = state.feet;
  const std::uint8_t contacts = state.result.contact_count;
  Float3 wall{};
  for (bool may_step = true;; may_step = length_squared(wall) > 0) {
    const SubstepResult done = state.grounded ? ground_move(body, state, wish, may_step, wall)
                                              : air_move(body, state, wish, may_step);
    if (!done.failed_on) [[likely]] {
      return done.left;
    }
    SUREFOOT_ASSERT(may_step);
    wall = length_squared(wall) > 0 ? Float3{} : normalized(horizontal(*done.failed_on));
    state.feet = feet;
    state.result.contact_count = contacts;
  }
}

/// Makes the move in substeps. `anchor_feet` is the request's position in local space.
SUREFOOT_INLINE void travel(const MotorBody& body, MoveState& state, Float3 anchor_feet, Float3 wish) {
  find_start(body, state, wish);
  NearSet& set = body.set();
  Vec3 anchor = state.request.position;
  Float3 rest = state.grounded ? horizontal(wish) : wish;
  for (int substep = 0;; ++substep) {
    const bool was_grounded = state.grounded;
    const Float3 before = state.feet;
    const Float3 floor = state.support.floor;
    bool is_last = false;
    const Float3 part = next_substep(body, state, rest, is_last);
    if (substep > 0) [[unlikely]] {
      expect_substep(body, state.feet, part);
    }
    const float left = take_substep(body, state, part);
    if (left == 0 && (is_last || state.feet == before)) [[likely]] {
      break;
    }
    if (substep + 1 == max_substeps) {
      state.result.limited = true;
      break;
    }
    rest = is_last ? part * left : rest - part * (1 - left);
    if (state.grounded && !was_grounded) {
      rest = horizontal(after_landing(body, rest, state.support.floor));
    } else if (was_grounded && !state.grounded && body.settings().ramp_launch) {
      rest = at_height(rest, rise_along(floor, rest));
    }
    if (length_squared(state.feet - anchor_feet) > max_air_substep * max_air_substep) {
      anchor += set.direction_to_world(state.feet - anchor_feet);
      anchor_feet = set.start_at(anchor);
      state.support.point = state.support.point - state.feet + anchor_feet;
      state.feet = anchor_feet;
    }
  }
  state.result.position = set.moved(anchor, state.feet - anchor_feet);
}

/// A crushed hull collides with everything but its crushers, and may only move along those.
void move_crushed_hull(const MotorBody& body, MoveState& state, Squeeze& squeeze, Float3 wish) {
  const MoveRequest& request = state.request;
  const Float3 start = state.feet;
  const bool grounded = request.foothold && request.foothold->grounded;
  squeeze.find_limits(grounded);
  state.deflect([&](Float3 v) { return squeeze.clip(v); });
  // The work stays within one local origin, so that both ends can be compared.
  wish = squeeze.clip(wish);
  wish = length(wish) > max_air_substep / 2 ? normalized(wish) * (max_air_substep / 2) : wish;
  for (const Float3 attempt : {wish, Float3{}}) {
    body.set().ask({.without = squeeze.crushers()});
    travel(body, state, start, attempt);
    if (squeeze.allows(state.result.position)) {
      return;
    }
    state.feet = body.set().start_at(request.position);
    state.support = {};
    state.grounded = false;
    state.result.position = request.position;
    state.result.stepped = 0;
    state.deflect([](Float3 /*v*/) { return Float3{}; });
  }
}

/// Depenetrates a hull that starts inside a solid, and returns whether the ordinary move should follow. A
/// crushed hull makes its whole move here, and a hull that fits nowhere does not move.
bool free_the_hull(MotorBody& body, MoveState& state, const MoveRequest& request, Float3 wish) {
  MoveResult& result = state.result;
  const WayOut way = request.crushed ? WayOut::near : (request.was_stuck ? WayOut::under_roof : WayOut::any);
  const Depenetration freed = depenetrate(body, state.feet, way);
  if (freed.stuck && freed.depth < tolerance::resting && !request.crushed) {
    return true;  // The whole hull still collides with all that it touches. A shortened one would go deeper.
  }
  // A ceiling that moves with the floor, as on a ship, does not crush.
  const bool is_pressed =
      freed.mover != no_collider && (freed.stuck || request.was_stuck) &&
      !moves_with_frame(body, freed.mover, state.feet, request.frame_velocity, request.dt);
  if (request.crushed || is_pressed) {
    Squeeze squeeze{body, request.position};
    if (freed.stuck || squeeze.leads_to_far_side(freed.feet - state.feet)) {
      result.stuck = true;
      move_crushed_hull(body, state, squeeze, wish);
      body.set().ask({});
      return false;
    }
  }
  result.stuck = freed.stuck;
  result.recovered = !freed.stuck;
  state.feet = freed.feet;
  if (!freed.stuck || shorten_to_fit(body, state.feet, way)) {
    return true;
  }
  state.deflect([](Float3 /*v*/) { return Float3{}; });
  return false;
}

}  // namespace
}  // namespace detail

void detail::move_rigid(const Motor& motor, Probe& probe, const MoveRequest& request, MoveResult& result) {
  NearSet& set = probe.set();
  const Float3 displacement = set.direction_to_local(request.displacement);
  const Float3 velocity = set.direction_to_local(request.velocity);
  const Float3 momentum = set.direction_to_local(request.momentum);
  if (!is_usable(motor) || !is_usable(request.position, abs(displacement) + abs(velocity) + abs(momentum)))
      [[unlikely]] {
    result.refused = true;
    return;
  }
  MotorBody body{set, motor};
  const Float3 start = set.start_at(request.position);
  const Float3 wish = wish_of(body, request, displacement);
  const bool walks_level = likely(is_level_walk(body, request, wish, abs(velocity) + abs(momentum)));
  expect_substep(body, start, walks_level ? horizontal(wish) : estimate_substep(body, request, wish),
                 !walks_level && likely(request.foothold.has_value()) && is_rough(body, *request.foothold));
  if (walks_level ? walk_plainly(body, request, start, horizontal(wish), result)
                  : fly_plainly(body, request, start, wish, result)) {
    return;
  }
  MoveState state{request, start, velocity, momentum, result};
  const bool starts_inside = likely(collides_fully(motor.settings)) && set.overlap(body.at(start));
  if (!unlikely(starts_inside) || free_the_hull(body, state, request, wish)) {
    travel(body, state, start, wish);
  }
  SUREFOOT_ASSERT(!state.grounded || state.support.walkable);
  if (state.deflected) {
    apply_change(set, state.velocity, result.velocity);
    apply_change(set, state.momentum, result.momentum);
  }
  report(set, state.support, state.feet, state.grounded, result.ground);
}

Ground Motor::sense(Probe& probe, Vec3 position, Vec3 velocity) const {
  using namespace detail;
  if (!is_usable(*this) || !is_usable(position, abs(to_float(velocity))) ||
      !settings.detect_vertical_collisions) {
    return {};
  }
  NearSet& set = probe.set();
  const MotorBody body{set, *this};
  MoveResult result;
  const MoveRequest request{.velocity = velocity};
  const MoveState state{request, set.start_at(position), set.direction_to_local(velocity), {}, result};
  const Support support = find_support(body, state.feet, {body.probe_distance()});
  report(set, support, state.feet, support.walkable && !state.leaves(body, support, {}), result.ground);
  return result.ground;
}

}  // namespace surefoot
