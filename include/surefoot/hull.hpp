#pragma once

#include <cstdint>

namespace surefoot {

enum class HullShape : std::uint8_t { capsule, sphere, box };

/// A character's collision volume. It stands upright in the up frame and does not turn with yaw. Its
/// position is its feet: the lowest point on its axis.
struct Hull {
  HullShape shape = HullShape::capsule;
  /// For a box, half its width (m).
  double radius = 0.3;
  /// A sphere ignores it. A capsule must be taller than twice its radius (m).
  double height = 1.8;

  friend bool operator==(const Hull&, const Hull&) = default;
};

/// From the feet to the top, for any shape.
double full_height(const Hull& hull);

}  // namespace surefoot
