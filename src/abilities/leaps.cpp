// Jumps that set the whole velocity. They share the jump button and outrank the plain jump, which gets the
// press whenever they refuse it.
#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

class Leap : public Ability {
 public:
  void declare(Fields& fields) override {
    fields.number("speed", speed_, "m/s", at_least(0), "The upward speed at take-off.");
    fields.number("gravity_scale", gravity_scale_, "", {0.01, 100},
                  "Multiplies the gravity until the character lands.");
    fields.number("air_control", air_control_, "", {0, 1},
                  "Multiplies the move input until the character lands.");
    fields.number("buffer_time", traits.buffer_time, "s", {0, 1},
                  "A press this long before landing counts. Keep it the same as the plain jump's.");
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const bool on_steep_ground = context.state().foothold.found && context.vertical_speed() <= 0;
    return context.grounded() || on_steep_ground || on_jump_pad(context);
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& next) const override {
    return next.traits.leaves_holds;
  }
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family == stance_family;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return stops(other);
  }

  void start(Context& context) const override {
    const Vec3 outside = context.outside_velocity();
    const double speed = context.modified(Stat::jump_speed, speed_);
    context.set_velocity(take_off(context) + context.up() * speed);
    context.add_impulse(outside);
    context.leave_ground();
    context.raise({EventType::jumped, links.name, speed});
  }

  void update(Context& /*context*/, Motion& motion) const override {
    motion.gravity *= gravity_scale_;
    motion.wish *= air_control_;
    motion.turn = false;
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }

 protected:
  Leap(int index, double speed, double gravity_scale) : speed_{speed}, gravity_scale_{gravity_scale} {
    keys.priority = 52;
    keys.inputs = {"jump"};
    keys.start = Start::button_down;
    keys.index = index;
    keys.state = animator_state::jump;
    traits.needs_ground = true;
    traits.buffer_time = 0.1;
  }

  /// Turns the body if need be, and gives the horizontal velocity.
  virtual Vec3 take_off(Context& context) const = 0;

  /// `links.stops` holds exactly the stances.
  [[nodiscard]] bool crouched(const View& view) const { return (view.state().active & links.stops) != 0; }

 private:
  double speed_;
  double gravity_scale_;
  double air_control_ = 0.5;
};

class Backflip final : public Leap {
 public:
  Backflip() : Leap{animator_index::backflip, 18.6, 1} {}

  void declare(Fields& fields) override {
    Leap::declare(fields);
    fields.number("push", push_, "m/s", at_least(0), "The backward speed at take-off.");
    fields.number("max_speed", max_speed_, "m/s", at_least(0),
                  "The backflip starts only from a crouch at up to this speed.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    if (!crouched(context)) {
      return {Reason::not_crouched};
    }
    return length(horizontal_velocity(context)) <= max_speed_ ? Refusal{} : Refusal{Reason::too_fast};
  }

 private:
  Vec3 take_off(Context& context) const override { return context.forward() * -push_; }

  double push_ = 4.8;
  double max_speed_ = 3;
};

class SideFlip final : public Leap {
 public:
  SideFlip() : Leap{animator_index::side_flip, 18.6, 1} {}

  void declare(Fields& fields) override {
    Leap::declare(fields);
    fields.number("push", push_, "m/s", at_least(0), "The speed along the move input at take-off.");
    fields.number("min_speed", min_speed_, "m/s", at_least(0),
                  "The character must be moving at least this fast.");
    fields.number("min_angle", min_angle_, "degrees", {0, 180},
                  "The smallest angle between the direction of travel and the move input.");
  }

  Status prepare() override {
    traits.needs_move = true;
    max_cosine_ = sin_cos_degrees(min_angle_).cos;
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const Vec3 horizontal = horizontal_velocity(context);
    if (length(horizontal) < min_speed_) {
      return {Reason::too_slow};
    }
    const bool reverses = dot(normalized(horizontal), normalized(context.wish())) <= max_cosine_;
    return reverses ? Refusal{} : Refusal{Reason::no_sudden_input};
  }

 private:
  Vec3 take_off(Context& context) const override {
    face_input(context);
    return context.forward() * push_;
  }

  double push_ = 2.4;
  double min_speed_ = 1;
  double min_angle_ = 100;
  double max_cosine_ = 0;
};

class LongJump final : public Leap {
 public:
  LongJump() : Leap{animator_index::long_jump, 9, 0.5} {}

  void declare(Fields& fields) override {
    Leap::declare(fields);
    fields.number("boost", boost_, "", {0, 100}, "The horizontal speed is multiplied by this at take-off.");
    fields.number("max_push", max_push_, "m/s", at_least(0),
                  "The limit on the horizontal speed after the boost.");
    fields.number("min_speed", min_speed_, "m/s", at_least(0),
                  "The long jump starts only from a crouch that is faster than this.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    if (!crouched(context)) {
      return {Reason::not_crouched};
    }
    return length(horizontal_velocity(context)) > min_speed_ ? Refusal{} : Refusal{Reason::too_slow};
  }

 private:
  Vec3 take_off(Context& context) const override {
    const Vec3 horizontal = own_velocity(context);
    return normalized(horizontal) * std::min(length(horizontal) * boost_, max_push_);
  }

  double boost_ = 1.5;
  double max_push_ = 14.4;
  double min_speed_ = 3;
};

}  // namespace

AbilityKind backflip_kind() {
  return ability_kind<Backflip>("backflip", "A high jump backward, from a crouch at rest.");
}
AbilityKind side_flip_kind() {
  return ability_kind<SideFlip>("side_flip", "A high jump, when the input is turned against the travel.");
}
AbilityKind long_jump_kind() {
  return ability_kind<LongJump>("long_jump", "A low, fast jump, from a crouch at speed.");
}

}  // namespace surefoot
