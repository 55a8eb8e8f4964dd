#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "math/float3.hpp"
#include "surefoot/math.hpp"

namespace surefoot::detail {

/// What is left of a triangle inside a box.
struct Polygon {
  /// Each face of the box adds at most one corner. The spare entries allow for rounding.
  std::array<Vec3, 12> corners{};
  std::size_t count = 0;
};

Polygon clip_to_box(const std::array<Vec3, 3>& triangle, const Bounds& box);

/// How a triangle lies under a level disc about the origin, seen from above.
struct DiscCover {
  /// The triangle's nearest point to the disc's axis, and the square of its distance from that axis.
  Float3 nearest{};
  float distance_squared = 1e30F;
  /// The highest point of the triangle's edges within the disc.
  std::optional<float> rim_height;
};

/// The triangle must not be upright.
DiscCover disc_cover(const std::array<Float3, 3>& corners, Float3 normal, float radius);

}  // namespace surefoot::detail
