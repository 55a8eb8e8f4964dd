#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/mesh_tree.hpp"

namespace surefoot::detail {

/// The start of a leaf of a large mesh. Such a leaf stores each vertex once, and has no normals. After this
/// come the x, the y and the z of all its vertices, and then the materials if they differ.
struct PackedLeaf {
  static constexpr unsigned max_vertices = 3 * tree_width;
  static constexpr unsigned words = 16;
  /// Whole sets of lanes are read, so this many spare words follow the last leaf.
  static constexpr unsigned padding = 2 * tree_width;

  /// For each of the three corners, the number of each triangle's vertex.
  std::array<std::array<std::uint8_t, tree_width>, 3> corners;
  std::uint8_t triangle_count;
  std::uint8_t vertex_count;
  std::uint8_t has_materials;
  std::uint8_t unused;
  /// The material of all the triangles, unless `has_materials` is set.
  std::uint32_t material;
  std::array<std::uint32_t, tree_width> index;
};
static_assert(sizeof(PackedLeaf) == PackedLeaf::words * sizeof(std::uint32_t));

/// Appends a leaf of up to eight triangles.
void append_packed_leaf(std::span<const Triangle> triangles, std::vector<std::uint32_t>& words);

/// Fills in all of `leaf` but the normals, and returns the number of triangles. The other columns have no
/// meaning.
unsigned unpack_leaf(const std::uint32_t* words, Leaf& leaf);

}  // namespace surefoot::detail
