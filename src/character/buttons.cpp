#include "character/buttons.hpp"

#include "character/compiled.hpp"
#include "character/kinematics.hpp"
#include "math/hints.hpp"

namespace surefoot {
namespace {

using detail::bit;
using detail::Each;

/// The longest `buffer_time` (ms).
constexpr Age max_buffer_time = 1000;

}  // namespace

ButtonMask Buttons::read_held(Context& context) {
  const detail::NameList& known = context.body_->compiled->button_names;
  ButtonMask held = 0;
  Name unknown{};
  const ButtonSet& down = context.input().buttons;
  for (std::size_t i = 0; i < ButtonSet::capacity && down[i]; ++i) {
    const Name name = down[i];
    const auto place = known.find(name);
    held |= place ? bit<ButtonMask>(*place) : 0;
    unknown = place ? unknown : name;
  }
  SUREFOOT_UNROLL
  for (const Axis& axis : context.input().axes) {
    if (detail::unlikely(static_cast<bool>(axis.name)) && axis.value != 0) {
      const auto place = known.find(axis.name);
      held |= place ? bit<ButtonMask>(*place) : 0;
    }
  }
  if (context.body_->state.mark(CharacterState::unknown_button, static_cast<bool>(unknown))) [[unlikely]] {
    context.raise({EventType::unknown_button, unknown});
  }
  return held;
}

Buttons::Buttons(Context& context, int elapsed)
    : state_{&context.state()}, settings_{&context.settings()}, elapsed_{elapsed} {
  CharacterState& state = context.body_->state;
  const ButtonMask held = read_held(context);
  pressed_ = held & ~state.buttons;
  released_ = state.buttons & ~held;
  doubled_ = detail::unlikely(pressed_ != 0) ? pressed_within(pressed_, settings_->double_press_time) : 0;
  state.buttons = held;
  context.pressed_ = pressed_;
  for (const std::size_t button : Each{pressed_}) {
    state.button_ages[button] = 0;
    state.button_users[button] = no_ability;
  }
  ButtonMask live = held | released_;
  const std::size_t count = context.body_->resolved.button_count;
  for (std::size_t button = 0; button < count; ++button) {
    if (state.button_ages[button] <= max_buffer_time && state.button_users[button] == no_ability)
        [[unlikely]] {
      live |= bit<ButtonMask>(button);
    }
  }
  live_ = live;
}

ButtonMask Buttons::unused(const CharacterState& state, ButtonMask buttons) {
  for (const std::size_t button : Each{buttons}) {
    buttons &= state.button_users[button] == no_ability ? buttons : ~bit<ButtonMask>(button);
  }
  return buttons;
}

void Buttons::use(CharacterState& state, ButtonMask buttons, AbilityId user) {
  for (const std::size_t button : Each{unused(state, buttons)}) {
    state.button_users[button] = user;
  }
}

ButtonMask Buttons::pressed_within(ButtonMask buttons, double seconds) const {
  ButtonMask found = 0;
  for (const std::size_t button : Each{seconds > 0 ? buttons : 0}) {
    found |= state_->button_ages[button] <= detail::milliseconds(seconds) ? bit<ButtonMask>(button) : 0;
  }
  return found;
}

ButtonMask Buttons::long_pressed(ButtonMask buttons) const {
  const int limit = detail::milliseconds(settings_->long_press_time);
  ButtonMask found = 0;
  for (const std::size_t button : Each{buttons & state_->buttons}) {
    const int age = state_->button_ages[button];
    found |= age >= limit && age - elapsed_ < limit ? bit<ButtonMask>(button) : 0;
  }
  return found;
}

ButtonMask Buttons::starting(const Ability& ability) const {
  const ButtonMask own = ability.links.buttons & live_;
  switch (ability.keys.start) {
    case Start::button_down:
      return unused(*state_, (own & pressed_) | pressed_within(own, ability.traits.buffer_time));
    case Start::double_press:
      return unused(*state_, own & doubled_);
    case Start::long_press:
      return unused(*state_, long_pressed(own));
    case Start::tap:
      return unused(*state_, pressed_within(own & released_, settings_->tap_time));
    case Start::button_held:
    case Start::axis:
      break;
    case Start::automatic:
    case Start::manual:
      return 0;
  }
  // While a button stays down, the ability that used its press may start again after it stops.
  const bool stopped = (state_->active & bit(ability.links.id)) == 0;
  ButtonMask found = 0;
  for (const std::size_t button : Each{own & state_->buttons}) {
    const AbilityId user = state_->button_users[button];
    found |= user == no_ability || (user == ability.links.id && stopped) ? bit<ButtonMask>(button) : 0;
  }
  return found;
}

ButtonMask Buttons::stopping(const Ability& ability) const {
  const ButtonMask own = ability.links.buttons;
  switch (ability.keys.stop) {
    case Stop::button_toggle:
      return unused(*state_, own & pressed_);
    case Stop::button_down:
      return unused(*state_, own & state_->buttons);
    case Stop::long_press:
      return unused(*state_, long_pressed(own));
    default:
      return 0;
  }
}

}  // namespace surefoot
