#pragma once

#include <optional>
#include <span>

#include "surefoot/character.hpp"

namespace surefoot::presentation {

struct TrajectoryPoint {
  /// Seconds from now.
  double time = 0;
  Pose pose{};
  Vec3 velocity{};
  bool grounded = false;
};

/// When and where something will happen.
struct Arrival {
  /// Seconds from now.
  double time = 0;
  /// The position of the feet.
  Vec3 position{};
};

/// The next landing, and the next stop on the ground. Each is empty if it does not happen in time.
struct Forecast {
  std::optional<Arrival> landing{};
  std::optional<Arrival> stop{};
};

/// The stick and the buttons of the character's last tick.
Input held_input(const Character& character);

/// Steps a copy of the character with a steady input, so the result includes collisions. It fills `out` with
/// evenly spaced points, of which the last is `seconds` from now. The limit is 10 s. Movers are taken to
/// stand still, except that the character's reference frame keeps its velocity.
Forecast predict_trajectory(const Character& character, const GeometrySource& world, const Input& input,
                            double seconds, std::span<TrajectoryPoint> out, double dt = 1.0 / 60);

/// The same prediction without the points. It ends at the first landing or stop.
Forecast forecast(const Character& character, const GeometrySource& world, const Input& input, double seconds,
                  double dt = 1.0 / 60);

}  // namespace surefoot::presentation
