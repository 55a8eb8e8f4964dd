#pragma once

#include "formats/gltf_file.hpp"
#include "level/geometry.hpp"

namespace surefoot::io::gltf {

inline constexpr std::size_t max_node_depth = 512;

inline Vec3 vector_at(const std::vector<double>& values, std::size_t first) {
  return {values[first], values[first + 1], values[first + 2]};
}
inline Quat rotation_at(const std::vector<double>& values, std::size_t first) {
  return normalized(Quat{values[first], values[first + 1], values[first + 2], values[first + 3]});
}
/// Reads a column-major 4 x 4 matrix.
inline Affine matrix_at(const std::vector<double>& values, std::size_t first) {
  return {vector_at(values, first), vector_at(values, first + 4), vector_at(values, first + 8),
          vector_at(values, first + 12)};
}

/// The transform from the node's space to its parent's.
Affine local_transform(const Json& node);

/// The nodes of the file's scene that have no parent or, if it has no scene, all such nodes.
std::vector<std::uint64_t> root_nodes(const File& file);

/// The world transform of any node in a file. Joints and collision meshes may be outside the scene.
class NodeTransforms {
 public:
  explicit NodeTransforms(const File& file) : file_{&file} {}

  Affine to_world(std::uint64_t node);
  bool is_below(std::uint64_t node, std::uint64_t ancestor);
  /// The node, then its parent, and so on up to a root.
  std::vector<std::uint64_t> path_up(std::uint64_t node);

 private:
  const File* file_;
  std::optional<std::map<std::uint64_t, std::uint64_t>> parents_;
  std::map<std::uint64_t, Affine> known_;
};

}  // namespace surefoot::io::gltf
