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
  std::size_t triangle_count = 0;
  std::size_t dropped_triangles = 0;
  /// A digest of all the members above.
  std::uint64_t fingerprint = digest_start;
};

/// All that a fetch usually reads of a shape. A world keeps it with each collider, which saves a cache miss.
struct ShapeView {
  SUREFOOT_INLINE explicit ShapeView(const ShapeData& shape)
      : bounds{to_float(shape.bounds.min), to_float(shape.bounds.max)},
        data{&shape},
        nodes{shape.tree.nodes.empty() ? nullptr : shape.tree.nodes.data()},
        leaves{shape.tree.leaves.data()},
        radius{shape.radius},
        half_axis{shape.half_axis},
        is_cylinder{shape.kind == ShapeKind::cylinder},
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
  /// The shape has planes.
  bool is_solid;
  /// The shape has shortcuts or packed leaves.
  bool is_large;
};

/// The surface of a box about the origin, facing out.
std::array<std::array<Vec3, 3>, 12> box_faces(Vec3 half_extents);
std::array<Plane, 6> box_planes(Vec3 half_extents);

}  // namespace surefoot::detail
