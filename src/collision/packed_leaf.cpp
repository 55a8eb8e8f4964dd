#include "collision/packed_leaf.hpp"

#include <algorithm>
#include <cstring>

namespace surefoot::detail {

void append_packed_leaf(std::span<const Triangle> triangles, std::vector<std::uint32_t>& words) {
  // Vertices are compared by their bits, so that -0 is kept.
  using Bits = std::array<std::uint32_t, 3>;
  std::array<Bits, PackedLeaf::max_vertices> vertices{};
  PackedLeaf head{};
  head.material = triangles[0].material;
  for (const Triangle& triangle : triangles) {
    for (unsigned corner = 0; corner < 3; ++corner) {
      const Bits vertex = __builtin_bit_cast(Bits, triangle.corners[corner]);
      const auto number = static_cast<std::uint8_t>(
          std::find(vertices.begin(), vertices.begin() + head.vertex_count, vertex) - vertices.begin());
      vertices[number] = vertex;
      head.vertex_count = std::max<std::uint8_t>(head.vertex_count, number + 1);
      head.corners[corner][head.triangle_count] = number;
    }
    head.has_materials = triangle.material != head.material ? 1 : head.has_materials;
    head.index[head.triangle_count++] = triangle.index;
  }
  for (const std::uint32_t word : __builtin_bit_cast(std::array<std::uint32_t, PackedLeaf::words>, head)) {
    words.push_back(word);
  }
  for (unsigned axis = 0; axis < 3; ++axis) {
    for (const Bits& vertex : std::span{vertices}.first(head.vertex_count)) {
      words.push_back(vertex[axis]);
    }
  }
  for (const Triangle& triangle : triangles.first(head.has_materials != 0 ? triangles.size() : 0)) {
    words.push_back(triangle.material);
  }
}

unsigned unpack_leaf(const std::uint32_t* words, Leaf& leaf) {
  PackedLeaf head;
  std::memcpy(&head, words, sizeof head);
  const std::uint32_t* values = words + PackedLeaf::words;
  for (unsigned axis = 0; axis < 3; ++axis, values += head.vertex_count) {
    for (unsigned corner = 0; corner < 3; ++corner) {
      for (unsigned column = 0; column < tree_width; ++column) {
        leaf.rows[3 * corner + axis][column] =
            __builtin_bit_cast(float, values[head.corners[corner][column]]);
      }
    }
  }
  for (unsigned column = 0; column < tree_width; ++column) {
    leaf.material[column] = head.has_materials != 0 ? values[column] : head.material;
  }
  leaf.index = head.index;
  return head.triangle_count;
}

}  // namespace surefoot::detail
