#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "level/geometry.hpp"
#include "surefoot/shape.hpp"

// The geometry of Quake maps, in map units.
namespace surefoot::io {

struct BrushFace {
  /// The index of the face's plane in the brush.
  std::size_t side = 0;
  std::vector<Vec3> corners;
};

/// The convex solid behind a set of planes.
struct ConvexBrush {
  std::vector<Plane> planes;
  /// A plane that touches only an edge or a corner has no face.
  std::vector<BrushFace> faces;
  Bounds bounds{};

  explicit ConvexBrush(std::vector<Plane> sides);

  [[nodiscard]] std::vector<Vec3> corners() const;
  [[nodiscard]] bool overlaps(const Bounds& box) const;
};

/// Removes each face that other brushes cover completely. Nothing can touch such a face.
void remove_hidden_faces(std::span<ConvexBrush> brushes);

/// The surface of a grid of quadratic Bézier patches, from its control points, row by row.
Mesh tessellate_patch(std::span<const Vec3> controls, std::size_t columns);

}  // namespace surefoot::io
