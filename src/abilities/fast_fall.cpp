#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

class FastFall final : public Ability {
 public:
  FastFall() {
    keys.priority = 39;
    keys.concurrent = true;
    traits.needs_air = true;
  }

  void declare(Fields& fields) override {
    fields.number("multiplier", multiplier_, "", {0, 100}, "Multiplies the gravity on the way down.");
  }

  [[nodiscard]] bool finished(const Context& context) const override { return context.grounded(); }

  void update(Context& context, Motion& motion) const override {
    if (motion.gravity > 0) {
      // Only the part of the tick that comes after the apex counts.
      const double rising = std::clamp(context.vertical_speed() / (motion.gravity * context.dt()), 0.0, 1.0);
      motion.gravity *= rising + (1 - rising) * multiplier_;
    }
  }

 private:
  double multiplier_ = 1.5;
};

}  // namespace

AbilityKind fast_fall_kind() {
  return ability_kind<FastFall>("fast_fall", "Makes the gravity stronger on the way down.");
}

}  // namespace surefoot
