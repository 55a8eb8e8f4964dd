#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

class LandingSlowdown final : public Ability {
 public:
  LandingSlowdown() {
    keys.priority = 15;
    keys.concurrent = true;
    keys.start = Start::manual;
    traits.restartable = true;
    traits.observes = true;
    traits.memory = sizeof(Memory);
  }

  void declare(Fields& fields) override {
    fields.number("multiplier", multiplier_, "", {0, 1},
                  "Of the movement speed on landing. It returns to 1 at a steady rate.");
    fields.number("duration", duration_, "s", move_duration, "Until full speed is back.");
    fields.number("min_fall_speed", min_fall_speed_, "m/s", at_least(0), "A softer landing costs nothing.");
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return context.age(*this) >= duration_;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void update(Context& context, Motion& motion) const override {
    if (context.grounded()) {
      motion.speed_scale *= multiplier_ + (1 - multiplier_) * std::min(context.age(*this) / duration_, 1.0);
    }
  }

  void observe(Context& context) const override {
    if (context.grounded() && recall<Memory>(context).falling_fast != 0) {
      context.request({Action::start, links.name});
    }
    const bool fast = !context.grounded() && -context.vertical_speed() >= min_fall_speed_;
    remember(context, Memory{static_cast<std::uint8_t>(fast)});
  }

 private:
  struct Memory {
    std::uint8_t falling_fast = 0;
  };

  double multiplier_ = 0.6;
  double duration_ = 0.4;
  double min_fall_speed_ = 4;
};

}  // namespace

AbilityKind landing_slowdown_kind() {
  return ability_kind<LandingSlowdown>("landing_slowdown",
                                       "Slows the character for a moment after it lands.");
}

}  // namespace surefoot
