#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "level/geometry.hpp"
#include "surefoot/shape.hpp"

// The geometry of Quake maps, in map units.
namespace surefoot::io {

struct BrushFace {
  /// Its place among the brush's planes.
  std::size_t side = 0;
  std::vector<Vec3> corners;
};

/// The convex solid behind a set of planes.
struct ConvexBrush {
  std::vector<Plane> planes;
  /// Planes that only touch an edge or a corner have none.
  std::vector<BrushFace> faces;
  Bounds bounds{};

  explicit ConvexBrush(std::vector<Plane> sides);

  [[nodiscard]] std::vector<Vec3> corners() const;
  [[nodiscard]] bool overlaps(const Bounds& box) const;
};

/// Removes each face that has other brushes right in front of all of it. Nothing can touch such a face.
void remove_hidden_faces(std::span<ConvexBrush> brushes);

/// The surface of a grid of quadratic Bézier patches, from its control points, row by row.
Mesh tessellate_patch(std::span<const Vec3> controls, std::size_t columns);

}  // namespace surefoot::io
