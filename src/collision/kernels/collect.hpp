#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "collision/kernels.hpp"
#include "collision/kernels/collect_few.hpp"
#include "collision/kernels/placement.hpp"
#include "collision/kernels/tree_walk.hpp"
#include "collision/kernels/unpack.hpp"
#include "math/prefetch.hpp"

// Copies the wanted triangles from a mesh's tree into the near set.
namespace surefoot::detail::SUREFOOT_LANES {

/// Hands the set those of the lanes that reach too far for floats, and makes room for the rest. The batch
/// is all local afterwards. Returns the lanes that were handed over or dropped.
SUREFOOT_NOINLINE inline unsigned take_far_and_make_room(const Leaf& leaf, unsigned first, unsigned lanes,
                                                         const Placement& placement, unsigned local_count,
                                                         NearSet& set, Batch& batch) {
  make_local(batch, local_count, placement);
  const auto corner = [&](unsigned row) {
    const Lanes3 moved = from_origin(load3(leaf.rows, row, first), placement);
    return placement.rotated ? turned(moved, placement) : moved;
  };
  Triangles local{corner(row_a), corner(row_b), corner(row_c), {}};
  const Lanes3 reach = max(max(abs(local.a), abs(local.b)), abs(local.c));
  unsigned far = lanes & bits(max(max(reach.x, reach.y), reach.z) > splat(tolerance::far_vertex));
  unsigned dropped = 0;
  if (placement.is_close && !placement.rotated) {
    // A packed leaf has no normals. That of an axis-aligned triangle is the sign of its area along each axis.
    const Lanes3 area = cross(local.b - local.a, local.c - local.a);
    const auto sign = [](Lanes part) {
      return select(abs(part) > zero(), negate_where(part < zero(), splat(1)), zero());
    };
    local.normal = {sign(area.x), sign(area.y), sign(area.z)};
    far = with_near_edges(load_triangles(leaf.rows, first), local, far, placement, dropped);
  }
  for (unsigned rest = far; rest != 0; rest &= rest - 1) {
    add_far_triangle(set, leaf, first + first_lane(rest));
  }
  if (batch.triangle_count + width > Batch::max_triangles) {
    make_room(set);
  }
  return far | dropped;
}

/// How far the copying of a mesh has come. The counts stay in registers, where the batch's would not.
struct Progress {
  unsigned count;
  /// How many of the batch's triangles are local already.
  unsigned local_count;
};

/// `used` has a bit for each column that may hold a triangle.
SUREFOOT_INLINE_LARGE void collect_leaf(const Leaf& leaf, bool has_normals, unsigned used, bool may_reach_far,
                                        const Placement& placement, Progress& progress, NearSet& set,
                                        Batch& batch) {
  for (unsigned first = 0; first < tree_width; first += width) {
    const Triangles triangles = load_triangles(leaf.rows, first);
    const unsigned touching =
        bits(triangles.bounds_touch(RegionLanes{placement.box, placement.radius})) & (used >> first);
    unsigned chosen =
        has_normals
            ? touching & bits(triangles.plane_touches(placement.centre, placement.half, placement.radius))
            : touching;
    const bool may_be_far =
        unlikely(may_reach_far) && !sort_far_triangles(leaf, first, touching, placement, chosen);
    if (may_be_far || progress.count + width > Batch::max_triangles) [[unlikely]] {
      batch.triangle_count = progress.count;
      chosen &= ~take_far_and_make_room(leaf, first, touching, placement, progress.local_count, set, batch);
      progress = {batch.triangle_count, batch.triangle_count};
    }
    // Where packing takes one instruction per row, packing no lanes is cheaper than a mispredicted branch.
    if (width < tree_width && chosen == 0) {
      continue;
    }
    pack_triangles(leaf, has_normals, first, chosen, progress.count, batch);
    progress.count += count_lanes(chosen);
  }
}

inline void close(Batch& batch) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const unsigned end = batch.triangle_count;
  SUREFOOT_UNROLL
  for (unsigned row = 0; row < row_count; ++row) {
    store(&batch.rows[row][end], splat(nan));
  }
}

/// Writes the child numbers of the chosen columns, and returns how many there are.
SUREFOOT_INLINE unsigned list_children(const Shortcut& cell, std::uint32_t chosen, std::uint32_t* list) {
  unsigned count = 0;
  for (; chosen != 0; chosen &= chosen - 1) {
    list[count++] = cell.child[first_lane(chosen)];
  }
  return count;
}

