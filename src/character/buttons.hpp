#pragma once

#include "surefoot/ability.hpp"

namespace surefoot {

/// One tick's presses and releases, and which abilities they are meant for.
class Buttons {
 public:
  /// In `button_users`: the press was used by a stop, so holding on starts nothing.
  static constexpr AbilityId spent = 0xfe;

  /// Updates the state's button history. `elapsed` is the tick's length in milliseconds.
  Buttons(Context& context, int elapsed);

  /// Those that are down, were just let go, or have a recent press that nothing has used.
  [[nodiscard]] ButtonMask live() const { return live_; }
  [[nodiscard]] ButtonMask pressed() const { return pressed_; }
  [[nodiscard]] ButtonMask released() const { return released_; }

  /// The buttons that ask for this ability's start, or for its stop by a press.
  [[nodiscard]] ButtonMask starting(const Ability& ability) const;
  [[nodiscard]] ButtonMask stopping(const Ability& ability) const;

  /// Those of `buttons` whose latest press no ability has used.
  static ButtonMask unused(const CharacterState& state, std::uint32_t buttons);
  static void use(CharacterState& state, std::uint32_t buttons, AbilityId user);

 private:
  static ButtonMask read_held(Context& context);
  [[nodiscard]] std::uint32_t pressed_within(std::uint32_t buttons, double seconds) const;
  [[nodiscard]] std::uint32_t long_pressed(std::uint32_t buttons) const;

  const CharacterState* state_;
  const CoreSettings* settings_;
  int elapsed_;
  ButtonMask live_ = 0;
  ButtonMask pressed_ = 0;
  ButtonMask released_ = 0;
  ButtonMask doubled_ = 0;
};

}  // namespace surefoot
