#pragma once

#include "formats/gltf_mesh.hpp"
#include "level/colliders.hpp"

// Colliders that a file states with KHR_physics_rigid_bodies or OMI_physics_body.
namespace surefoot::io::gltf {

/// One collider or trigger of a node. It has a `shape`, a `mesh` or a `mesh_node`.
struct StatedCollider {
  const Json* shape = nullptr;
  /// True if the shape is in OMI's list, whose default sizes differ from those of Khronos.
  bool omi = false;
  std::optional<std::uint64_t> mesh;
  std::optional<std::uint64_t> mesh_node;
  bool convex = false;
  bool trigger = false;
  /// Has the same meaning as `Collider::friction`.
  std::optional<double> friction;
};

class PhysicsReader {
 public:
  PhysicsReader(File& file, NodeTransforms& transforms, MeshReader& meshes, LevelBuilder& out)
      : file_{&file}, transforms_{&transforms}, meshes_{&meshes}, out_{&out} {}

  /// `parent` is null for a root. A shape of an unknown type is left out, with a hint.
  std::vector<StatedCollider> colliders_of(const Json& node, const Json& parent);
  void add(const StatedCollider& stated, std::uint64_t node, const Affine& to_world, const Part& style);

 private:
  [[nodiscard]] const Json& listed(const char* extension_name, const char* kind, std::uint64_t index) const;
  [[nodiscard]] std::optional<StatedCollider> khronos_collider(const Json& property) const;
  [[nodiscard]] std::optional<StatedCollider> omi_collider(const Json& property) const;
  /// Reads a body's `collider` or `trigger` property, and its material.
  [[nodiscard]] std::optional<StatedCollider> collider_in(const Json& property, bool omi) const;
  void gather_meshes(std::uint64_t node, const Affine& place, std::size_t depth, Mesh& all);
  void add_shape(const StatedCollider& stated, const Affine& place, const Part& style);

  File* file_;
  NodeTransforms* transforms_;
  MeshReader* meshes_;
  LevelBuilder* out_;
  std::size_t nodes_gathered_ = 0;
};

}  // namespace surefoot::io::gltf
