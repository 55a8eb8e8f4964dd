#pragma once

#include <array>
#include <optional>

#include "math/float3.hpp"

namespace surefoot::detail {

/// How a triangle lies under a level disc about the origin, seen from above.
struct DiscCover {
  /// The triangle's nearest point to the disc's axis, and the square of its distance from that axis.
  Float3 nearest{};
  float distance_squared = 1e30F;
  /// The highest point of the triangle's edges within the disc.
  std::optional<float> rim_height;
};

/// The triangle must not be upright.
SUREFOOT_INLINE DiscCover disc_cover(const std::array<Float3, 3>& corners, Float3 normal, float radius) {
  DiscCover cover;
  int turns = 0;
  for (unsigned i = 0; i < 3; ++i) {
    const Float3 from = corners[i];
    const Float3 along = corners[(i + 1) % 3] - from;
    const float length_in_plan = length_squared(horizontal(along));
    const float foot = -dot(horizontal(from), along) / length_in_plan;
    const Float3 nearest = from + along * clamp(foot, 0, 1);
    const float distance_squared = length_squared(horizontal(nearest));
    turns += from.x() * along.z() - from.z() * along.x() > 0 ? 1 : -1;
    if (distance_squared < cover.distance_squared) {
      cover.nearest = nearest;
      cover.distance_squared = distance_squared;
    }
    if (distance_squared < radius * radius) {
      const float half_chord =
          sqrt(max(radius * radius - length_squared(horizontal(from + along * foot)), 0) / length_in_plan);
      const float height =
          from.y() + along.y() * clamp(along.y() > 0 ? foot + half_chord : foot - half_chord, 0, 1);
      cover.rim_height = max(height, cover.rim_height.value_or(height));
    }
  }
  if (turns == 3 || turns == -3) {
    cover.nearest = vertical(corners[0].y() + rise_along(normal, -corners[0]));
    cover.distance_squared = 0;
  }
  return cover;
}

}  // namespace surefoot::detail
