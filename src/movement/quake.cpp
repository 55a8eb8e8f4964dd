#include <algorithm>
#include <optional>

#include "movement/kinds.hpp"

namespace surefoot {
namespace {

/// Adds up to `max_gain` of speed along a unit direction, until the speed along that direction reaches
/// `limit`. Only that component is limited, which is why a turn can gain speed.
Vec3 accelerate(Vec3 velocity, Vec3 direction, double limit, double max_gain) {
  return velocity + direction * std::clamp(limit - dot(velocity, direction), 0.0, max_gain);
}

class Quake final : public MovementModel {
 public:
  Quake() { inertial = true; }

  void declare(Fields& fields) override {
    fields.number("acceleration", acceleration_, "1/s", at_least(0),
                  "The acceleration on the ground, in multiples of the target speed. If it is under "
                  "`friction`, full speed is never reached.");
    fields.number("air_acceleration", air_acceleration_, "1/s", at_least(0),
                  "The acceleration in the air, in multiples of the target speed.");
    fields.number("air_wish_cap", air_wish_cap_, "none", "m/s", at_least(0),
                  "In the air, input adds speed along its own direction only up to this speed.");
    fields.number("friction", friction_, "1/s", at_least(0),
                  "The fraction of the speed that the ground removes each second.");
    fields.number("stop_speed", stop_speed_, "m/s", at_least(0),
                  "Below this speed, friction is as strong as at this speed, so that a stop is crisp.");
    fields.number("air_control", air_control_, "m/s²", at_least(0),
                  "How strongly holding only forward or back turns the flight toward the input, with no loss "
                  "of speed.");
    fields.number("strafe_acceleration", strafe_acceleration_, "none", "1/s", at_least(0),
                  "Replaces `air_acceleration` while the input is only sideways.");
    fields.number("strafe_wish_cap", strafe_wish_cap_, "none", "m/s", at_least(0),
                  "Replaces `air_wish_cap` while the input is only sideways.");
    fields.number("top_speed", top_speed_, "none", "m/s", at_least(0),
                  "The limit on the speed in any direction.");
  }

  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  Vec3 steer(Context& context, const Motion& motion) const override {
    const Vec3 up = context.up();
    const Vec3 rise = up * dot(context.velocity(), up);
    const double amount = length(motion.wish);
    const Wish wish{amount > 0 ? motion.wish / amount : Vec3{}, amount * keys.speed * motion.speed_scale};
    const Vec3 horizontal = context.velocity() - rise;
    Vec3 velocity =
        context.grounded() ? on_ground(context, horizontal, wish) : in_air(context, horizontal, wish) + rise;
    if (top_speed_ && length_squared(velocity) > *top_speed_ * *top_speed_) {
      velocity = normalized(velocity) * *top_speed_;
    }
    context.drive(velocity, velocity);
    return velocity * context.dt();
  }

 private:
  struct Wish {
    Vec3 direction;
    double speed;
  };

  [[nodiscard]] Vec3 on_ground(const Context& context, Vec3 velocity, const Wish& wish) const {
    const double grip = context.state().ground_friction;
    if (const double speed = length(velocity); speed > 0) {
      // Unless the stop speed follows a slowing modifier, friction outweighs the acceleration.
      const double stop_speed = stop_speed_ * std::min(context.speed_factor(), 1.0);
      const double lost = std::max(speed, wish.speed > 0 ? stop_speed : stop_speed_) *
                          context.modified(Stat::deceleration, friction_) * grip * context.dt();
      velocity = lost < speed ? velocity * (1 - lost / speed) : Vec3{};
    }
    const double rate = context.modified(Stat::acceleration, acceleration_);
    return accelerate(velocity, wish.direction, wish.speed, rate * grip * wish.speed * context.dt());
  }

  [[nodiscard]] Vec3 in_air(const Context& context, Vec3 velocity, const Wish& wish) const {
    const Move& stick = context.input().move;
    const bool strafing = stick.forward == 0;
    const double rate =
        context.modified(Stat::air_acceleration,
                         strafing ? strafe_acceleration_.value_or(air_acceleration_) : air_acceleration_);
    const std::optional<double>& cap = strafing && strafe_wish_cap_ ? strafe_wish_cap_ : air_wish_cap_;
    velocity = accelerate(velocity, wish.direction, std::min(wish.speed, cap.value_or(wish.speed)),
                          rate * wish.speed * context.dt());
    return air_control_ > 0 && stick.right == 0 ? bend(velocity, wish.direction, context.dt()) : velocity;
  }

  /// Turns the velocity toward the input, at constant speed. The effect weakens as the input points further
  /// from the travel, so it rewards a smooth turn.
  [[nodiscard]] Vec3 bend(Vec3 velocity, Vec3 toward, double dt) const {
    const double speed = length(velocity);
    const double alignment = speed > 0 ? dot(velocity, toward) / speed : 0;
    if (alignment <= 0) {
      return velocity;
    }
    return normalized(velocity + toward * (air_control_ * alignment * alignment * dt)) * speed;
  }

  double acceleration_ = 10;
  double air_acceleration_ = 1;
  std::optional<double> air_wish_cap_;
  double friction_ = 6;
  double stop_speed_ = 2.54;
  double air_control_ = 0;
  std::optional<double> strafe_acceleration_;
  std::optional<double> strafe_wish_cap_;
  std::optional<double> top_speed_;
};

}  // namespace

MovementKind quake_kind() {
  return movement_kind<Quake>(
      "quake",
      "Applies friction, and then accelerates along the input. This gives strafe jumping, bunny hopping and "
      "surfing. The speed gained depends on the tick rate.");
}

}  // namespace surefoot
