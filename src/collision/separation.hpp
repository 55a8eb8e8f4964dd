#pragma once

#include <array>

#include "math/bounds.hpp"

// What the distances to spheres, capsules and cylinders have in common. The other shape is the core of a
// volume: an upright box about the origin, which may be only a line or a point.
namespace surefoot::detail {

struct Separation {
  /// The distance between the two surfaces, which is negative if they overlap.
  double gap;
  /// The direction from the shape toward the volume.
  Vec3 normal;
  /// The nearest point on the axis of a sphere or a capsule.
  Vec3 axis_point;
};

inline Vec3 to_vector(const std::array<double, 3>& v) { return {v[0], v[1], v[2]}; }

/// The vector from the nearest point of the core to a point.
SUREFOOT_INLINE_LARGE Vec3 beyond(Vec3 point, Vec3 half) {
  return point - lowest(highest(point, -half), half);
}

/// The point of a segment that is nearest the core.
Vec3 nearest_on_segment(Vec3 from, Vec3 along, Vec3 half);

}  // namespace surefoot::detail
