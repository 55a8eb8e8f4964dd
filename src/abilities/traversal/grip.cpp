#include "abilities/traversal/grip.hpp"

#include <algorithm>

namespace surefoot::traversal {
namespace {

/// A wall, a floor or roof, and the crease between them.
constexpr int most_slides = 3;
/// A shorter move is lost in rounding (m).
constexpr double least_move = 1e-6;
/// No ability holds anything this far from the feet (m).
constexpr double furthest_grip = 1000;
/// Keeps a slope that is exactly at the limit walkable (of a cosine).
constexpr double cosine_rounding = 1e-6;

}  // namespace

WallFrame::WallFrame(const View& view, const Grip& grip)
    : origin{grip.point}, up{view.up()}, out{view.from_local({0, 0, 1}, grip.yaw)} {
  right = cross(up, out);
}

bool is_sound(const View& view, const Grip& grip) {
  return std::abs(grip.yaw) <= 360 &&
         (grip.point == Vec3{} || length(grip.point - view.position()) <= furthest_grip ||
          (view.state().has(CharacterState::teleported) && is_finite(length(grip.point))));
}

bool follow_mover(Context& context, Grip& grip, RideResult& ride) {
  const auto mover = context.probe().collider(grip.collider, grip.point);
  if (!mover || !mover->moved) {
    return true;
  }
  const WallFrame before{context, grip};
  const Quat turn = mover->pose.rotation * inverse(mover->previous_pose.rotation);
  const double old_yaw = grip.yaw;
  grip.point = to_world(mover->pose, to_local(mover->previous_pose, grip.point));
  if (mover->pose.rotation != mover->previous_pose.rotation) {
    grip.yaw = static_cast<float>(context.yaw_of(rotate(turn, -before.out)));
  }
  // What the mover itself did to the hull is about to be done again, and exactly.
  const bool pushed_by_another = ride.pushed_by != no_collider && ride.pushed_by != grip.collider;
  const Vec3 from = pushed_by_another ? ride.position : context.position();
  const Vec3 to = WallFrame{context, grip}.to_world(before.to_local(from));
  ride.yaw = wrap_degrees(grip.yaw - old_yaw);
  ride.ground_velocity = mover->teleported ? Vec3{} : (to - from) / context.dt();
  const auto in_the_way =
      mover->teleported ? std::nullopt : context.probe().sweep(context.hull(), from, to - from);
  if ((in_the_way && in_the_way->surface.collider != grip.collider) ||
      context.probe().overlap(context.hull(), to)) {
    return false;
  }
  ride.position = to;
  return true;
}

bool torn_off(const Context& context, const Grip& grip) {
  return context.state().momentum != Vec3{} ||
         (grip.collider != no_collider && !context.probe().collider(grip.collider, grip.point));
}

double hull_reach(const View& view, const Hull& hull, Vec3 direction) {
  if (hull.shape != HullShape::box) {
    return hull.radius;
  }
  const Vec3 local = rotate(inverse(view.state().frame), direction);
  return hull.radius * (std::abs(local.x) + std::abs(local.z));
}

bool walkable(const View& view, Vec3 normal) {
  return dot(normal, view.up()) >=
         sin_cos_degrees(view.settings().motor.settings.slope_limit).cos - cosine_rounding;
}

Vec3 slide(Probe& probe, const Hull& hull, Vec3 from, Vec3 to) {
  const Vec3 wish = to - from;
  Vec3 feet = from;
  Vec3 rest = wish;
  Vec3 last_normal{};
  for (int i = 0; i < most_slides && length(rest) > least_move && dot(rest, wish) > 0; ++i) {
    const auto hit = probe.sweep(hull, feet, rest);
    if (!hit) {
      feet = i == 0 ? to : feet + rest;
      break;
    }
    feet += rest * hit->fraction;
    rest = without(rest * (1 - hit->fraction), hit->normal);
    if (dot(rest, last_normal) < 0) {
      const Vec3 crease = normalized(cross(last_normal, hit->normal));
      rest = crease * dot(rest, crease);
    }
    last_normal = hit->normal;
  }
  return feet != from && probe.overlap(hull, feet) && !probe.overlap(hull, from) ? from : feet;
}

Vec3 toward(Vec3 from, Vec3 to, double most) {
  const double distance = length(to - from);
  return distance <= most ? to : from + (to - from) * (most / distance);
}

void ease_yaw(Context& context, double yaw, double rate) {
  // Less than this is dropped, so that a state at rest stops changing (degrees).
  constexpr double least_angle = 1e-3;
  const double left = wrap_degrees(context.state().yaw - yaw) * decay(rate * context.dt());
  context.set_yaw(yaw + (std::abs(left) > least_angle ? left : 0));
}

void hold_at(Context& context, Motion& motion, Vec3 feet) {
  context.drive((feet - context.position()) / context.dt(), {});
  motion.position = feet;
  motion.airborne = true;
}

}  // namespace surefoot::traversal
