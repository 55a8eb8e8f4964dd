#include "athlete.hpp"

#include <algorithm>

namespace surefoot::io {
namespace {

/// A run-up is over when it has gained less than this (m/s) in this long (s).
constexpr double least_gain = 1e-6;
constexpr double steady_time = 0.25;
/// The last moment for a move in the air is this high over the take-off, clear of the ground sensor (m).
constexpr double last_moment_height = 0.1;

}  // namespace

void Athlete::tick(const World& world) {
  for (const Event& event : character.step(world, input, dt)) {
    if (event.type == EventType::ability_started &&
        character.view().ability(event.name)->links.buttons != 0) {
      moves.push_back(event.name);
    }
  }
}

void Athlete::press(const World& world, Name button) {
  if (input.buttons.contains(button)) {
    input.hold(button, false);
    tick(world);
  }
  input.hold(button);
}

double Athlete::run_up(const World& world) {
  input.move = {0, 1};
  double fastest = 0;
  double steady = 0;
  until(world, [&] {
    steady = speed() > fastest + least_gain ? 0 : steady + dt;
    fastest = std::max(fastest, speed());
    return steady >= steady_time;
  });
  return fastest;
}

double Athlete::speed() const { return length(without(character.velocity(), {0, 1, 0})); }

std::optional<Flight> Technique::perform(const World& world, Athlete& athlete, double depth) const {
  const Vec3 from = athlete.position();
  Flight flight;
  std::size_t pressed = 0;
  athlete.input.hold(jump);
  const bool ended = athlete.until(world, [&] {
    const double height = athlete.position().y - from.y;
    const double rise = athlete.character.velocity().y;
    flight = {std::max(flight.height, height), from.z - athlete.position().z};
    if (athlete.character.grounded() || height < -depth) {
      return true;
    }
    // Letting a button up takes a tick, so look two ahead.
    const bool due =
        timing == Timing::apex ? rise <= 0 : rise < 0 && height + 2 * rise * athlete.dt < last_moment_height;
    if (athlete.character.view().held()) {
      // It hangs from a ledge, and a press climbs it.
      athlete.input.hold(jump, !athlete.input.buttons.contains(jump));
    } else if (due && pressed < in_air.size()) {
      athlete.press(world, in_air[pressed++]);
    }
    return false;
  });
  return ended ? std::optional{flight} : std::nullopt;
}

}  // namespace surefoot::io
