#pragma once

#include <array>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot {

/// A function given by points [t, value] in rising order of t. It is linear between the points, constant
/// beyond them, and 0 if there are none.
struct Curve {
  std::vector<std::array<double, 2>> points;

  [[nodiscard]] double at(double t) const;
};

/// A movement of an animation's root, in the character's own space: +X right, +Y up, -Z forward.
struct RootMotion {
  Vec3 translation{};
  /// The turn about up (degrees, positive to the left).
  double yaw = 0;
};

/// Root motion as a setting: `none`, `host`, or baked keys [t, x, y, z, yaw] in rising t.
struct Track {
  /// If true, the game supplies the motion in each tick's `Input::root_motion`.
  bool host = false;
  std::vector<std::array<double, 5>> keys;

  /// The root's position and yaw at `t`, interpolated as in a Curve.
  [[nodiscard]] RootMotion at(double t) const;
};

}  // namespace surefoot
