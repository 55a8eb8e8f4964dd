#include "abilities/moves.hpp"

#include <algorithm>

#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

/// Covers the rounding of a float normal.
constexpr double normal_rounding = 1e-6;

}  // namespace

void face_input(Context& context) {
  if (context.has_move_input()) {
    context.set_yaw(context.yaw_of(context.wish()));
  }
}

void override_movement(Context& context, Motion& motion, Vec3 travel, Vec3 velocity) {
  const Vec3 up = context.up();
  const Vec3 rise = up * (context.grounded() ? 0 : context.vertical_speed());
  Vec3 outside = context.outside_velocity();
  if (outside != Vec3{}) {
    context.drive(outside + rise, outside + rise);
    travel += without(context.movement().steer(context, Motion{.turn = false}), up);
    outside = horizontal_velocity(context);
  }
  context.drive(velocity + outside + rise, outside + rise);
  motion.displacement += travel - (velocity + outside) * context.dt();
  motion.steer = false;
  motion.turn = false;
}

void return_to_model(Context& context, Vec3 velocity) {
  const Vec3 lasting = context.outside_velocity() + context.up() * context.vertical_speed();
  context.drive(velocity + lasting, lasting);
}

void fall_through(const Context& context, Motion& motion, std::initializer_list<GravityBand> bands) {
  const double dt = context.dt();
  const double start = context.vertical_speed();
  double speed = start;
  double rise = 0;
  double left = dt;
  const auto fall = [&](double gravity, double seconds) {
    rise += (speed - gravity * seconds / 2) * seconds;
    speed -= gravity * seconds;
    left -= seconds;
  };
  for (const GravityBand& band : bands) {
    const double end = motion.max_fall_speed > 0 ? std::max(band.above, -motion.max_fall_speed) : band.above;
    if (speed > end) {
      fall(band.gravity, band.gravity * left > speed - end ? (speed - end) / band.gravity : left);
    }
  }
  fall(motion.gravity, left);
  // One steady gravity gives the right speed, and the displacement makes up the difference in height.
  motion.gravity = (start - speed) / dt;
  motion.displacement += context.up() * (rise - (start + speed) / 2 * dt);
}

void WallKeys::declare(Fields& fields) {
  fields.number("reach", reach, "m", {0.01, 10}, "How far from the hull a wall is detected.");
  fields.number("max_lean", max_lean, "degrees", {0, 60}, "A wall may lean this far from upright.");
  fields.names("tags", tags, "If any tags are given, the wall must have one of them.");
}

std::optional<Hit> WallKeys::touch(const Context& context, Vec3 direction) const {
  return context.probe().sweep(context.hull(), context.position(), normalized(direction) * reach);
}

std::optional<Vec3> WallKeys::accept(const View& view, const Hit& hit) const {
  if (std::abs(dot(hit.normal, view.up())) > sin_cos_degrees(max_lean).sin + normal_rounding ||
      (!tags.empty() && !tags.intersects(hit.surface.tags))) {
    return std::nullopt;
  }
  return normalized(without(hit.normal, view.up()));
}

std::optional<Vec3> WallKeys::find(const Context& context, Vec3 direction) const {
  const auto hit = touch(context, direction);
  return hit ? accept(context, *hit) : std::nullopt;
}

}  // namespace surefoot
