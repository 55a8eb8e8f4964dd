#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "math/float3.hpp"
#include "surefoot/math.hpp"
#include "surefoot/shape.hpp"

namespace surefoot::detail {

inline constexpr unsigned tree_width = 8;

/// The rows in which triangles are stored, in leaves and in the near set: x, y and z of each.
enum Row : unsigned { row_a = 0, row_b = 3, row_c = 6, row_normal = 9, row_count = 12 };

/// Up to eight triangles, one a column. Unused columns hold NaN, which fails every test.
struct alignas(64) Leaf {
  std::array<std::array<float, tree_width>, row_count> rows;
  std::array<std::uint32_t, tree_width> index;
  std::array<std::uint32_t, tree_width> material;
};

/// The boxes of up to eight children. Unused columns hold NaN.
struct alignas(64) Node {
  /// The minimum x, y and z, and then the maximum.
  std::array<std::array<float, tree_width>, 6> rows;
  std::array<std::uint32_t, tree_width> child;
  /// One bit a child, set when it is a leaf.
  unsigned leaf_columns;
};

/// An eight-wide bounding-volume hierarchy over triangles. The first node is the root.
struct MeshTree {
  static constexpr unsigned max_depth = 40;
  /// A leaf whose box is wider than this from corner to corner (m) has a flag set in its child number.
  static constexpr float wide_leaf = 48;
  static constexpr std::uint32_t wide_flag = 1U << 31U;
  /// A mesh with at least this many triangles has packed leaves. They take longer to read, but only a third
  /// of the memory. Queries give the same bits with either form.
  static constexpr std::size_t min_packed_triangles = 32'768;

  std::vector<Node> nodes;
  /// A tree has only one of these two. In `packed`, a leaf's child number is the index of its first word.
  std::vector<Leaf> leaves;
  std::vector<std::uint32_t> packed;

  [[nodiscard]] std::size_t memory_bytes() const {
    return nodes.capacity() * sizeof(Node) + leaves.capacity() * sizeof(Leaf) +
           packed.capacity() * sizeof(std::uint32_t);
  }
};

/// A box that touches nothing, and adds nothing to a box that it is merged with.
inline constexpr Box nowhere{uniform(std::numeric_limits<float>::infinity()),
                             uniform(-std::numeric_limits<float>::infinity())};

Node empty_node();
void set_child(Node& node, unsigned column, const Box& box, std::uint32_t child, bool is_leaf);

/// How often a character's query touches a box: the volume in which the query's centre may then lie, with
/// the query taken as the box about an upright person.
float exposure(const Box& box);

/// The unit normal, by the right-hand rule, or none for a triangle too thin to have one.
std::optional<Vec3> triangle_normal(Vec3 a, Vec3 b, Vec3 c);

/// Each triangle must have a normal.
MeshTree build_mesh_tree(std::span<const Triangle> triangles);

Triangle triangle_in(const Leaf& leaf, unsigned column);
/// All the triangles, in the order of the leaves.
std::vector<Triangle> triangles_in(const MeshTree& tree);

}  // namespace surefoot::detail
