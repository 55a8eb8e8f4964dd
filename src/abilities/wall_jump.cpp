#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

/// For this long after leaving an edge, a press is a late ordinary jump, although the cliff's face is within
/// reach (s).
constexpr double late_jump_time = 0.1;

class WallJump final : public Ability {
 public:
  WallJump() {
    keys.priority = 53;
    keys.inputs = {"jump"};
    keys.start = Start::button_down;
    keys.index = animator_index::wall_jump;
    keys.state = animator_state::jump;
    traits.needs_air = true;
    traits.restartable = true;
    traits.buffer_time = 0.1;
  }

  void declare(Fields& fields) override {
    fields.number("speed", speed_, "m/s", at_least(0), "The upward speed at take-off.");
    fields.number("push", push_, "m/s", at_least(0),
                  "The speed away from the wall. Speed along the wall is kept.");
    fields.number(
        "lock_time", lock_time_, "s", {0, move_duration.max},
        "The move input is ignored for this long. If it is too short, a single wall can be climbed.");
    fields.flag("must_face", must_face_, "Only a wall in front of the body counts, as for a wall kick.");
    fields.number("buffer_time", traits.buffer_time, "s", {0, 1},
                  "A press this long before reaching the wall still counts.");
    wall_.declare(fields);
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return context.supported_within(late_jump_time) ? Refusal{Reason::not_airborne} : can_be_forced(context);
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return find_wall(context) ? Refusal{} : Refusal{Reason::no_wall_near};
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    return context.grounded() || context.vertical_speed() <= 0;
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& next) const override {
    return next.traits.leaves_holds;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return is_ground_stance(other);
  }

  void start(Context& context) const override {
    const Vec3 away = find_wall(context).value_or(-context.forward());
    const Vec3 along = without(without(context.state().momentum, context.up()), away);
    const Vec3 horizontal = along + away * push_;
    const double speed = context.modified(Stat::jump_speed, speed_);
    context.set_velocity(horizontal + context.up() * std::max(speed, thrown_rise(context)));
    context.leave_ground();
    context.set_yaw(context.yaw_of(horizontal != Vec3{} ? horizontal : away));
    context.raise({EventType::jumped, links.name, speed});
  }

  void update(Context& context, Motion& motion) const override {
    if (context.age(*this) < lock_time_) {
      motion.steer = false;
      motion.turn = false;
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }

 private:
  [[nodiscard]] std::optional<Vec3> find_wall(const Context& context) const {
    const Vec3 forward = context.forward();
    const Vec3 left = cross(context.up(), forward);
    for (const Vec3 direction : {forward, left, -left, -forward}) {
      const auto normal = wall_.find(context, direction);
      if (normal || must_face_) {
        return normal;
      }
    }
    return std::nullopt;
  }

  double speed_ = 12;
  double push_ = 7;
  double lock_time_ = 0.2;
  bool must_face_ = false;
  WallKeys wall_;
};

}  // namespace

AbilityKind wall_jump_kind() {
  return ability_kind<WallJump>("wall_jump", "Jumps up and away from a wall, and turns to face that way.");
}

}  // namespace surefoot
