#pragma once

#include <optional>
#include <string>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot::io {

/// A character and its current input. A copy continues from the same state in any world, so one run-up can be
/// reused for gaps of every width. Forward is -Z.
struct TestCharacter {
  /// The default time limit of `until` (s).
  static constexpr double timeout = 60;

  Character character;
  double dt;
  Input input{};
  /// The abilities that a button has started, in order.
  std::vector<Name> moves{};

  void tick(const World& world);
  /// Presses and holds the button. If it is already down, it is first released for one tick.
  void press(const World& world, Name button);
  /// Runs forward until the speed stops rising, and returns that speed.
  double run_up(const World& world);

  /// Steps until `done` returns true. Returns false if the time runs out first.
  template <class Done>
  bool until(const World& world, const Done& done, double seconds = timeout) {
    for (int ticks = 0; ticks * dt < seconds; ++ticks) {
      tick(world);
      if (done()) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] Vec3 position() const { return character.position(); }
  [[nodiscard]] double speed() const;
};

/// Where in a flight the next button is pressed.
enum class Timing : std::uint8_t { apex, last_moment };

struct Flight {
  double height = 0;
  double distance = 0;
};

/// One way to jump: where it starts from, and what is pressed.
struct Technique {
  /// The character just before take-off.
  TestCharacter start;
  Name jump{};
  std::vector<Name> in_air{};
  Timing timing = Timing::apex;

  /// Jumps, and steps until the character lands or has fallen `depth` below its start. Returns nothing on a
  /// timeout.
  std::optional<Flight> perform(const World& world, TestCharacter& subject, double depth) const;
};

}  // namespace surefoot::io
