#pragma once

#include "level/builder.hpp"

// Colliders that are fitted to a model's mesh, or placed by a model's node.
namespace surefoot::io {

enum class ColliderForm : std::uint8_t {
  none,
  mesh,
  /// The bounding box in the mesh's own space.
  box,
  /// An oriented box if the mesh has a box's eight corners, and otherwise the mesh's bounding box.
  oriented_box,
  convex,
  /// A convex hull for each connected piece of the mesh.
  convex_pieces,
  sphere,
  /// A capsule along the longest side of the mesh's bounding box.
  capsule,
};

/// `place` is the transform from the mesh's space to the file's.
void add_collider(LevelBuilder& out, Mesh mesh, ColliderForm form, const Affine& place, const Part& style);

/// A capsule along Y, centred on the origin. With a `height` of twice the radius it is a sphere. If `place`
/// stretches it, it becomes a convex hull.
void add_capsule(LevelBuilder& out, double radius, double height, const Affine& place, Part style);

/// The corners of a faceted sphere.
std::vector<Vec3> sphere_points(Vec3 centre, double radius);

}  // namespace surefoot::io
