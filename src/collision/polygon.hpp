#pragma once

#include <array>
#include <cstddef>

#include "surefoot/math.hpp"

namespace surefoot::detail {

/// What is left of a triangle inside a box.
struct Polygon {
  /// Each face of the box adds at most one corner. The rest is for rounding.
  std::array<Vec3, 12> corners{};
  std::size_t count = 0;
};

Polygon clip_to_box(const std::array<Vec3, 3>& triangle, const Bounds& box);

/// Moves each edge inward until it is about `radius` from the origin, if it is further. That keeps all of the
/// triangle that is within `radius`. Returns false if an edge shows that none of it is.
bool shrink_to_ball(std::array<Vec3, 3>& triangle, double radius);

}  // namespace surefoot::detail
