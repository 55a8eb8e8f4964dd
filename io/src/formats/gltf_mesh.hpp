#pragma once

#include "formats/gltf_nodes.hpp"
#include "level/builder.hpp"

namespace surefoot::io::gltf {

/// A node's triangles, and the transform of each instance.
struct PlacedMesh {
  Mesh mesh;
  std::vector<Affine> places;
};

/// Reads meshes as they are shown before any animation plays.
class MeshReader {
 public:
  /// The builder assigns material indices, and collects the hints.
  MeshReader(File& file, NodeTransforms& transforms, LevelBuilder& out)
      : file_{&file}, transforms_{&transforms}, out_{&out} {}

  /// One of the file's meshes, with its own morph weights.
  const Mesh& plain(std::uint64_t index);
  /// The mesh of a node, with the node's morph weights, skin and instances.
  PlacedMesh of_node(const Json& node, const Affine& to_world);

 private:
  Mesh read(std::uint64_t index, const Json& node);
  Mesh read_primitive(const Json& primitive, std::uint64_t mode);
  void apply_morph_targets(const Json& primitive, const Json& weights, Mesh& mesh);
  std::vector<Affine> joint_matrices(std::uint64_t skin);
  void apply_skin(const Json& primitive, const std::vector<Affine>& joints, Mesh& mesh);
  [[nodiscard]] bool is_skinned(const Json& node) const;
  std::vector<Affine> instances_of(const Json& node, const Affine& to_world);

  File* file_;
  NodeTransforms* transforms_;
  LevelBuilder* out_;
  std::map<std::uint64_t, Mesh> plain_;
};

}  // namespace surefoot::io::gltf