/// Calls `visit(leaves, count)` with the child numbers of the leaves that touch `wanted()`, and perhaps of
/// some that are only near it.
template <class Wanted, class Visit>
SUREFOOT_INLINE void for_each_leaf_list(const Placement& placement, Wanted wanted, Trail& trail,
                                        Visit visit) {
  std::array<std::uint32_t, tree_width*(MeshTree::max_depth + 2) + Shortcut::capacity> pending;
  std::array<std::uint32_t, found_at_once + 2 * tree_width> found;
  static_assert(Shortcut::capacity < found_at_once);
  pending[0] = 0;
  unsigned pending_count = 1;
  unsigned count = 0;
  if (has_shortcuts && likely(placement.shortcuts != nullptr) &&
      likely(Shortcuts::can_answer(placement.bounds))) {
    const auto [cell, lower, upper] = placement.shortcuts->search(placement.bounds);
    leave_trail(trail, mesh_shortcut, cell);
    const std::uint32_t touched = columns_at_most(cell->faces, lower, upper);
    const std::uint32_t inner = touched & ~cell->leaf_columns;
    pending_count = unlikely(inner != 0) ? list_children(*cell, inner, pending.data()) : 0;
    count = list_children(*cell, touched & cell->leaf_columns, found.data());
  }
  do {
    if (pending_count > 0) {
      const Node* node = &placement.nodes[pending[--pending_count]];
      count = walk(placement.nodes, node, wanted(), pending.data(), pending_count, found.data(), count);
      leave_trail(trail, mesh_node, node);
    }
    visit(found.data(), std::exchange(count, 0));
  } while (unlikely(pending_count > 0));
}

SUREFOOT_NOINLINE inline void collect_packed(const Placement& placement, NearSet& set, Batch& batch) {
  Progress progress{batch.triangle_count, batch.triangle_count};
  const auto take = [&](const std::uint32_t* found, unsigned count) {
    // A large mesh does not fit in the caches, and lines that are requested together cost only one wait.
    constexpr std::size_t usual_size = 192;
    for (unsigned i = 0; i < count; ++i) {
      prefetch(placement.packed + (found[i] & ~MeshTree::wide_flag), 0, usual_size);
    }
    for (unsigned i = 0; i < count; ++i) {
      const std::uint32_t* words = placement.packed + (found[i] & ~MeshTree::wide_flag);
      leave_trail(batch.trail, mesh_leaves + i % 2, words);
      Leaf leaf;
      const unsigned used = (1U << unpack(words, leaf)) - 1;
      collect_leaf(leaf, false, used, found[i] >= MeshTree::wide_flag || placement.may_reach_far, placement,
                   progress, set, batch);
    }
  };
  for_each_leaf_list(
      placement,
      [&] {
        return RegionLanes{placement.box, placement.radius};
      },
      batch.trail, take);
  batch.triangle_count = progress.count;
  make_local(batch, progress.local_count, placement);
}

SUREFOOT_NOINLINE SUREFOOT_FLATTEN inline void collect_many(const std::uint32_t* found, unsigned count,
                                                            const Placement& placement, NearSet& set,
                                                            Batch& batch) {
  Progress progress{batch.triangle_count, batch.triangle_count};
  for (unsigned i = 0; i < count; ++i) {
    const Leaf& leaf = placement.leaves[found[i] & ~MeshTree::wide_flag];
    leave_trail(batch.trail, mesh_leaves + i % 2, &leaf);
    collect_leaf(leaf, true, ~0U, found[i] >= MeshTree::wide_flag || placement.may_reach_far, placement,
                 progress, set, batch);
  }
  batch.triangle_count = progress.count;
  make_local(batch, progress.local_count, placement);
}

SUREFOOT_INLINE void collect_leaves(const std::uint32_t* found, unsigned count, const Placement& placement,
                                    NearSet& set, Batch& batch) {
  if (!collect_few(found, count, placement, batch)) {
    collect_many(found, count, placement, set, batch);
  }
}

SUREFOOT_FLATTEN inline void collect(const Placement& placement, NearSet& set, Batch& batch) {
  if (placement.packed != nullptr) {
    collect_packed(placement, set, batch);
    return;
  }
  const auto take = [&](const std::uint32_t* found, unsigned count) {
    collect_leaves(found, count, placement, set, batch);
  };
  // The leaves of a small mesh are large beside a hull, so the quicker test finds hardly any more of them.
  for_each_leaf_list(
      placement, [&] { return BoxLanes{placement.bounds}; }, batch.trail, take);
}

inline unsigned list(const Batch& batch, const Box& box, float min_upright, std::uint16_t* columns) {
  const Float3 half = (box.max - box.min) * 0.5F;
  unsigned count = 0;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Triangles triangles = load_triangles(batch.rows, first);
    const Mask wanted = triangles.bounds_touch(box) & triangles.plane_touches(box.min + half, half, 0) &
                        (abs(triangles.normal.y) >= splat(min_upright));
    for (unsigned rest = bits(wanted); rest != 0; rest &= rest - 1) {
      columns[count++] = static_cast<std::uint16_t>(first + first_lane(rest));
    }
  }
  return count;
}

}  // namespace surefoot::detail::SUREFOOT_LANES
