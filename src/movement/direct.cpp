#include "movement/kinds.hpp"

namespace surefoot {
namespace {

/// Slower than this, momentum on the ground is dropped, so that a character comes to exact rest (m/s).
constexpr double rest_speed = 1e-3;
/// A fade of less than this in a tick is taken as none, because its integral would be all rounding.
constexpr double least_fade = 1e-9;

class Direct final : public MovementModel {
 public:
  void declare(Fields& fields) override {
    fields.number(
        "momentum_fade", fade_, "1/s", at_least(0),
        "How fast velocity from elsewhere fades on the ground. A push of v m/s slides v / this metres.");
  }

  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  Vec3 steer(Context& context, const Motion& motion) const override {
    const CharacterState& state = context.state();
    const double dt = context.dt();
    const Vec3 legs = motion.wish * (keys.speed * motion.speed_scale);
    if (!context.grounded()) {
      context.drive(state.momentum + legs, state.momentum);
      return state.velocity * dt;
    }
    // On ice the legs cannot change the velocity at once: all that differs from them has to fade.
    const Vec3 carried = state.ground_friction < 1 ? state.velocity - legs : state.momentum;
    const Vec3 momentum = carried == Vec3{} ? carried : without(carried, context.up());
    if (length_squared(momentum) < rest_speed * rest_speed) {
      context.drive(legs, {});
      return legs * dt;
    }
    const double rate = fade_ * state.ground_friction;
    const double left = decay(rate * dt);
    context.drive(legs + momentum * left, momentum * left);
    return legs * dt + momentum * (rate * dt > least_fade ? (1 - left) / rate : dt);
  }

 private:
  double fade_ = 10;
};

}  // namespace

MovementKind direct_kind() {
  return movement_kind<Direct>("direct",
                               "Input times speed at once, on the ground and in the air. Velocity from "
                               "elsewhere adds to it, lasts in the air and fades on the ground.");
}

}  // namespace surefoot
