#include <algorithm>

#include "math/angles.hpp"
#include "movement/inertial.hpp"
#include "movement/kinds.hpp"

namespace surefoot {
namespace {

using detail::radians_per_degree;
using detail::Trajectory;

/// The body counts as facing its input when the sine of the angle between them is below this.
constexpr double aligned = 1e-9;
/// A view within 30 degrees of the lock-on target is assumed to follow it. The value is the cosine.
constexpr double following = 0.866;

class Momentum final : public detail::InertialModel {
 public:
  Momentum() {
    keys.facing = Facing::travel;
    keys.turn_speed = 720;
  }

  void declare(Fields& fields) override {
    InertialModel::declare(fields);
    fields.flag("turning_circle", turning_circle_,
                "On the ground the character runs where its body faces, so a turn is an arc of radius speed "
                "/ `turn_speed`. It needs `facing` to be `travel`.");
    fields.number("skid_angle", skid_angle_, "degrees", {0, 180},
                  "With a turning circle, input at more than this angle from the facing makes the character "
                  "skid to a stop before it turns.");
    fields.number("skid_deceleration", skid_deceleration_, "m/s²", at_least(0),
                  "The deceleration during a skid.");
    fields.number("pivot_speed", pivot_speed_, "m/s", at_least(0),
                  "With a turning circle, the character turns instantly at up to this speed.");
  }

  Status prepare() override {
    if (turning_circle_ && (keys.facing != Facing::travel || keys.turn_speed == 0)) {
      return Error{"turning_circle: needs movement.facing to be travel, and a movement.turn_speed above 0"};
    }
    return {};
  }

  void turn(Context& context, const Motion& motion) const override {
    if (context.grounded() || !air_turn_speed) {
      if (!has_turning_circle(context, motion)) {
        MovementModel::turn(context, motion);
      }
    } else {
      turn_in_the_air(context, motion);
    }
  }

  Vec3 steer(Context& context, const Motion& motion) const override {
    const Vec3 up = context.up();
    const Vec3 rise = context.grounded() ? Vec3{} : up * dot(context.velocity(), up);
    const Vec3 target = motion.wish * (keys.speed * motion.speed_scale);
    Trajectory path{without(context.velocity(), up), context.dt()};
    const bool thrown = detail::unlikely(context.state().has(CharacterState::thrown));
    Vec3 outside = thrown ? context.outside_velocity() : Vec3{};
    if (detail::unlikely(!context.grounded())) {
      if (thrown) [[unlikely]] {
        air_move_thrown(context, path, motion.wish, target, outside);
      } else {
        air_move(context, path, motion.wish, target);
      }
    } else {
      if (has_turning_circle(context, motion)) {
        skid_or_turn(context, path, motion.wish, length(target));
      }
      run(context, path, target, path.time_left);
      if (const auto& lock_on = context.input().lock_on;
          detail::unlikely(lock_on.has_value()) && motion.wish != Vec3{}) {
        orbit(context, path, without(*lock_on - context.position(), up));
      }
      if (thrown) [[unlikely]] {
        outside = braked(context, outside, path.velocity);
      }
    }
    context.drive(path.velocity + rise, (thrown ? outside : path.velocity) + rise);
    return path.travel + rise * context.dt();
  }

 private:
  [[nodiscard]] bool has_turning_circle(const Context& context, const Motion& motion) const {
    return turning_circle_ && context.grounded() && motion.turn && motion.wish != Vec3{} &&
           !context.input().lock_on;
  }

  /// Curves a sideways move round the lock-on target. With a camera that follows the target, straight steps
  /// would spiral outward.
  static void orbit(const Context& context, Trajectory& path, Vec3 to_target) {
    const double distance = length(to_target);
    const Vec3 view = context.from_local({0, 0, -1}, context.state().view_yaw);
    if (distance > context.hull().radius && dot(view, to_target) > following * distance) {
      const double sideways = dot(path.travel, cross(to_target, context.up())) / distance;
      path.bend(context.up(),
                sideways / distance / radians_per_degree * std::min(context.state().ground_friction, 1.0F));
    }
  }

  /// Integrates the part of the tick in which the body skids or turns.
  void skid_or_turn(Context& context, Trajectory& path, Vec3 wish, double speed) const {
    const Vec3 up = context.up();
    const Vec3 forward = context.forward();
    const double ahead = dot(forward, wish);
    const double left = dot(cross(up, forward), wish);
    if (ahead > 0 && std::abs(left) < aligned * ahead) {
      return;
    }
    const double needed = atan2_degrees(left, ahead);
    const double grip = context.state().ground_friction;
    if (std::abs(needed) > skid_angle_ && dot(path.velocity, forward) > 0) {
      path.approach({}, context.modified(Stat::deceleration, skid_deceleration_) * grip, path.time_left);
      if (path.velocity != Vec3{}) {
        return;
      }
    }
    if (length_squared(path.velocity) <= pivot_speed_ * pivot_speed_) {
      context.set_yaw(context.state().yaw + needed);
      return;
    }
    const double turn_speed = context.modified(Stat::turn_speed, keys.turn_speed);
    const double seconds = std::min(path.time_left, std::abs(needed) / turn_speed);
    const double degrees = (needed < 0 ? -seconds : seconds) * turn_speed;
    context.set_yaw(context.state().yaw + degrees);

    // Run straight, then bend what was run into an arc. Ice passes on only a part of the turn.
    Trajectory straight{path.velocity, seconds};
    run(context, straight, forward * speed, seconds);
    straight.bend(up, degrees * std::min(grip, 1.0));
    path.travel += straight.travel;
    path.velocity = straight.velocity;
    path.time_left -= seconds;
  }

  bool turning_circle_ = false;
  double skid_angle_ = 100;
  double skid_deceleration_ = 36;
  double pivot_speed_ = 1;
};

}  // namespace

MovementKind momentum_kind() {
  return movement_kind<Momentum>("momentum",
                                 "The velocity moves toward the input at a steady rate, so the character has "
                                 "weight. It can have a turning circle.");
}

}  // namespace surefoot
