#include "movement/kinds.hpp"

namespace surefoot {
namespace {

/// Slower than this, momentum on the ground is dropped, so that a character comes to exact rest (m/s).
constexpr double rest_speed = 1e-3;
/// A fade smaller than this in one tick is treated as none, because rounding would dominate its integral.
constexpr double min_fade = 1e-9;

class Direct final : public MovementModel {
 public:
  void declare(Fields& fields) override {
    fields.number("momentum_fade", fade_, "1/s", at_least(0),
                  "How fast external velocity fades on the ground. A push of v m/s slides the character v / "
                  "this metres.");
  }

  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  Vec3 steer(Context& context, const Motion& motion) const override {
    const CharacterState& state = context.state();
    const double dt = context.dt();
    const Vec3 own_velocity = motion.wish * (keys.speed * motion.speed_scale);
    if (!context.grounded()) {
      context.drive(state.momentum + own_velocity, state.momentum);
      return state.velocity * dt;
    }
    // On ice the input cannot change the velocity at once, so the whole difference from the input velocity
    // fades.
    const Vec3 carried = state.ground_friction < 1 ? state.velocity - own_velocity : state.momentum;
    const Vec3 momentum = carried == Vec3{} ? carried : without(carried, context.up());
    if (length_squared(momentum) < rest_speed * rest_speed) {
      context.drive(own_velocity, {});
      return own_velocity * dt;
    }
    const double rate = context.modified(Stat::deceleration, fade_) * state.ground_friction;
    const double left = decay(rate * dt);
    context.drive(own_velocity + momentum * left, momentum * left);
    return own_velocity * dt + momentum * (rate * dt > min_fade ? (1 - left) / rate : dt);
  }

 private:
  double fade_ = 10;
};

}  // namespace

MovementKind direct_kind() {
  return movement_kind<Direct>("direct",
                               "The velocity is the input times the speed, with no acceleration. External "
                               "velocity is added to it, persists in the air and fades on the ground.");
}

}  // namespace surefoot
