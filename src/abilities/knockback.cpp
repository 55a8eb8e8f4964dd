#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

struct KnockbackMemory {
  double time = 0;
};

class Knockback final : public AbilityWithMemory<KnockbackMemory> {
 public:
  Knockback() {
    keys.priority = 80;
    keys.start = Start::manual;
    keys.index = animator_index::knockback;
    keys.state = animator_state::idle;
    traits.family = hit_family;
    traits.restartable = true;
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.number("speed", speed_, "m/s", at_least(0),
                  "The initial backward speed. A request's `direction` and `number` replace the direction "
                  "and the speed.");
    fields.number("lift", lift_, "m/s", at_least(0), "The initial upward speed.");
    fields.number("duration", duration_, "s", move_duration,
                  "The character slows to rest in this time, so it travels speed × duration / 2 metres.");
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return recall(context).time >= duration_ - time_rounding || on_jump_pad(context);
  }
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family == speed_change_family;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return stops(other);
  }

  void start(Context& context) const override {
    const double rise = context.grounded() ? 0 : context.vertical_speed();
    const double lift = lift_ > 0 ? std::max(lift_, thrown_rise(context)) : rise;
    const Request asked = context.current_request() != nullptr ? *context.current_request() : Request{};
    const Vec3 way = normalized(without(asked.direction, context.up()));
    context.set_velocity((way != Vec3{} ? way : -context.forward()) *
                             (asked.number > 0 ? asked.number : speed_) +
                         context.up() * lift);
  }

  void update(Context& context, Motion& motion) const override {
    const double time = recall(context).time;
    remember(context, Memory{time + context.dt()});
    const double left = std::max(duration_ - time, time_rounding);
    const double seconds = std::min(context.dt(), left);
    const Vec3 before = horizontal_velocity(context);
    const Vec3 after = left - seconds > time_rounding ? before * (1 - seconds / left) : Vec3{};
    // A throw during the knockback becomes part of it, and slows to rest with it.
    const Vec3 whole = after + context.up() * (context.grounded() ? 0 : context.vertical_speed());
    context.drive(whole, whole);
    motion.displacement += (before + after) * (seconds / 2) - after * context.dt();
    motion.steer = false;
    motion.turn = false;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall(view);
    return is_valid_time(memory.time);
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = std::min(recall(view).time / duration_, 1.0);
  }

 private:
  double speed_ = 8;
  double lift_ = 0;
  double duration_ = 0.5;
};

}  // namespace

AbilityKind knockback_kind() {
  return ability_kind<Knockback>("knockback",
                                 "Throws the character back, and takes its control for a moment.");
}

}  // namespace surefoot
