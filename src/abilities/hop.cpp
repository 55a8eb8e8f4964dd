#include <algorithm>

#include "abilities/jump.hpp"
#include "abilities/moves.hpp"
#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

/// On a steep ramp the character may already be rising faster than it jumps. At least this fraction of the
/// jump speed is added, so that it leaves the ground.
constexpr double min_lift = 0.25;

class Hop final : public Jump {
 public:
  void declare(Fields& fields) override {
    Jump::declare(fields);
    fields.number("take_off_cap", take_off_cap_, "none", "", at_least(0),
                  "Horizontal speed is cut to this many times `movement.speed` at take-off.");
    fields.number("ramp_boost", ramp_boost_, "", {0, 1},
                  "The fraction of the upward speed from a ramp that is added to the jump.");
  }

  void start(Context& context) const override {
    Jump::start(context);
    if (!take_off_cap_) {
      return;
    }
    const Vec3 horizontal = own_velocity(context);
    const double cap = *take_off_cap_ * context.movement().keys.speed;
    if (const double speed = length(horizontal); speed > cap) {
      const double cut = 1 - cap / speed;
      const Vec3 momentum = context.state().momentum;
      context.drive(context.velocity() - horizontal * cut,
                    momentum - (without(momentum, context.up()) - context.outside_velocity()) * cut);
    }
  }

 private:
  [[nodiscard]] double take_off_speed(const Context& context) const override {
    const double speed = Jump::take_off_speed(context);
    const double rise = context.grounded() ? std::max(0.0, context.vertical_speed()) : 0;
    return std::max(speed + rise * ramp_boost_, rise + speed * min_lift);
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
