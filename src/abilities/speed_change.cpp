#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

class SpeedChange final : public Ability {
 public:
  SpeedChange() {
    keys.priority = 20;
    keys.concurrent = true;
    keys.inputs = {"run"};
    keys.start = Start::button_held;
    keys.stop = Stop::button_up;
    keys.overlay = "run";
    traits.family = speed_change_family;
    traits.needs_move = true;
  }

  void declare(Fields& fields) override {
    fields.number("multiplier", multiplier_, "", {0, 100},
                  "Multiplies the movement speed. A value under 1 gives a walk.");
  }

  [[nodiscard]] bool finished(const Context& context) const override { return !context.has_move_input(); }
  void update(Context& /*context*/, Motion& motion) const override { motion.speed_scale *= multiplier_; }

 private:
  double multiplier_ = 2;
};

}  // namespace

AbilityKind speed_change_kind() {
  return ability_kind<SpeedChange>("speed_change", "Runs or walks, while there is move input.");
}

}  // namespace surefoot
