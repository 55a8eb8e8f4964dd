#include "surefoot/grip.hpp"

#include <algorithm>

#include "abilities/traversal/ledge_search.hpp"

namespace surefoot::traversal {
namespace {

/// No ability holds anything this far from the feet (m).
constexpr double max_grip_distance = 1000;
/// This tolerance on the cosine keeps a slope that is exactly at the limit walkable.
constexpr double cosine_rounding = 1e-6;

std::optional<Collider> solid_or_trigger(const Context& context, ColliderId id, Vec3 near) {
  const std::optional<Collider> solid = context.probe().collider(id, near);
  return solid ? solid : context.probe().trigger(id, near);
}

}  // namespace

WallFrame::WallFrame(const View& view, const Handhold& grip)
    : origin{grip.point}, up{view.up()}, out{view.from_local({0, 0, 1}, grip.yaw)} {
  right = cross(up, out);
}

bool is_sound(const View& view, const Handhold& grip) {
  return std::abs(grip.yaw) <= 360 &&
         (grip.point == Vec3{} || length(grip.point - view.position()) <= max_grip_distance ||
          (view.state().has(CharacterState::teleported) && is_finite(length(grip.point))));
}

bool is_gone(const Context& context, const Handhold& grip) {
  return grip.collider != no_collider && !solid_or_trigger(context, grip.collider, grip.point);
}

bool torn_off(const Context& context, const Handhold& grip) {
  return context.state().momentum != Vec3{} || is_gone(context, grip);
}

Vec3 velocity_of(const Context& context, ColliderId collider, Vec3 point) {
  const std::optional<Collider> found = solid_or_trigger(context, collider, point);
  if (!found || !found->moved || found->teleported || !(context.dt() > 0)) {
    return {};
  }
  return (point - to_world(found->previous_pose, to_local(found->pose, point))) / context.dt();
}

double hull_reach(const View& view, const Hull& hull, Vec3 direction) {
  if (hull.shape != HullShape::box) {
    return hull.radius + front_distance(hull);
  }
  const Vec3 local = rotate(inverse(view.state().frame), direction);
  return hull.radius * (std::abs(local.x) + std::abs(local.z));
}

bool walkable(const View& view, Vec3 normal) {
  return dot(normal, view.up()) >=
         sin_cos_degrees(view.settings().motor.settings.slope_limit).cos - cosine_rounding;
}

Vec3 toward(Vec3 from, Vec3 to, double max_distance) {
  const double distance = length(to - from);
  return distance <= max_distance ? to : from + (to - from) * (max_distance / distance);
}

Vec3 stick_of(const Context& context) {
  return toward({}, {context.input().move.right, context.input().move.forward, 0}, 1);
}

std::array<std::int8_t, 2> hundredths(Vec3 stick) {
  const auto part = [](double share) { return static_cast<std::int8_t>(std::clamp(share, -1.0, 1.0) * 100); };
  return {part(stick.x), part(stick.y)};
}

bool is_steady(Vec3 stick, std::array<std::int8_t, 2> before) {
  constexpr double max_drift = 0.4;
  return length(stick - Vec3{before[0] / 100.0, before[1] / 100.0, 0}) <= max_drift;
}

void ease_yaw(Context& context, double yaw, double rate) {
  // Less than this is dropped, so that a state at rest stops changing (degrees).
  constexpr double min_angle = 1e-3;
  const double left = wrap_degrees(context.state().yaw - yaw) * decay(rate * context.dt());
  context.set_yaw(yaw + (std::abs(left) > min_angle ? left : 0));
}

void hold_at(Context& context, Motion& motion, Vec3 feet) {
  context.drive((feet - context.position()) / context.dt(), {});
  motion.position = feet;
  motion.airborne = true;
}

}  // namespace surefoot::traversal
