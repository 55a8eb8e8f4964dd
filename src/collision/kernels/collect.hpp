#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "collision/kernels.hpp"
#include "collision/kernels/triangles.hpp"

// From a mesh's tree to the near set.
namespace surefoot::detail::SUREFOOT_LANES {

SUREFOOT_INLINE Lanes3 turned(const Lanes3& v, const Placement& placement) {
  return splat(placement.axes[0]) * v.x + splat(placement.axes[1]) * v.y + splat(placement.axes[2]) * v.z;
}

SUREFOOT_INLINE Triangles made_local(const Triangles& own, const Placement& placement) {
  const Lanes3 high = splat(placement.origin_high);
  const Lanes3 low = splat(placement.origin_low);
  const Triangles moved{own.a - high - low, own.b - high - low, own.c - high - low, own.normal};
  if (!placement.rotated) {
    return moved;
  }
  return {turned(moved.a, placement), turned(moved.b, placement), turned(moved.c, placement),
          turned(moved.normal, placement)};
}

SUREFOOT_INLINE void write3(Batch& batch, unsigned row, unsigned column, const Packer& packer,
                            const Lanes3& v) {
  packer.write(&batch.rows[row][column], v.x);
  packer.write(&batch.rows[row + 1][column], v.y);
  packer.write(&batch.rows[row + 2][column], v.z);
}

SUREFOOT_INLINE void collect_leaf(const Leaf& leaf, const Placement& placement, NearSet& set, Batch& batch) {
  for (unsigned first = 0; first < tree_width; first += width) {
    if (batch.triangle_count + width > Batch::max_triangles) {
      make_room(set);
    }
    const Triangles triangles = made_local(load_triangles(leaf.rows, first), placement);
    const Lanes3 low = triangles.low();
    const Lanes3 high = triangles.high();
    const Mask near = overlaps(low, high, splat(placement.local_box.min), splat(placement.local_box.max));
    const Lanes3 reach = max(abs(low), abs(high));
    const Mask far = near & (max(max(reach.x, reach.y), reach.z) > splat(tolerance::far_vertex));

    // Writing nothing is cheaper than guessing wrongly whether there is anything to write.
    const unsigned chosen = bits(except(near, far) & triangles.plane_touches(placement.local_box));
    const Packer packer{chosen};
    const unsigned column = batch.triangle_count;
    write3(batch, row_a, column, packer, triangles.a);
    write3(batch, row_b, column, packer, triangles.b);
    write3(batch, row_c, column, packer, triangles.c);
    write3(batch, row_normal, column, packer, triangles.normal);
    packer.write(&batch.index[column], &leaf.index[first]);
    packer.write(&batch.material[column], &leaf.material[first]);
    const std::uint32_t owner = batch.owner_count - 1;
    for (unsigned i = 0; i < width; ++i) {
      batch.owner[column + i] = owner;
    }
    batch.triangle_count = column + count_lanes(chosen);

    for (unsigned rest = bits(far); rest != 0; rest &= rest - 1) {
      add_far_triangle(set, leaf, first + first_lane(rest));
    }
  }
}

inline void collect(const Node* nodes, const Leaf* leaves, const Placement& placement, NearSet& set,
                    Batch& batch) {
  constexpr unsigned leaves_at_once = 32;
  std::array<std::uint32_t, tree_width*(MeshTree::max_depth + 1)> pending;
  std::array<std::uint32_t, leaves_at_once + 2 * tree_width> found;
  pending[0] = 0;
  const Lanes3 low = splat(placement.mesh_box.min);
  const Lanes3 high = splat(placement.mesh_box.max);

  for (unsigned pending_count = 1; pending_count > 0;) {
    unsigned found_count = 0;
    while (pending_count > 0 && found_count < leaves_at_once) {
      const Node& node = nodes[pending[--pending_count]];
      for (unsigned first = 0; first < tree_width; first += width) {
        const unsigned touched =
            bits(overlaps(load3(node.rows, 0, first), load3(node.rows, 3, first), low, high));
        const unsigned is_leaf = node.leaf_columns >> first;
        Packer{touched & ~is_leaf}.write(&pending[pending_count], &node.child[first]);
        Packer{touched & is_leaf}.write(&found[found_count], &node.child[first]);
        pending_count += count_lanes(touched & ~is_leaf);
        found_count += count_lanes(touched & is_leaf);
      }
    }
    for (unsigned i = 0; i < found_count; ++i) {
      collect_leaf(leaves[found[i]], placement, set, batch);
    }
  }
}

inline unsigned list(const Batch& batch, const Box& box, float least_upright, std::uint16_t* columns) {
  unsigned count = 0;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Triangles triangles = load_triangles(batch.rows, first);
    const Mask wanted = triangles.bounds_touch(box) & triangles.plane_touches(box) &
                        (abs(triangles.normal.y) >= splat(least_upright));
    for (unsigned rest = bits(wanted); rest != 0; rest &= rest - 1) {
      columns[count++] = static_cast<std::uint16_t>(first + first_lane(rest));
    }
  }
  return count;
}

}  // namespace surefoot::detail::SUREFOOT_LANES
