#include <algorithm>

#include "math/angles.hpp"
#include "movement/kinds.hpp"

namespace surefoot {
namespace {

using detail::radians_per_degree;

/// The body counts as facing its input when the sine of the angle between them is below this.
constexpr double aligned = 1e-9;
/// A view within 30 degrees of the lock-on target is assumed to follow it. The value is the cosine.
constexpr double following = 0.866;

/// Integrates the horizontal motion of one tick, in phases.
struct Trajectory {
  Vec3 velocity;
  double time_left;
  Vec3 travel{};

  /// Changes the velocity toward a target at a steady rate, until it is there or `seconds` are up. The
  /// travel is exact, so no distance depends on the tick rate.
  SUREFOOT_INLINE_LARGE void approach(Vec3 target, double rate, double seconds) {
    const double gap = length(target - velocity);
    const bool arrives = gap <= rate * seconds;
    const double needed = gap > 0 && arrives ? gap / rate : 0;
    const double time = arrives ? needed : seconds;
    const Vec3 end = arrives ? target : velocity + (target - velocity) * (rate * seconds / gap);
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

class Momentum final : public MovementModel {
 public:
  Momentum() {
    keys.facing = Facing::travel;
    keys.turn_speed = 720;
    inertial = true;
  }

  void declare(Fields& fields) override {
    fields.number("acceleration", acceleration_, "m/s²", at_least(0),
                  "The acceleration on the ground, up to the target speed.");
    fields.number("deceleration", deceleration_, "m/s²", at_least(0),
                  "The deceleration on the ground. A stop from v takes v² / (2 × this) metres.");
    fields.number("air_acceleration", air_acceleration_, "m/s²", at_least(0),
                  "The acceleration in the air at full input. Speed over `speed` is kept in the direction of "
                  "the input.");
    fields.number("air_deceleration", air_deceleration_, "m/s²", at_least(0),
                  "The deceleration in the air with no input.");
    fields.number("air_turn_speed", air_turn_speed_, "same", "degrees/s", at_least(0),
                  "Replaces `turn_speed` in the air. Here 0 is no turning.");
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
    if (context.grounded() || !air_turn_speed_) {
      if (!has_turning_circle(context, motion)) {
        MovementModel::turn(context, motion);
      }
    } else if (*air_turn_speed_ > 0) {
      const double before = context.state().yaw;
      const double max_turn = context.modified(Stat::turn_speed, *air_turn_speed_) * context.dt();
      context.set_yaw(before +
                      std::clamp(wrap_degrees(wanted_yaw(context, motion) - before), -max_turn, max_turn));
    }
  }

  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  Vec3 steer(Context& context, const Motion& motion) const override {
    const Vec3 up = context.up();
    const Vec3 rise = context.grounded() ? Vec3{} : up * dot(context.velocity(), up);
    const Vec3 target = motion.wish * (keys.speed * motion.speed_scale);
    Trajectory path{without(context.velocity(), up), context.dt()};
    const bool thrown = context.state().has(CharacterState::thrown);
    Vec3 outside = thrown ? context.outside_velocity() : Vec3{};
    if (!context.grounded()) {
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
      if (const auto& lock_on = context.input().lock_on; lock_on && motion.wish != Vec3{}) {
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

  void air_move(const View& view, Trajectory& path, Vec3 wish, Vec3 target) const {
    const double amount = length(wish);
    if (amount == 0) {
      path.approach_and_stay({}, air_deceleration_, path.time_left);
      return;
    }
    const Vec3 direction = wish / amount;
    const double speed = std::max(dot(target, direction), dot(path.velocity, direction));
    path.approach_and_stay(direction * speed,
                           view.modified(Stat::air_acceleration, air_acceleration_) * amount, path.time_left);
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
        context.modified(Stat::deceleration, deceleration_) * context.state().ground_friction * context.dt();
    return direction * std::max(std::min(length(outside) - lost, dot(velocity, direction)), 0.0);
  }

  /// Accelerates toward a target velocity, rather than along a heading. The character therefore slides along
  /// a wall at the component of its speed that is parallel to the wall.
  SUREFOOT_INLINE_LARGE void run(const Context& context, Trajectory& path, Vec3 target,
                                 double seconds) const {
    const bool slows = dot(path.velocity, target) > length_squared(target) || target == Vec3{};
    const double rate = slows ? context.modified(Stat::deceleration, deceleration_)
                              : context.modified(Stat::acceleration, acceleration_);
    path.approach_and_stay(target, rate * context.state().ground_friction, seconds);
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

  double acceleration_ = 30;
  double deceleration_ = 30;
  double air_acceleration_ = 15;
  double air_deceleration_ = 0;
  std::optional<double> air_turn_speed_;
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
