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
  /// No point is further than this from the origin, or from the axis of a capsule or a cylinder.
  double reach = 0;
  /// The triangles are those of `box_faces`, in that order, and their leaves are not wide.
  bool is_small_box = false;
  std::size_t triangle_count = 0;
  std::size_t dropped_triangles = 0;
  /// A digest of all the members above.
  std::uint64_t fingerprint = digest_start;
};

/// All that a fetch usually reads of a shape. A world keeps it with each collider, which saves a cache miss.
struct ShapeView {
  SUREFOOT_INLINE_LARGE explicit ShapeView(const ShapeData& shape)
      : bounds{to_float(shape.bounds.min), to_float(shape.bounds.max)},
        data{&shape},
        nodes{shape.tree.nodes.empty() ? nullptr : shape.tree.nodes.data()},
        leaves{shape.tree.leaves.data()},
        radius{shape.radius},
        half_axis{shape.half_axis},
        is_cylinder{shape.kind == ShapeKind::cylinder},
        is_small_box{shape.is_small_box},
        is_solid{!shape.planes.empty()},
        is_large{!shape.tree.packed.empty() || !shape.shortcuts.empty()} {}

  Box bounds;
  const ShapeData* data;
  /// Null if the shape has no triangles.
  const Node* nodes;
  const Leaf* leaves;
  double radius;
  double half_axis;
  bool is_cylinder;
  bool is_small_box;
  /// The shape has planes.
  bool is_solid;
  /// The shape has shortcuts or packed leaves.
  bool is_large;
};

/// The surface of a box about the origin, facing out.
constexpr std::array<std::array<Vec3, 3>, 12> box_faces(Vec3 half_extents) {
  // A corner's number has one bit an axis: x is 1, y is 2 and z is 4.
  constexpr std::array<std::array<unsigned, 4>, 6> quads{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  const auto corner = [&](unsigned number) {
    return Vec3{(number & 1U) != 0 ? half_extents.x : -half_extents.x,
                (number & 2U) != 0 ? half_extents.y : -half_extents.y,
                (number & 4U) != 0 ? half_extents.z : -half_extents.z};
  };
  std::array<std::array<Vec3, 3>, 12> faces{};
  for (std::size_t i = 0; i < quads.size(); ++i) {
    faces[2 * i] = {corner(quads[i][0]), corner(quads[i][1]), corner(quads[i][2])};
    faces[2 * i + 1] = {corner(quads[i][0]), corner(quads[i][2]), corner(quads[i][3])};
  }
  return faces;
}

std::array<Plane, 6> box_planes(Vec3 half_extents);

}  // namespace surefoot::detail
