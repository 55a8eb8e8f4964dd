#include <optional>

#include "motor/ledge.hpp"
#include "motor/motion.hpp"
#include "motor/planes.hpp"

// A move through the air slides along what it meets until it lands.
namespace surefoot::detail {
namespace {

/// A longer slide on a curve glances off it (radii of the hull).
constexpr float longest_roll = 0.25F;

/// A plane whose normal rises by less than `least_ramp_rise` is not climbed.
Float3 slide(const MotorBody& body, Float3 wish, const Planes& planes, float least_ramp_rise) {
  if (planes.empty() || body.settings().ramp_launch) {
    return planes.slide(wish);
  }
  return slide_without_climbing(wish, planes, least_ramp_rise);
}

void deflect_velocities(const MotorBody& body, Motion& motion, const Planes& planes, float least_ramp_rise) {
  if (!planes.empty()) {
    motion.deflect([&](Float3 v) {
      const Float3 slid = slide(body, v, planes, least_ramp_rise);
      return body.settings().ramp_launch ? slid : at_height(slid, min(slid.y(), max(v.y(), 0)));
    });
  }
}

/// Reads the ground, and stands on it if it is walkable and the hull is not leaving it.
bool land(const MotorBody& body, Motion& motion, Float3 heading, float start_height) {
  if (!body.settings().detect_vertical_collisions) {
    return false;
  }
  motion.support =
      find_support(body, motion.feet, {body.probe_distance(), max(start_height - motion.feet.y(), 0)});
  if (!motion.support.walkable || motion.leaves(body, motion.support, heading)) {
    return false;
  }
  motion.stand_on(motion.support);
  motion.deflect([&](Float3 v) { return after_landing(body, v, motion.support.floor); });
  return true;
}

/// Whether a contact's normal tilts as the hull slides up or down on it.
bool rolls_on(const MotorBody& body, const LocalHit& hit) {
  return (hit.on_rounded || (!hit.flush() && !body.is_box())) && abs(hit.normal.y()) > tolerance::square;
}

/// Where a move first met a curve.
struct Curve {
  Float3 feet;
  Float3 normal;
};

/// A slide along a tangent leaves the curve, and the hull would go down it in hops that magnify rounding. So
/// it goes on toward `goal` until it touches again, and that contact takes the place of the one it slid on.
void follow(const MotorBody& body, Motion& motion, const Curve& curve, Float3 goal, Planes& planes) {
  const auto is_the_curve = [&](Float3 n) { return dot(n, curve.normal) > 1 - longest_roll * longest_roll; };
  if (length(motion.feet - curve.feet) > longest_roll * body.radius()) {
    return;
  }
  Planes walls;
  for (const Float3 normal : planes) {
    if (abs(normal.y()) <= tolerance::square) {
      walls.add(normal);
    } else if (!is_the_curve(normal)) {
      return;
    }
  }
  const Float3 rest = walls.slide(goal - motion.feet);
  const LocalHit hit = body.sweep(motion.feet, rest);
  if (hit && !is_the_curve(hit.normal)) {
    return;
  }
  // It goes into an edge's slop, so that the next move meets the edge at once, however short that move is.
  motion.feet += rest * (hit && rolls_on(body, hit) ? hit.order : hit.fraction);
  planes = walls;
  if (hit) {
    planes.add(hit.normal);
  }
}

/// Whether what the move met leaves no way down, though the sensor sees one. A lip that catches the hull by a
/// hair does that: it stops a push, but not a slide down past it.
bool is_held_by_its_push(const MotorBody& body, const Support& below, Float3 wish, const Planes& planes) {
  if (planes.size() < 2 || wish.y() >= 0 || length_squared(horizontal(wish)) == 0 || !below.found ||
      below.walkable || length_squared(below.slip) > 0) {
    return false;
  }
  const Float3 way = planes.slide(-up);
  return -way.y() <= body.steepest_gradient() * length(horizontal(way));
}

/// Lifts the hull on to a step that it has met in the air. While it rises, it must also be within a step of
/// the ground, or every jump would gain a step's height on its way up.
bool step_up_in_air(const MotorBody& body, Motion& motion, const LocalHit& hit, Float3 wish) {
  if (body.walkable(hit.normal) || dot(horizontal(wish), hit.normal) >= 0 ||
      (wish.y() > 0 && !body.walkable(body.sweep(motion.feet, vertical(-body.step_height()))))) {
    return false;
  }
  const std::optional<float> top = step_top(body, motion.feet, hit, motion.feet.y());
  const float lift = top ? *top + tolerance::step_margin - motion.feet.y() : 0;
  if (lift < tolerance::edge_slop || body.sweep(motion.feet, vertical(lift))) {
    return false;
  }
  motion.feet += vertical(lift);
  motion.result.stepped += lift;
  return true;
}

float glide(const MotorBody& body, Motion& motion, Float3 wish, bool may_step) {
  const float start_height = motion.feet.y();
  if (!body.settings().detect_vertical_collisions) [[unlikely]] {
    motion.feet += vertical(wish.y());
    wish = horizontal(wish);
  }
  const Float3 velocity = motion.velocity;
  const Float3 momentum = motion.momentum;
  const Float3 goal = motion.feet + wish;
  std::optional<Curve> curve;
  Planes planes;
  float least_ramp_rise = body.least_ground_rise();
  Float3 heading = wish;
  float left = 1;
  int slides = 0;
  for (;
       slides < max_slides && length_squared(heading * left) >= tolerance::least_move * tolerance::least_move;
       ++slides) {
    const LocalHit hit = body.sweep(motion.feet, heading * left);
    motion.feet = motion.feet + heading * left * hit.fraction;
    if (!hit) {
      break;
    }
    left *= 1 - hit.fraction;
    if (body.walkable(hit.normal) || (hit.normal.y() > tolerance::square && !hit.flush())) {
      deflect_velocities(body, motion, planes, least_ramp_rise);
      if (land(body, motion, heading, start_height)) {
        motion.touch(body, hit);
        return left;
      }
      // All the contacts turn them together in the end. One by one, their order would show.
      motion.velocity = velocity;
      motion.momentum = momentum;
      // What does not bear a falling hull, such as the corner under a point foot, is no ramp however gentle.
      if (wish.y() <= 0 && !motion.support.walkable && body.walkable(hit.normal)) {
        least_ramp_rise = 1;
      }
    }
    if (seldom(may_step) && step_up_in_air(body, motion, hit, wish)) {
      // The step takes the place of what was left of this move's rise or fall.
      wish = horizontal(wish);
      heading = slide(body, wish, planes, least_ramp_rise);
      continue;
    }
    if (!planes.add(hit.normal)) {
      break;
    }
    motion.touch(body, hit);
    if (!curve && rolls_on(body, hit)) {
      curve = Curve{motion.feet, hit.normal};
    }
    heading = slide(body, wish, planes, least_ramp_rise);
  }
  motion.result.limited = motion.result.limited || slides == max_slides;
  if (curve) [[unlikely]] {
    follow(body, motion, *curve, goal, planes);
  }
  deflect_velocities(body, motion, planes, least_ramp_rise);
  if (!land(body, motion, heading, start_height) && is_held_by_its_push(body, motion.support, wish, planes))
      [[unlikely]] {
    glide(body, motion, vertical(wish.y() * left), false);
  }
  return 0;
}

bool is_faster_in_plan(Float3 v, Float3 than) {
  return length_squared(horizontal(v)) > length_squared(horizontal(than)) * (1 + tolerance::parallel);
}

}  // namespace

float fly(const MotorBody& body, Motion& motion, Float3 wish) {
  const Float3 feet = motion.feet;
  const Float3 velocity = motion.velocity;
  const Float3 momentum = motion.momentum;
  const double stepped = motion.result.stepped;
  const std::uint8_t contacts = motion.result.contact_count;
  const float left = glide(body, motion, wish, body.settings().air_step);
  if (seldom(motion.result.stepped != stepped) && !motion.grounded && wish.y() <= 0) {
    // The step led to nowhere to stand. Taking it on every tick would keep the hull from falling.
    motion.feet = feet;
    motion.velocity = velocity;
    motion.momentum = momentum;
    motion.result.stepped = stepped;
    motion.result.contact_count = contacts;
    return glide(body, motion, wish, false);
  }
  if (!motion.grounded || wish.y() <= 0 || body.settings().ramp_launch ||
      !(is_faster_in_plan(motion.feet - feet, wish) || is_faster_in_plan(motion.velocity, velocity))) {
    return left;
  }
  // A jump with no room was turned aside by something slanted overhead, and would be a shove along the floor.
  motion.grounded = false;
  motion.feet = feet;
  motion.velocity = horizontal(velocity);
  motion.momentum = horizontal(momentum);
  return glide(body, motion, horizontal(wish), false);
}

}  // namespace surefoot::detail
