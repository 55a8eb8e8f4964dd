#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "collision/mesh_tree.hpp"
#include "collision/shortcuts.hpp"
#include "math/digest.hpp"
#include "surefoot/shape.hpp"

namespace surefoot::detail {

struct ShapeData {
  ShapeKind kind = ShapeKind::mesh;
  Bounds bounds{};
  MeshTree tree{};
  Shortcuts shortcuts{};
  std::vector<Plane> planes{};
  double radius = 0;
  /// The distance from the centre of a capsule or a cylinder to the centre of a cap.
  double half_axis = 0;
  std::size_t triangle_count = 0;
  std::size_t dropped_triangles = 0;
  /// A digest of all the members above.
  std::uint64_t fingerprint = digest_start;
};

/// The surface of a box about the origin, facing out.
std::array<std::array<Vec3, 3>, 12> box_faces(Vec3 half_extents);
std::array<Plane, 6> box_planes(Vec3 half_extents);

}  // namespace surefoot::detail
