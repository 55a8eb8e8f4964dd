#pragma once

#include <optional>
#include <string>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot::io {

/// A character and the buttons that it holds. A copy goes on from the same point, in any world, so one
/// run-up serves every width of gap. Forward is -Z.
struct Athlete {
  /// Whatever has not happened by now never will (s).
  static constexpr double patience = 60;

  Character character;
  double dt;
  Input input{};
  /// The abilities that a button has started, in order.
  std::vector<Name> moves{};

  void tick(const World& world);
  /// Lets the button up for a tick if it is down, and then holds it.
  void press(const World& world, Name button);
  /// Goes forward until it gains no more speed, and returns that speed.
  double run_up(const World& world);

  /// False if it had not happened in time.
  template <class Done>
  bool until(const World& world, const Done& done, double seconds = patience) {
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
  /// Just before take-off.
  Athlete start;
  Name jump{};
  std::vector<Name> in_air{};
  Timing timing = Timing::apex;

  /// Flies until it stands again, or has fallen `depth` under its start. Nothing if it does neither.
  std::optional<Flight> perform(const World& world, Athlete& athlete, double depth) const;
};

}  // namespace surefoot::io
