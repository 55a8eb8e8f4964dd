#pragma once

#include <array>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot {

/// Points [t, value] in rising t: linear between them, level beyond them, and 0 when there are none.
struct Curve {
  std::vector<std::array<double, 2>> points;

  [[nodiscard]] double at(double t) const;
};

/// A movement of an animation's root, in the character's own space: +X right, +Y up, -Z forward.
struct RootMotion {
  Vec3 translation{};
  /// Degrees, positive to the left.
  double yaw = 0;
};

/// Root motion as a setting: `none`, `host`, or baked keys [t, x, y, z, yaw] in rising t.
struct Track {
  /// The host hands the motion over in each tick's input.
  bool host = false;
  std::vector<std::array<double, 5>> keys;

  /// Where the root is at `t`, by the rules of a Curve.
  [[nodiscard]] RootMotion at(double t) const;
};

}  // namespace surefoot
