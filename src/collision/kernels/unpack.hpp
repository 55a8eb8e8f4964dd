#pragma once

#include <cstddef>
#include <cstring>

#include "collision/kernels/triangles.hpp"
#include "collision/packed_leaf.hpp"

// Reads packed leaves. `unpack` does what `unpack_leaf` does. `set_normals` gives a set of the batch's
// triangles, which must still be in the mesh's space, exactly the normals that a plain leaf would hold.
namespace surefoot::detail::SUREFOOT_LANES {

#ifdef SUREFOOT_LANES_CAN_UNPACK

SUREFOOT_INLINE unsigned unpack(const std::uint32_t* words, Leaf& leaf) {
  const auto* head = reinterpret_cast<const std::uint8_t*>(words);
  const unsigned vertex_count = head[offsetof(PackedLeaf, vertex_count)];
  const std::uint32_t* values = words + PackedLeaf::words;
  SUREFOOT_UNROLL
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const TableReader reader{head + offsetof(PackedLeaf, corners) + corner * tree_width};
    SUREFOOT_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
      store(leaf.rows[3 * corner + axis].data(), reader.read(values + axis * vertex_count, vertex_count));
    }
  }
  float material = 0;
  std::memcpy(&material, head + offsetof(PackedLeaf, material), sizeof material);
  const auto copy = [](void* to, const void* from) {
    store(static_cast<float*>(to), load(static_cast<const float*>(from)));
  };
  store(reinterpret_cast<float*>(leaf.material.data()), splat(material));
  if (head[offsetof(PackedLeaf, has_materials)] != 0) {
    copy(leaf.material.data(), values + std::size_t{3} * vertex_count);
  }
  copy(leaf.index.data(), head + offsetof(PackedLeaf, index));
  return head[offsetof(PackedLeaf, triangle_count)];
}

struct WideLanes3 {
  WideLanes x;
  WideLanes y;
  WideLanes z;
};

SUREFOOT_INLINE WideLanes3 wide_edge(const Batch& batch, unsigned row, unsigned first) {
  return {load_wide(&batch.rows[row][first]) - load_wide(&batch.rows[row_a][first]),
          load_wide(&batch.rows[row + 1][first]) - load_wide(&batch.rows[row_a + 1][first]),
          load_wide(&batch.rows[row + 2][first]) - load_wide(&batch.rows[row_a + 2][first])};
}

SUREFOOT_INLINE WideLanes3 wide_normals(const Batch& batch, unsigned first) {
  const WideLanes3 a = wide_edge(batch, row_b, first);
  const WideLanes3 b = wide_edge(batch, row_c, first);
  const WideLanes3 area{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  const WideLanes size = sqrt(area.x * area.x + area.y * area.y + area.z * area.z);
  return {area.x / size, area.y / size, area.z / size};
}

SUREFOOT_INLINE void set_normals(Batch& batch, unsigned first) {
  const WideLanes3 low = wide_normals(batch, first);
  const WideLanes3 high = wide_normals(batch, first + width / 2);
  store3(batch, row_normal, first,
         {narrow_lanes(low.x, high.x), narrow_lanes(low.y, high.y), narrow_lanes(low.z, high.z)});
}

#else

SUREFOOT_INLINE unsigned unpack(const std::uint32_t* words, Leaf& leaf) { return unpack_leaf(words, leaf); }

SUREFOOT_INLINE void set_normals(Batch& batch, unsigned first) {
  for (unsigned column = first; column < first + width && column < batch.triangle_count; ++column) {
    const Vec3 a = widen(batch.at(row_a, column));
    const Vec3 normal =
        normalized(cross(widen(batch.at(row_b, column)) - a, widen(batch.at(row_c, column)) - a));
    batch.rows[row_normal][column] = static_cast<float>(normal.x);
    batch.rows[row_normal + 1][column] = static_cast<float>(normal.y);
    batch.rows[row_normal + 2][column] = static_cast<float>(normal.z);
  }
}

#endif

}  // namespace surefoot::detail::SUREFOOT_LANES
