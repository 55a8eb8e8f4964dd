#pragma once

#include "surefoot/ability.hpp"

namespace surefoot {

/// One tick's presses and releases, and which abilities they are meant for.
class Buttons {
 public:
  /// A value for `button_users`. It means that a stop used the press, so keeping the button down starts
  /// nothing.
  static constexpr AbilityId spent = 0xfe;

  /// Updates the state's button history. `elapsed` is the tick's length in milliseconds.
  Buttons(Context& context, int elapsed);

  /// The buttons that are down, were just released, or have a recent press that no ability has used.
  [[nodiscard]] ButtonMask live() const { return live_; }
  [[nodiscard]] ButtonMask pressed() const { return pressed_; }
  [[nodiscard]] ButtonMask released() const { return released_; }

  /// The buttons that ask to start this ability, and those whose press asks to stop it.
  [[nodiscard]] ButtonMask starting(const Ability& ability) const;
  [[nodiscard]] ButtonMask stopping(const Ability& ability) const;

  /// The subset of `buttons` whose latest press no ability has used.
  static ButtonMask unused(const CharacterState& state, ButtonMask buttons);
  static void use(CharacterState& state, ButtonMask buttons, AbilityId user);

 private:
  static ButtonMask read_held(Context& context);
  [[nodiscard]] ButtonMask pressed_within(ButtonMask buttons, double seconds) const;
  [[nodiscard]] ButtonMask long_pressed(ButtonMask buttons) const;

  const CharacterState* state_;
  const CoreSettings* settings_;
  int elapsed_;
  ButtonMask live_ = 0;
  ButtonMask pressed_ = 0;
  ButtonMask released_ = 0;
  ButtonMask doubled_ = 0;
};

}  // namespace surefoot
