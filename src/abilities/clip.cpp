#include <algorithm>

#include "abilities/kinds.hpp"
#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

/// A sum of ticks falls short of a duration by less than this (s).
constexpr double time_rounding = 1e-9;

struct ClipMemory {
  /// The time in seconds. It is normalized if the host controls the clip's time.
  double time = 0;
};

class Clip final : public AbilityWithMemory<ClipMemory> {
 public:
  Clip() {
    keys.priority = 52;
    keys.start = Start::manual;
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.track("root_motion", track_, "The motion that moves the character, with collision.");
    fields.number("duration", given_duration_, "auto", "s", {0.01, 3600},
                  "The clip's length, to which a track is stretched. `auto` is the track's own length, or "
                  "until the host's clip time is 1.");
    fields.flag(
        "gravity", gravity_,
        "If true, the character follows the ground and falls. If false, the clip also moves it up and down.");
  }

  Status prepare() override {
    track_length_ = track_.keys.empty() ? 0 : track_.keys.back()[0];
    duration_ = given_duration_.value_or(track_length_);
    return {};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto memory = recall(context);
    return follows_host() ? memory.time >= 1 : memory.time >= duration_ - time_rounding;
  }

  void start(Context& context) const override {
    const Vec3 kept = gravity_ && !context.grounded() ? context.up() * context.vertical_speed() : Vec3{};
    context.drive(kept, kept);
  }

  void update(Context& context, Motion& motion) const override {
    const double before = recall(context).time;
    // In the tick that starts the clip, the host's values still describe the previous clip.
    const bool uses_host_values = context.age(*this) > 0;
    const double given =
        uses_host_values ? std::clamp(context.input().clip_time.value_or(before), 0.0, 1.0) : 0;
    const double now = follows_host() ? given : before + context.dt();
    remember(context, Memory{now});

    RootMotion step = between(before, now);
    if (track_.host && uses_host_values) {
      step = context.input().root_motion.value_or(RootMotion{});
      // With `movement.root_motion` the tick has turned the body already.
      step.yaw = context.movement().keys.root_motion ? 0 : step.yaw;
    }
    step.translation.y = gravity_ ? 0 : step.translation.y;
    motion.displacement = context.from_local(step.translation, context.state().yaw);
    motion.wish = {};
    motion.turn = false;
    motion.gravity = gravity_ ? motion.gravity : 0;
    motion.airborne = !gravity_;
    context.set_yaw(context.state().yaw + step.yaw);
  }

  void animate(const View& view, Animator& animator) const override {
    const double time = recall(view).time;
    animator.ability_float_data = std::min(duration_ > 0 ? time / duration_ : time, 1.0);
  }
  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const double time = recall(view).time;
    return !view.running(*this) || (time >= 0 && is_finite(time));
  }

 private:
  [[nodiscard]] bool follows_host() const { return track_.host && !given_duration_; }

  /// The track's motion between two times, in the root's own space at `from`.
  [[nodiscard]] RootMotion between(double from, double to) const {
    const double pace = duration_ > 0 ? track_length_ / duration_ : 0;
    const RootMotion first = track_.at(from * pace);
    const RootMotion last = track_.at(to * pace);
    return {rotate(rotation_about({0, 1, 0}, -first.yaw), last.translation - first.translation),
            last.yaw - first.yaw};
  }

  Track track_;
  std::optional<double> given_duration_{};
  double track_length_ = 0;
  double duration_ = 0;
  bool gravity_ = true;
};

}  // namespace

AbilityKind clip_kind() {
  return ability_kind<Clip>(
      "clip", "Plays an animation's root motion, from a baked track or the host, with collision.");
}

}  // namespace surefoot
