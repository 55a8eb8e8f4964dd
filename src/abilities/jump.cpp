#include "abilities/jump.hpp"

#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {

Jump::Jump() {
  keys.priority = 50;
  keys.inputs = {"jump"};
  keys.start = Start::button_down;
  keys.index = animator_index::jump;
  keys.state = animator_state::jump;
  traits.leaves_holds = true;
  traits.restartable = true;
  traits.buffer_time = 0.1;
  traits.memory_outlasts_change = true;
}

void Jump::declare(Fields& fields) {
  fields.number("speed", speed_, "m/s", at_least(0),
                "The upward speed at take-off. The apex is speed² / (2 × gravity).");
  declare_timing(fields);
}

void Jump::declare_timing(Fields& fields) {
  fields.number("coyote_time", coyote_time_, "s", {0, 1},
                "A press this long after walking off an edge still jumps.");
  fields.number("buffer_time", traits.buffer_time, "s", {0, 1},
                "A press this long before landing jumps on landing.");
  fields.integer("air_jumps", air_jumps_, {0, 255},
                 "The number of jumps in the air before the character needs ground or a hold.");
  fields.number("release_factor", release_factor_, "", {0, 1},
                "Multiplies the upward speed when the button is released. 1 has no effect.");
}

Status Jump::prepare() {
  traits.observes = air_jumps_ > 0;
  return {};
}

Refusal Jump::can_start(const Context& context) const {
  // An air jump needs a new press. Otherwise a button that stays down would use all the air jumps at once.
  const bool from_held_button =
      context.cause() == Cause::button && keys.start == Start::button_held && !context.pressed(*this);
  const bool has_air_jump = recall(context).air_jumps_used < air_jumps_ && !from_held_button;
  if (!supported(context) && !has_air_jump) {
    return {Reason::not_grounded};
  }
  // A jump could only slow the throw, so it is refused and stays available.
  const bool outrun = context.thrown_up() &&
                      context.vertical_speed() >= context.modified(Stat::jump_speed, take_off_speed(context));
  return outrun ? Refusal{Reason::too_fast} : Refusal{};
}

bool Jump::finished(const Context& context) const {
  return context.grounded() || context.vertical_speed() <= 0;
}

bool Jump::vetoes(const View& /*view*/, const Ability& other) const { return is_ground_stance(other); }

void Jump::start(Context& context) const {
  const double thrown = thrown_rise(context);
  const double speed = std::max(context.modified(Stat::jump_speed, take_off_speed(context)), thrown);
  auto memory = recall(context);
  // If the jump took over from a hold, that hold has stopped by now, but `air_age` shows that it gave support
  // in this tick.
  if (supported(context) || context.state().air_age == 0) {
    memory.air_jumps_used = 0;
  } else if (memory.air_jumps_used < air_jumps_) {
    ++memory.air_jumps_used;
  }
  // A cut jump must not end slower than the throw that it replaced.
  memory.can_cut = context.cause() == Cause::button && speed * release_factor_ >= thrown ? 1 : 0;
  remember(context, memory);
  context.set_vertical_speed(speed);
  context.leave_ground();
  context.raise({EventType::jumped, links.name, speed});
}

void Jump::update(Context& context, Motion& /*motion*/) const {
  auto memory = recall(context);
  if (release_factor_ < 1 && memory.can_cut != 0 && !context.down(*this) && context.vertical_speed() > 0 &&
      !context.thrown_up()) {
    context.set_vertical_speed(context.vertical_speed() * release_factor_);
    memory.can_cut = 0;
    remember(context, memory);
  }
}

void Jump::observe(Context& context) const {
  if (context.grounded() || context.held()) {
    remember(context, JumpMemory{});
  }
}

void Jump::animate(const View& view, Animator& animator) const {
  animator.ability_float_data = view.vertical_speed();
}

AbilityKind jump_kind() {
  return ability_kind<Jump>("jump", "Sets the upward speed, and runs until the rise ends.");
}

}  // namespace surefoot
