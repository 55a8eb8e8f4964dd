#pragma once

#include <algorithm>
#include <optional>

#include "math/angles.hpp"
#include "math/hints.hpp"
#include "surefoot/movement.hpp"

// What the `momentum` and `gait` models share.
namespace surefoot::detail {

/// Integrates the horizontal motion of one tick, in phases.
struct Trajectory {
  Vec3 velocity;
  double time_left;
  Vec3 travel{};

  /// Changes the velocity toward a target at a steady rate, until it is there or `seconds` are up. The
  /// travel is exact, so no distance depends on the tick rate.
  SUREFOOT_INLINE_LARGE void approach(Vec3 target, double rate, double seconds) {
    // At a steady speed, the whole move would otherwise wait for the square root of 0.
    const Vec3 change = target - velocity;
    const double gap = has_fast_paths && length_squared(change) == 0 ? 0 : length(change);
    const bool arrives = gap <= rate * seconds;
    const double needed = gap > 0 && arrives ? gap / rate : 0;
    const double time = arrives ? needed : seconds;
    const Vec3 end = arrives ? target : velocity + change * (rate * seconds / gap);
    travel += (velocity + end) * (time / 2);
    velocity = end;
    time_left -= time;
  }

  SUREFOOT_INLINE_LARGE void approach_and_stay(Vec3 target, double rate, double seconds) {
    const double after = time_left - seconds;
    approach(target, rate, seconds);
    travel += velocity * (time_left - after);
    time_left = after;
  }

  /// Bends the straight travel so far into an arc that turns left by `degrees`.
  void bend(Vec3 up, double degrees) {
    const SinCos half = sin_cos_degrees(degrees / 2);
    const auto turned = [&](Vec3 v) { return v * half.cos + cross(up, v) * half.sin; };
    travel = turned(travel) * (degrees != 0 ? half.sin / (degrees / 2 * radians_per_degree) : 1);
    velocity = turned(turned(velocity));
  }
};

/// A model whose velocity moves toward a target at a steady rate.
class InertialModel : public MovementModel {
 public:
  InertialModel() { inertial = true; }

  void declare(Fields& fields) override {
    fields.number("acceleration", acceleration, "m/s²", at_least(0),
                  "The acceleration on the ground, up to the target speed.");
    fields.number("deceleration", deceleration, "m/s²", at_least(0),
                  "The deceleration on the ground. A stop from v takes v² / (2 × this) metres.");
    fields.number("air_acceleration", air_acceleration, "m/s²", at_least(0),
                  "The acceleration in the air at full input. Speed over `speed` is kept in the direction of "
                  "the input.");
    fields.number("air_deceleration", air_deceleration, "m/s²", at_least(0),
                  "The deceleration in the air with no input.");
    fields.number("air_turn_speed", air_turn_speed, "same", "degrees/s", at_least(0),
                  "Replaces `turn_speed` in the air. Here 0 is no turning.");
  }

  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

 protected:
  /// Turns at `air_turn_speed`, which must be set.
  void turn_in_the_air(Context& context, const Motion& motion) const {
    if (air_turn_speed && *air_turn_speed > 0) {
      const double before = context.state().yaw;
      const double max_turn = context.modified(Stat::turn_speed, *air_turn_speed) * context.dt();
      context.set_yaw(before +
                      std::clamp(wrap_degrees(wanted_yaw(context, motion) - before), -max_turn, max_turn));
    }
  }

  void air_move(const View& view, Trajectory& path, Vec3 wish, Vec3 target) const {
    const double amount = length(wish);
    if (amount == 0) {
      path.approach_and_stay({}, air_deceleration, path.time_left);
      return;
    }
    const Vec3 direction = wish / amount;
    const double speed = std::max(dot(target, direction), dot(path.velocity, direction));
    path.approach_and_stay(direction * speed,
                           view.modified(Stat::air_acceleration, air_acceleration) * amount, path.time_left);
  }

  /// Air control steers only the character's own velocity. Input along a throw adds nothing beyond `speed`.
  void air_move_thrown(const Context& context, Trajectory& path, Vec3 wish, Vec3 target, Vec3 outside) const {
    const double seconds = path.time_left;
    const Vec3 direction = normalized(wish);
    path.velocity -= outside;
    air_move(context, path, wish,
             target - direction * std::clamp(dot(outside, direction), 0.0, length(target)));
    path.velocity += outside;
    path.travel += outside * seconds;
  }

  /// The external velocity that remains after this tick's ground friction. `velocity` is the new total
  /// velocity.
  [[nodiscard]] Vec3 braked(const Context& context, Vec3 outside, Vec3 velocity) const {
    const Vec3 direction = normalized(outside);
    const double lost =
        context.modified(Stat::deceleration, deceleration) * context.state().ground_friction * context.dt();
    return direction * std::max(std::min(length(outside) - lost, dot(velocity, direction)), 0.0);
  }

  /// Accelerates toward a target velocity, rather than along a heading. The character therefore slides along
  /// a wall at the component of its speed that is parallel to the wall.
  SUREFOOT_INLINE_LARGE void run(const Context& context, Trajectory& path, Vec3 target,
                                 double seconds) const {
    const bool slows = dot(path.velocity, target) > length_squared(target) || unlikely(target == Vec3{});
    const double rate = slows ? context.modified(Stat::deceleration, deceleration)
                              : context.modified(Stat::acceleration, acceleration);
    path.approach_and_stay(target, rate * context.state().ground_friction, seconds);
  }

  double acceleration = 30;
  double deceleration = 30;
  double air_acceleration = 15;
  double air_deceleration = 0;
  std::optional<double> air_turn_speed;
};

}  // namespace surefoot::detail
