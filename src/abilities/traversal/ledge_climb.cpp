#include "abilities/traversal/ledge_climb.hpp"

#include <algorithm>

#include "surefoot/movement.hpp"

namespace surefoot::traversal {
namespace {

/// A float sum of ticks falls short of a normalized time by less than this.
constexpr double time_rounding = 1e-4;
/// The feet have reached a point of the route when they are this close to it. The route is rounded to
/// millimetres (m).
constexpr double near_enough = 0.0015;
/// A climb that is late, and moves less than this in a tick, is blocked (m).
constexpr double min_progress = 1e-5;
/// A climb is abandoned after this many times its expected length, which is its duration plus the time for
/// its route at full speed.
constexpr double timeout_factor = 3;
/// Keeps rounding from taking a step over the speed limit.
constexpr double speed_margin = 1 - 1e-5;
/// No clip moves the root further (m).
constexpr double max_clip_travel = 1000;

/// The nearest place to a clip's root at which the hull is outside the ledge. Clips cut the corner.
Vec3 outside_ledge(const Context& context, const WallFrame& wall, const Route& route, Vec3 root) {
  const Hull hull = context.hull();
  const bool rolls = hull.shape != HullShape::box && !has_length(hull);
  const double depth = -root.y;
  if (depth <= 0 || (root.z < 0 && depth <= hull.radius)) {
    // A box or a long body cannot roll over the edge, so it finishes its rise first.
    const Vec3 feet = wall.to_local(context.position());
    const bool waits = !rolls && feet.y < 0 && feet.z > 0;
    return {root.x, depth > 0 || waits ? std::max(root.y, route.crest()) : root.y,
            waits ? std::max(root.z, feet.z) : root.z};
  }
  const bool on_round_foot = rolls && depth < hull.radius;
  const double min_distance =
      on_round_foot ? std::sqrt(depth * (2 * hull.radius - depth)) : hull_reach(context, hull, wall.out);
  return {root.x, root.y, std::max(root.z, min_distance + near_enough)};
}

/// The next waypoint toward the landing, for a climb that should have arrived by now.
Vec3 next_waypoint(const Context& context, const WallFrame& wall, const Route& route) {
  const Vec3 feet = wall.to_local(context.position());
  const Vec3 landing = route.landing.metres();
  const Vec3 straight = wall.to_world(landing + Vec3{0, near_enough, 0}) - context.position();
  const bool above = std::abs(feet.x - landing.x) + std::abs(feet.z - landing.z) < near_enough;
  if (above || !context.probe().sweep(context.hull(), context.position(), straight)) {
    return landing;
  }
  const bool below = feet.y < route.crest() - near_enough && feet.z > 0;
  const Vec3 stop = below ? route.aligned.metres() : landing;
  return {stop.x, route.crest(), stop.z};
}

void keep_time(const Context& context, LedgeClimb& climb, const LedgeProfile& profile) {
  const Input& input = context.input();
  // In the tick that starts the climb, the host's values still describe the previous clip.
  const bool uses_host_values = climb.time > 0;
  if (uses_host_values && input.root_motion && profile.root_motion.host) {
    const Vec3 sum = climb.from_host + input.root_motion->translation;
    climb.from_host = narrow(toward({}, sum, max_clip_travel));
  }
  // A baked track keeps its own time, so that a server with no clips agrees with its clients.
  const bool follows =
      uses_host_values && input.clip_time && profile.root_motion.keys.empty() && !climb.reached(1);
  const double time = follows ? std::clamp(*input.clip_time, time_rounding, 1.0)
                              : climb.time + context.dt() / profile.duration;
  climb.time = static_cast<float>(time);
}

void turn(Context& context, const LedgeClimb& climb, const LedgeProfile& profile, double time_before) {
  const double turned = profile.clip_at(std::min<double>(climb.time, 1)).yaw;
  double step = turned - profile.clip_at(time_before).yaw;
  if (const auto& given = context.input().root_motion; given && profile.root_motion.host) {
    // With `movement.root_motion` the tick has turned the body already.
    step += context.movement().keys.root_motion ? 0 : given->yaw;
  }
  context.set_yaw(context.state().yaw + step);
  if (profile.orient) {
    ease_yaw(context, climb.grip.yaw + turned, profile.orient_smoothness);
  }
}

bool is_overdue(const LedgeClimb& climb, const LedgeProfile& profile, const ClimbPace& pace) {
  const Vec3 way = climb.route.landing.metres() - climb.route.aligned.metres();
  return climb.time * profile.duration >
         timeout_factor * (profile.duration + (length(way) + 1) / pace.max_speed);
}

}  // namespace

bool LedgeClimb::reached(double mark) const { return time >= mark - time_rounding; }

void advance(Context& context, Motion& motion, LedgeClimb& climb, const LedgeProfile& profile,
             const ClimbPace& pace) {
  const WallFrame wall{context, climb.grip};
  const Vec3 feet = context.position();
  const double aligned_at = std::min(pace.transition / profile.duration, profile.exit_time / 2);
  const double before = std::min<double>(climb.time, 1);
  const Vec3 misaligned =
      wall.to_local(feet) - profile.root_at(climb.route, before, climb.from_host, aligned_at);
  keep_time(context, climb, profile);
  turn(context, climb, profile, before);

  const double now = std::min<double>(climb.time, 1);
  const bool due = profile.lands() && climb.reached(profile.exit_time);
  Vec3 goal = due ? next_waypoint(context, wall, climb.route)
                  : profile.root_at(climb.route, now, climb.from_host, aligned_at);
  if (now < aligned_at && before < now) {
    goal += misaligned * ((aligned_at - now) / (aligned_at - before));
  }
  if (profile.has_clip() && !due) {
    context.marks().root = wall.to_world(goal);
    goal = outside_ledge(context, wall, climb.route, goal);
  }
  const Vec3 step = toward(feet, wall.to_world(goal), pace.max_speed * speed_margin * context.dt());
  const Vec3 end = climb.has(LedgeClimb::arrived) ? feet : context.motor().slide(context.probe(), feet, step);
  if (due && !climb.has(LedgeClimb::arrived)) {
    const bool arrived = length(wall.to_local(end) - climb.route.landing.metres()) < 2 * near_enough;
    climb.mark(LedgeClimb::arrived, arrived);
    climb.mark(LedgeClimb::under_way,
               arrived || (length(end - feet) >= min_progress && !is_overdue(climb, profile, pace)));
  }
  // The velocity stays zero, so that an interruption does not throw the character.
  context.drive({}, {});
  motion.position = end;
  motion.airborne = !climb.over(profile);
}

}  // namespace surefoot::traversal
