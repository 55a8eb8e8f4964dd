#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

struct DashMemory {
  /// The fraction of the dash that is done.
  float done = 0;
  std::int32_t used_in_air = 0;
};

class Dash final : public AbilityWithMemory<DashMemory> {
 public:
  Dash() {
    keys.priority = 54;
    keys.inputs = {"dash"};
    keys.start = Start::button_down;
    keys.index = animator_index::dash;
    keys.state = animator_state::locomotion;
    keys.cooldown = 0.2;
    traits.buffer_time = 0.1;
    traits.memory_outlasts_change = true;
  }

  void declare(Fields& fields) override {
    fields.number(
        "distance", distance_, "m", at_least(0),
        "The horizontal length of the dash. It follows the move input, or the facing if there is no input.");
    fields.number("duration", duration_, "s", move_duration,
                  "How long the dash lasts. There is no gravity during it.");
    fields.number("exit_speed", exit_speed_, "m/s", at_least(0),
                  "The highest speed that the character keeps after the dash.");
    fields.integer("air_dashes", air_dashes_, {0, max_dashes},
                   "The number of dashes in the air before the character needs ground or a hold.");
    fields.number("buffer_time", traits.buffer_time, "s", {0, 1},
                  "A press this long before the ability can start still counts.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const bool has_one = context.supported_within(0) || recall(context).used_in_air < air_dashes_;
    return has_one ? Refusal{} : Refusal{Reason::used_up};
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    return recall(context).done >= 1 || on_jump_pad(context) || context.thrown_up();
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void start(Context& context) const override {
    face_input(context);
    // A dash is the player's way to cancel a throw. One that comes during the dash is kept.
    context.set_velocity({});
    remember(
        context,
        Memory{0, context.supported_within(0) ? 0 : std::min(recall(context).used_in_air + 1, max_dashes)});
  }

  void update(Context& context, Motion& motion) const override {
    auto memory = recall(context);
    const double left = (1 - static_cast<double>(memory.done)) * duration_;
    const double seconds = std::clamp(left, 0.0, context.dt());
    const bool ends = left <= context.dt() + duration_ * progress_rounding;
    const double speed = distance_ / duration_;
    const double exit_speed = std::min(exit_speed_, speed);
    const Vec3 forward = context.forward();
    context.set_vertical_speed(0);
    override_movement(context, motion, forward * (speed * seconds + exit_speed * (context.dt() - seconds)),
                      forward * (ends ? exit_speed : speed));
    motion.gravity = 0;
    memory.done = ends ? 1 : static_cast<float>(memory.done + seconds / duration_);
    remember(context, memory);
  }

  void stop(Context& context) const override {
    if (!on_jump_pad(context)) {
      const Vec3 horizontal = own_velocity(context);
      return_to_model(context, normalized(horizontal) * std::min(length(horizontal), exit_speed_));
    }
  }

  void observe(Context& context) const override {
    if (const auto memory = recall(context); memory.used_in_air != 0 && context.supported_within(0)) {
      remember(context, Memory{memory.done, 0});
    }
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall(view);
    return memory.done >= 0 && memory.done <= 1 && memory.used_in_air >= 0 &&
           memory.used_in_air <= max_dashes;
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = recall(view).done;
  }

 private:
  static constexpr int max_dashes = 255;
  /// The rounding error from summing a dash's progress in a float.
  static constexpr double progress_rounding = 1e-5;

  double distance_ = 4;
  double duration_ = 0.2;
  double exit_speed_ = 8;
  int air_dashes_ = 1;
};

}  // namespace

AbilityKind dash_kind() {
  return ability_kind<Dash>("dash", "A short horizontal burst of speed, on the ground or in the air.");
}

}  // namespace surefoot
