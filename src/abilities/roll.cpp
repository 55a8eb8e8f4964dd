#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

class Roll final : public Ability {
 public:
  Roll() {
    keys.priority = 52;
    keys.inputs = {"roll"};
    keys.start = Start::button_down;
    keys.index = 27;
    keys.state = 1;
    traits.needs_ground = true;
    traits.buffer_time = 0.25;
    traits.memory = sizeof(Memory);
    traits.memory_while_running = true;
    // A push off, a fast middle, and getting up.
    track_.keys = {
        {0, 0, 0, 0, 0}, {0.1, 0, 0, -0.4, 0}, {0.5, 0, 0, -2.8, 0}, {0.75, 0, 0, -3.6, 0}, {1, 0, 0, -4, 0}};
  }

  void declare(Fields& fields) override {
    fields.track("root_motion", track_, "Its path. A track is stretched to the duration, and kept level.");
    fields.number("duration", duration_, "s", move_duration, "Nothing lower can start meanwhile.");
    fields.number("invulnerable_from", invulnerable_from_, "s", {0, move_duration.max},
                  "From this time the character is `invulnerable`, and refuses knockback.");
    fields.number("invulnerable_until", invulnerable_until_, "s", {0, move_duration.max}, "And up to this.");
    fields.number("buffer_time", traits.buffer_time, "s", {0, 1},
                  "A press this much too early still counts.");
  }

  Status prepare() override {
    if (invulnerable_until_ < invulnerable_from_) {
      return Error{"invulnerable_until: is before invulnerable_from, " + to_string(invulnerable_from_) +
                   " s"};
    }
    return {};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return recall<Memory>(context).time >= duration_ - time_rounding || on_jump_pad(context);
  }
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family == speed_change_family;
  }
  [[nodiscard]] bool vetoes(const View& view, const Ability& other) const override {
    return stops(other) || (other.traits.family == hit_family && invulnerable(view));
  }

  void start(Context& context) const override { face_input(context); }

  void update(Context& context, Motion& motion) const override {
    const double time = recall<Memory>(context).time;
    remember(context, Memory{time + context.dt()});
    const RootMotion step =
        track_.host ? context.input().root_motion.value_or(RootMotion{}) : between(time, time + context.dt());
    const Vec3 travel = context.from_local({step.translation.x, 0, step.translation.z}, context.state().yaw);
    // With `movement.root_motion` the tick has applied the host's motion already.
    const bool turned = !motion.turn && track_.host;
    motion.displacement = {};
    carry(context, motion, travel, travel / context.dt());
    context.set_yaw(context.state().yaw + (turned ? 0 : step.yaw));
  }

  void stop(Context& context) const override {
    if (!on_jump_pad(context)) {
      hand_back(context, own_velocity(context));
    }
  }

  void describe(const View& view, Condition& condition) const override {
    condition.invulnerable = condition.invulnerable || invulnerable(view);
  }
  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = std::min(recall<Memory>(view).time / duration_, 1.0);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall<Memory>(view);
    return is_sound_time(memory.time);
  }

 private:
  struct Memory {
    double time = 0;
  };

  [[nodiscard]] bool invulnerable(const View& view) const {
    const double time = recall<Memory>(view).time + time_rounding;
    return time >= invulnerable_from_ && time < invulnerable_until_;
  }

  /// In the root's own space at `from`.
  [[nodiscard]] RootMotion between(double from, double to) const {
    const double pace = track_.keys.empty() ? 0 : track_.keys.back()[0] / duration_;
    const RootMotion first = track_.at(from * pace);
    const RootMotion last = track_.at(to * pace);
    return {rotate(rotation_about({0, 1, 0}, -first.yaw), last.translation - first.translation),
            last.yaw - first.yaw};
  }

  Track track_;
  double duration_ = 0.8;
  double invulnerable_from_ = 0.05;
  double invulnerable_until_ = 0.45;
};

}  // namespace

AbilityKind roll_kind() {
  return ability_kind<Roll>("roll",
                            "A dodge along the move input, by root motion, with an invulnerable window.");
}

}  // namespace surefoot
