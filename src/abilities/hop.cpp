#include <algorithm>

#include "abilities/jump.hpp"
#include "abilities/moves.hpp"
#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

/// Up a steep ramp the character may rise faster than it jumps. This share of the jump still lifts it clear.
constexpr double least_lift = 0.25;

class Hop final : public Jump {
 public:
  void declare(Fields& fields) override {
    Jump::declare(fields);
    fields.number("take_off_cap", take_off_cap_, "none", "", at_least(0),
                  "Horizontal speed is cut to this many times `movement.speed` at take-off.");
    fields.number("ramp_boost", ramp_boost_, "", {0, 1},
                  "The share of the upward speed gained on a ramp that is added to the jump.");
  }

  void start(Context& context) const override {
    Jump::start(context);
    if (!take_off_cap_) {
      return;
    }
    const Vec3 level = own_velocity(context);
    const double cap = *take_off_cap_ * context.movement().keys.speed;
    if (const double speed = length(level); speed > cap) {
      const double cut = 1 - cap / speed;
      const Vec3 momentum = context.state().momentum;
      context.drive(context.velocity() - level * cut,
                    momentum - (without(momentum, context.up()) - context.outside_velocity()) * cut);
    }
  }

 private:
  [[nodiscard]] double take_off_speed(const Context& context) const override {
    const double speed = Jump::take_off_speed(context);
    const double rise = context.grounded() ? std::max(0.0, context.vertical_speed()) : 0;
    return std::max(speed + rise * ramp_boost_, rise + speed * least_lift);
  }

  std::optional<double> take_off_cap_;
  double ramp_boost_ = 0;
};

}  // namespace

AbilityKind hop_kind() {
  return ability_kind<Hop>("hop",
                           "A shooter's jump: it can cap the speed at take-off, and gain from a ramp.");
}

}  // namespace surefoot
