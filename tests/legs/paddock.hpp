#pragma once

#include "parkour/park.hpp"

namespace surefoot::test {

// The horse preset's own figures (m).
inline constexpr double horse_radius = 0.4;
inline constexpr double horse_height = 1.7;
/// From its middle to its nose, and to the axis of its front end.
inline constexpr double to_nose = 1.2;
inline constexpr double to_front = 0.8;

inline double tangent(double degrees) { return sine(degrees) / cosine(degrees); }
inline double degrees_of(double rise, double run) { return std::atan2(rise, run) * 180 / std::numbers::pi; }

/// A scene with a horse, under the independent checker and with a rewind of each tick.
class Paddock : public Park {
 public:
  explicit Paddock(double hz = 60, std::string_view preset = "horse") : Park{hz, preset} {}

  /// A plane through the origin that rises toward -Z.
  Paddock& slope(double degrees) {
    const Quat tilt = rotation_about({1, 0, 0}, degrees);
    must(world.add(must(Shape::box({30, 1, 30})), {.pose = {rotate(tilt, {0, -1, 0}), tilt}}));
    return *this;
  }
  /// Two walls along Z, with this much room between them.
  Paddock& corridor(double width, double from_z, double to_z) {
    box({-9, 0, from_z}, {-width / 2, 3, to_z}).box({width / 2, 0, from_z}, {9, 3, to_z});
    return *this;
  }
  /// Stairs that rise toward -Z from z = -3, up to a landing.
  Paddock& stairs(int count, double rise, double tread) {
    for (int step = 0; step < count; ++step) {
      box({-5, 0, -40}, {5, rise * (step + 1), -3 - tread * step});
    }
    return *this;
  }

  double pitch() { return hero().body_pitch(); }
  double yaw() { return hero().yaw(); }
  /// The height of the front feet, with `end` at 1, or of the back feet, with `end` at -1.
  double height_of(double end) { return position().y + end * to_front * tangent(pitch()); }
};

class PaddockAtRates : public testing::TestWithParam<double> {
 protected:
  Paddock paddock{GetParam()};
};

}  // namespace surefoot::test
