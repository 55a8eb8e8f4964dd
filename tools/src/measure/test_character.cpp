#include "measure/test_character.hpp"

#include <algorithm>

namespace surefoot::io {
namespace {

/// A run-up ends when the speed has risen by less than `min_gain` (m/s) during `steady_time` (s).
constexpr double min_gain = 1e-6;
constexpr double steady_time = 0.25;
/// With `Timing::last_moment`, a button is pressed at this height above the take-off, which is out of the
/// ground sensor's range (m).
constexpr double last_moment_height = 0.1;

}  // namespace

void TestCharacter::tick(const World& world) {
  for (const Event& event : character.step(world, input, dt)) {
    if (event.type == EventType::ability_started &&
        character.view().ability(event.name)->links.buttons != 0) {
      moves.push_back(event.name);
    }
  }
}

void TestCharacter::press(const World& world, Name button) {
  if (input.buttons.contains(button)) {
    input.hold(button, false);
    tick(world);
  }
  input.hold(button);
}

double TestCharacter::run_up(const World& world) {
  input.move = {0, 1};
  double fastest = 0;
  double steady = 0;
  until(world, [&] {
    steady = speed() > fastest + min_gain ? 0 : steady + dt;
    fastest = std::max(fastest, speed());
    return steady >= steady_time;
  });
  return fastest;
}

double TestCharacter::speed() const { return length(without(character.velocity(), {0, 1, 0})); }

std::optional<Flight> Technique::perform(const World& world, TestCharacter& subject, double depth) const {
  const Vec3 from = subject.position();
  Flight flight;
  std::size_t pressed = 0;
  subject.input.hold(jump);
  const bool ended = subject.until(world, [&] {
    const double height = subject.position().y - from.y;
    const double rise = subject.character.velocity().y;
    flight = {std::max(flight.height, height), from.z - subject.position().z};
    if (subject.character.grounded() || height < -depth) {
      return true;
    }
    // Releasing a button takes one tick, so look two ticks ahead.
    const bool due =
        timing == Timing::apex ? rise <= 0 : rise < 0 && height + 2 * rise * subject.dt < last_moment_height;
    if (subject.character.view().held()) {
      // The character is hanging from a ledge. A new press makes it climb up.
      subject.input.hold(jump, !subject.input.buttons.contains(jump));
    } else if (due && pressed < in_air.size()) {
      subject.press(world, in_air[pressed++]);
    }
    return false;
  });
  return ended ? std::optional{flight} : std::nullopt;
}

}  // namespace surefoot::io
