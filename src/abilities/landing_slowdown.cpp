#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

struct LandingSlowdownMemory {
  std::uint8_t falling_fast = 0;
};

class LandingSlowdown final : public AbilityWithMemory<LandingSlowdownMemory> {
 public:
  LandingSlowdown() {
    keys.priority = 15;
    keys.concurrent = true;
    keys.start = Start::manual;
    traits.restartable = true;
  }

  void declare(Fields& fields) override {
    fields.number("multiplier", multiplier_, "", {0, 1},
                  "Multiplies the movement speed on landing. The factor returns to 1 at a steady rate.");
    fields.number("duration", duration_, "s", move_duration, "The time until full speed is restored.");
    fields.number("min_fall_speed", min_fall_speed_, "m/s", at_least(0),
                  "A slower landing causes no slowdown.");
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
    if (context.grounded() && recall(context).falling_fast != 0) {
      context.try_request({Action::start, links.name});
    }
    const bool fast = !context.grounded() && -context.vertical_speed() >= min_fall_speed_;
    remember(context, Memory{static_cast<std::uint8_t>(fast)});
  }

 private:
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
