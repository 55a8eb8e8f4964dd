#pragma once

#include <cstdint>

#include "surefoot/math.hpp"

namespace surefoot {

enum class HullShape : std::uint8_t { capsule, sphere, box };

/// A character's collision volume. Unless it has a `length`, it stands upright in the up frame and does not
/// turn with yaw. Its position is its feet: the lowest point on its axis.
struct Hull {
  HullShape shape = HullShape::capsule;
  /// For a box, half its width (m).
  double radius = 0.3;
  /// A sphere ignores it. A capsule must be taller than twice its radius (m).
  double height = 1.8;
  /// From nose to tail, seen from above (m). It is 0 for an upright hull. A long body has an upright capsule
  /// at each end, and a trunk between them whose underside is one radius above the feet. Its position is
  /// halfway between the feet of its two ends.
  double length = 0;

  friend bool operator==(const Hull&, const Hull&) = default;
};

/// Which way a long body points, in the up frame (degrees).
struct Attitude {
  /// Positive is to the left, and 0 points along -Z.
  double yaw = 0;
  /// The slope of the line from the back feet to the front feet. Positive is nose up.
  double pitch = 0;

  friend bool operator==(const Attitude&, const Attitude&) = default;
};

/// From a hull's position to the feet of its front end, in the up frame. It is zero for an upright hull.
Vec3 front_offset(const Hull& hull, const Attitude& attitude);

/// From the feet to the top, for any shape.
double full_height(const Hull& hull);

}  // namespace surefoot
