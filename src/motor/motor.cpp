#include "surefoot/motor.hpp"

#include "math/bounds.hpp"
#include "motor/carrier.hpp"
#include "motor/motion.hpp"
#include "motor/recover.hpp"
#include "motor/squeeze.hpp"

namespace surefoot {
namespace detail {
namespace {

/// A move is taken in stretches of at most this length in the air, and a hull's radius on the ground (m).
constexpr float max_flight = 4;
constexpr float least_stride = 0.1F;
constexpr int max_stretches = 2048;
/// Point footing eases the hull off a corner by one and a half radii in 0.2 s (radii a second).
constexpr float slip_rate = 1.5F / 0.2F;
/// The length of a tick when none is given (s).
constexpr float usual_tick = 1.0F / 60;
/// No input is taken to be larger than this, so that its square is a finite float.
constexpr double max_magnitude = 1e15;

/// NaN fails the comparison.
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

/// Fills in a fresh report.
SUREFOOT_INLINE void report(const NearSet& set, const Support& support, Float3 feet, bool grounded,
                            Ground& ground) {
  if (!support.found) {
    return;
  }
  ground.normal = set.compact_direction(support.normal);
  ground.tangent_normal = set.compact_direction(support.floor);
  ground.offset = set.compact_direction(support.point - feet);
  ground.slip = set.compact_direction(support.slip);
  ground.collider = support.piece.owner.id;
  ground.walkable = support.walkable;
  ground.grounded = grounded;
  ground.found = true;
  ground.wedged = support.wedged;
  ground.distance = max(support.drop, 0);
  ground.point = set.to_world(support.point);
  ground.surface = surface_of(support.piece);
  ground.friction = support.piece.owner.friction;
}

/// Takes up the ground where the last move left it, or looks for it.
SUREFOOT_INLINE void find_start(const MotorBody& body, Motion& motion, const MoveRequest& request,
                                Float3 wish) {
  if (!body.settings().detect_vertical_collisions || (request.foothold && !request.foothold->grounded)) {
    return;
  }
  if (request.foothold && !motion.result.recovered) [[likely]] {
    motion.support.floor = body.set().direction_to_local(request.foothold->tangent_normal);
    motion.support.point = motion.feet + body.set().direction_to_local(request.foothold->offset);
    // Up may have turned since.
    motion.grounded = motion.support.floor.y() >= body.least_ground_rise() / 2 &&
                      length_squared(motion.support.point) < max_magnitude;
    return;
  }
  const Support support = find_support(body, motion.feet, {body.probe_distance(), 0, true});
  if (support.walkable && (request.foothold || !motion.leaves(body, support, wish))) {
    motion.stand_on(support);
  }
}

/// The next stretch of what is left of the move.
Float3 next_stretch(const MotorBody& body, const Motion& motion, Float3 rest, bool& is_last) {
  const float limit = motion.grounded ? max(body.radius(), least_stride) : max_flight;
  is_last = length_squared(rest) <= limit * limit;
  return usually(is_last) ? rest : rest * (limit / length(rest));
}

/// On a corner or a steep face, the sensor will also look for a step below.
SUREFOOT_INLINE void expect_stretch(const MotorBody& body, Float3 feet, Float3 move, bool rough = false) {
  Box box = body.at(feet).swept_bounds(move, tolerance::margin + tolerance::edge_outset);
  box.min += vertical(-body.probe_distance() - (seldom(rough) ? body.step_height() + body.radius() : 0));
  body.set().expect(box);
}

SUREFOOT_INLINE bool is_slipping(const MoveRequest& request) {
  return request.foothold && !request.foothold->walkable && request.foothold->slip != Vec3f{};
}

/// The displacement, and whatever more it takes to ease the hull off what cannot bear it.
Float3 wish_of(const MotorBody& body, const MoveRequest& request, Float3 wish) {
  if (!is_slipping(request)) [[likely]] {
    return wish;
  }
  const Float3 outward = normalized(body.set().direction_to_local(request.foothold->slip));
  const float dt = request.dt > 0 ? min(static_cast<float>(request.dt), 1) : usual_tick;
  return wish + outward * max(slip_rate * body.radius() * dt - dot(wish, outward), 0);
}

/// A box slips off at the floor's full height. A short tick's fall from there is so small that a push would
/// take it back on, so it goes down past the lip at once.
void drop_past_lip(const MotorBody& body, Motion& motion) {
  const Float3 way = vertical(-2 * tolerance::overlap);
  const Float3 drop = way * body.sweep(motion.feet, way).fraction;
  motion.feet += drop;
  motion.result.position += body.set().direction_to_world(drop);
}

/// Whether the hull touched something that was not a plain floor.
bool is_rough(const MotorBody& body, const Foothold& foothold) {
  if (!foothold.walkable || body.is_box()) {
    return foothold.found && !foothold.walkable;
  }
  const Float3 centre = body.set().direction_to_local(foothold.offset) +
                        body.set().direction_to_local(foothold.tangent_normal) * body.radius();
  return length_squared(horizontal(centre)) > tolerance::resting * tolerance::resting;
}

/// The first stretch, as nearly as it can be told before anything is fetched.
Float3 likely_stretch(const MotorBody& body, const MoveRequest& request, Float3 wish) {
  Float3 move =
      usually(length_squared(wish) <= max_flight * max_flight) ? wish : normalized(wish) * max_flight;
  if (request.foothold && request.foothold->grounded) {
    const Float3 floor = body.set().direction_to_local(request.foothold->tangent_normal);
    move = at_height(move, body.walkable(floor) ? rise_along(floor, move) : 0);
  }
  return move;
}

/// Returns where the feet end, in the world.
SUREFOOT_INLINE Vec3 travel(const MotorBody& body, Motion& motion, Vec3 anchor, Float3 anchor_feet,
                            Float3 wish) {
  NearSet& set = body.set();
  Float3 rest = motion.grounded ? horizontal(wish) : wish;
  for (int stretch = 0;; ++stretch) {
    const bool was_grounded = motion.grounded;
    const Float3 before = motion.feet;
    const Float3 floor = motion.support.floor;
    bool is_last = false;
    const Float3 part = next_stretch(body, motion, rest, is_last);
    if (stretch > 0) [[unlikely]] {
      expect_stretch(body, motion.feet, part);
    }
    const float left = was_grounded ? walk(body, motion, part) : fly(body, motion, part);
    const bool blocked = left == 0 && motion.feet == before;
    if ((is_last && left == 0) || blocked) [[likely]] {
      break;
    }
    if (stretch + 1 == max_stretches) {
      motion.result.limited = true;
      break;
    }
    rest = is_last ? part * left : rest - part * (1 - left);
    if (motion.grounded && !was_grounded) {
      rest = horizontal(after_landing(body, rest, motion.support.floor));
    } else if (was_grounded && !motion.grounded && body.settings().ramp_launch) {
      rest = at_height(rest, rise_along(floor, rest));
    }
    if (length_squared(motion.feet - anchor_feet) > max_flight * max_flight) {
      anchor += set.direction_to_world(motion.feet - anchor_feet);
      anchor_feet = set.start_at(anchor);
      motion.support.point = motion.support.point - motion.feet + anchor_feet;
      motion.feet = anchor_feet;
    }
  }
  return anchor + set.direction_to_world(motion.feet - anchor_feet);
}

SUREFOOT_INLINE void move_free_hull(const MotorBody& body, Motion& motion, const MoveRequest& request,
                                    Float3 start, Float3 wish) {
  find_start(body, motion, request, wish);
  motion.result.position = travel(body, motion, request.position, start, wish);
  if (seldom(is_slipping(request)) && body.is_box() && !motion.support.found && wish.y() < 0) {
    drop_past_lip(body, motion);
  }
}

bool starts_inside(const MotorBody& body, Float3 feet) {
  return usually(body.settings().detect_horizontal_collisions &&
                 body.settings().detect_vertical_collisions) &&
         body.set().overlap(body.at(feet));
}

/// A crushed hull collides with everything but its crushers, and may only move along those.
void move_crushed_hull(const MotorBody& body, Motion& motion, const MoveRequest& request, Squeeze& squeeze,
                       Float3 wish) {
  const Float3 start = motion.feet;
  const bool grounded = request.foothold && request.foothold->grounded;
  squeeze.find_limits(grounded);
  motion.deflect([&](Float3 v) { return squeeze.clip(v); });
  // The work stays within one local origin, so that both ends can be compared.
  wish = squeeze.clip(wish);
  wish = length(wish) > max_flight / 2 ? normalized(wish) * (max_flight / 2) : wish;
  for (const Float3 attempt : {wish, Float3{}}) {
    body.set().ask({.without = squeeze.crushers()});
    move_free_hull(body, motion, request, start, attempt);
    if (squeeze.allows(motion.result.position)) {
      return;
    }
    motion.feet = body.set().start_at(request.position);
    motion.support = {};
    motion.grounded = false;
    motion.result.position = request.position;
    motion.result.stepped = 0;
    motion.deflect([](Float3 /*v*/) { return Float3{}; });
  }
}

/// Frees a hull that starts inside a solid. If there is no way out, it moves in a way that makes nothing
/// worse, and the result is false when that is all of the move.
bool free_the_hull(MotorBody& body, Motion& motion, const MoveRequest& request, Float3 wish) {
  MoveResult& result = motion.result;
  const Recovery recovery = recover(body, motion.feet, request.was_stuck || request.crushed);
  // A ceiling that moves with the floor, as on a ship, is only a ceiling.
  const bool is_pressed =
      recovery.mover != no_collider && (recovery.stuck || request.was_stuck) &&
      !moves_with_frame(body, recovery.mover, motion.feet, request.frame_velocity, request.dt);
  if (request.crushed || is_pressed) {
    Squeeze squeeze{body, request.position};
    if (recovery.stuck || squeeze.leads_to_far_side(recovery.feet - motion.feet)) {
      result.stuck = true;
      move_crushed_hull(body, motion, request, squeeze, wish);
      body.set().ask({});
      return false;
    }
  }
  result.stuck = recovery.stuck;
  result.recovered = !recovery.stuck;
  motion.feet = recovery.feet;
  if (!recovery.stuck || shorten_to_fit(body, motion.feet, request.was_stuck)) {
    return true;
  }
  motion.deflect([](Float3 /*v*/) { return Float3{}; });
  return false;
}

/// Applies a change made in floats to the caller's doubles, so that what was not changed keeps its bits.
SUREFOOT_INLINE void apply_change(const NearSet& set, Float3 now, Vec3& given) {
  const auto merge = [now](Vec3 exact) {
    const auto part = [](double was, float is) { return static_cast<float>(was) == is ? was : is; };
    return Vec3{part(exact.x, now.x()), part(exact.y, now.y()), part(exact.z, now.z())};
  };
  given =
      usually(set.upright()) ? merge(given) : rotate(set.frame(), merge(rotate(inverse(set.frame()), given)));
}

}  // namespace
}  // namespace detail

double slope_degrees(Vec3 normal, Vec3 up) {
  return atan2_degrees(length(cross(normal, up)), dot(normal, up));
}

MoveResult Motor::move(Probe& probe, const MoveRequest& request) const {
  using namespace detail;
  MoveResult result{.position = request.position, .velocity = request.velocity, .momentum = request.momentum};
  NearSet& set = probe.set();
  const Float3 displacement = set.direction_to_local(request.displacement);
  const Float3 velocity = set.direction_to_local(request.velocity);
  const Float3 momentum = set.direction_to_local(request.momentum);
  if (!is_usable(*this) || !is_usable(request.position, abs(displacement) + abs(velocity) + abs(momentum)))
      [[unlikely]] {
    result.refused = true;
    return result;
  }
  MotorBody body{set, *this};
  const Float3 start = set.start_at(request.position);
  const Float3 wish = wish_of(body, request, displacement);
  detail::Motion motion{start, velocity, momentum, result};
  motion.judge_by_displacement = seldom(request.dt == 0) && request.velocity == Vec3{};
  motion.dt = request.dt;
  motion.frame_velocity = &request.frame_velocity;
  expect_stretch(body, start, likely_stretch(body, request, wish),
                 usually(request.foothold.has_value()) && is_rough(body, *request.foothold));

  if (!seldom(starts_inside(body, start)) || free_the_hull(body, motion, request, wish)) {
    move_free_hull(body, motion, request, start, wish);
  }
  if (motion.deflected) {
    apply_change(set, motion.velocity, result.velocity);
    apply_change(set, motion.momentum, result.momentum);
  }
  report(set, motion.support, motion.feet, motion.grounded, result.ground);
  return result;
}

MoveResult Motor::move(const GeometrySource& world, Vec3 position, Vec3 displacement) const {
  Probe probe{world, position};
  return move(probe, {.position = position, .displacement = displacement});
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
  const detail::Motion motion{set.start_at(position), set.direction_to_local(velocity), {}, result};
  const Support support = find_support(body, motion.feet, {body.probe_distance()});
  report(set, support, motion.feet, support.walkable && !motion.leaves(body, support, {}), result.ground);
  return result.ground;
}

}  // namespace surefoot
