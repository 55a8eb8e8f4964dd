#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

struct RollMemory {
  double time = 0;
};

class Roll final : public AbilityWithMemory<RollMemory> {
 public:
  Roll() {
    keys.priority = 52;
    keys.inputs = {"roll"};
    keys.start = Start::button_down;
    keys.index = animator_index::roll;
    keys.state = animator_state::locomotion;
    traits.needs_ground = true;
    traits.buffer_time = 0.25;
    traits.memory_while_running = true;
    // The default track starts slowly, is fastest in the middle, and slows as the character gets up.
    track_.keys = {
        {0, 0, 0, 0, 0}, {0.1, 0, 0, -0.4, 0}, {0.5, 0, 0, -2.8, 0}, {0.75, 0, 0, -3.6, 0}, {1, 0, 0, -4, 0}};
  }

  void declare(Fields& fields) override {
    fields.track(
        "root_motion", track_,
        "The roll's path. A track is stretched to the duration, and its vertical motion is ignored.");
    fields.number("duration", duration_, "s", move_duration,
                  "How long the roll lasts. No exclusive ability of lower priority can start during it.");
    fields.number("invulnerable_from", invulnerable_from_, "s", {0, move_duration.max},
                  "From this time the character is `invulnerable`, and refuses knockback.");
    fields.number("invulnerable_until", invulnerable_until_, "s", {0, move_duration.max},
                  "The time at which the character stops being `invulnerable`.");
    fields.number("buffer_time", traits.buffer_time, "s", {0, 1},
                  "A press this long before the ability can start still counts.");
  }

  Status prepare() override {
    if (invulnerable_until_ < invulnerable_from_) {
      return Error{"invulnerable_until: is before invulnerable_from, " + to_string(invulnerable_from_) +
                   " s"};
    }
    return {};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return recall(context).time >= duration_ - time_rounding || on_jump_pad(context);
  }
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family == speed_change_family;
  }
  [[nodiscard]] bool vetoes(const View& view, const Ability& other) const override {
    return stops(other) || (other.traits.family == hit_family && invulnerable(view));
  }

  void start(Context& context) const override { face_input(context); }

  void update(Context& context, Motion& motion) const override {
    const double time = recall(context).time;
    remember(context, Memory{time + context.dt()});
    const RootMotion step =
        track_.host ? context.input().root_motion.value_or(RootMotion{}) : between(time, time + context.dt());
    const Vec3 travel = context.from_local({step.translation.x, 0, step.translation.z}, context.state().yaw);
    // With `movement.root_motion` the tick has applied the host's motion already.
    const bool turned = !motion.turn && track_.host;
    motion.displacement = {};
    override_movement(context, motion, travel, travel / context.dt());
    context.set_yaw(context.state().yaw + (turned ? 0 : step.yaw));
  }

  void stop(Context& context) const override {
    if (!on_jump_pad(context)) {
      return_to_model(context, own_velocity(context));
    }
  }

  void describe(const View& view, Condition& condition) const override {
    condition.invulnerable = condition.invulnerable || invulnerable(view);
  }
  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = std::min(recall(view).time / duration_, 1.0);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall(view);
    return is_valid_time(memory.time);
  }

 private:
  [[nodiscard]] bool invulnerable(const View& view) const {
    const double time = recall(view).time + time_rounding;
    return time >= invulnerable_from_ && time < invulnerable_until_;
  }

  /// The track's motion between two times, in the root's own space at `from`.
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
