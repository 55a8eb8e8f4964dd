#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

#include "collision/kernels.hpp"
#include "collision/kernels/tree_walk.hpp"
#include "collision/kernels/unpack.hpp"
#include "math/prefetch.hpp"

// Copies the wanted triangles from a mesh's tree into the near set.
namespace surefoot::detail::SUREFOOT_LANES {

SUREFOOT_INLINE Lanes3 turned(const Lanes3& v, const Placement& placement) {
  return splat(placement.axes[0]) * v.x + splat(placement.axes[1]) * v.y + splat(placement.axes[2]) * v.z;
}

template <bool Rotated>
SUREFOOT_INLINE void make_set_local(Batch& batch, unsigned first, const Placement& placement) {
  std::memset(&batch.owner[first], static_cast<int>(batch.owner_count - 1), width);
  const Lanes3 high = splat(placement.origin_high);
  const Lanes3 low = splat(placement.origin_low);
  SUREFOOT_UNROLL
  for (unsigned row = 0; row < row_normal; row += 3) {
    const Lanes3 moved = load3(batch.rows, row, first) - high - low;
    store3(batch, row, first, Rotated ? turned(moved, placement) : moved);
  }
  if (Rotated) {
    store3(batch, row_normal, first, turned(load3(batch.rows, row_normal, first), placement));
  }
}

/// Triangles are picked and copied in the mesh's own space, and only those that were picked are made local.
template <bool HasNormals>
SUREFOOT_INLINE_LARGE void make_local(Batch& batch, unsigned from, unsigned end, const Placement& placement) {
  for (unsigned first = from; first < end; first += width) {
    if (!HasNormals) {
      set_normals(batch, first);
    }
    if (placement.rotated) [[unlikely]] {
      make_set_local<true>(batch, first, placement);
    } else {
      make_set_local<false>(batch, first, placement);
    }
  }
}

/// No vertex within this box of the mesh's space is beyond `tolerance::far_vertex`.
SUREFOOT_INLINE Box near_box(const Placement& placement) {
  // A turn makes a vertex up to √3 times as far along an axis.
  const float near = (tolerance::far_vertex - 1) * (placement.rotated ? 0.57F : 1);
  return grown({placement.origin_high, placement.origin_high},
               uniform(near) - rounding_at(placement.origin_high));
}

/// Finds the triangles whose edges are all far from the local origin, and those that no query can reach.
class EdgeInsets {
 public:
  /// `size` is that of each triangle's bounds, summed over the axes.
  SUREFOOT_INLINE EdgeInsets(const Placement& placement, Lanes size) {
    const Lanes rounding = size * splat(1e-6F);
    const Float3 reach = abs(placement.centre - placement.origin_high) + placement.half;
    inner_ = splat(tolerance::close_range + 0.5F) + rounding;
    outer_ = -(splat(max(max(reach.x(), reach.y()), reach.z()) + placement.radius + 0.5F) + rounding);
  }

  /// `area` is twice that between an edge and the origin. With the edge's `length` summed over the axes,
  /// their ratio is the half side of the largest cube that fits.
  SUREFOOT_INLINE void add(Lanes area, Lanes length) {
    inside_ &= bits(area > inner_ * length);
    outside_ |= bits(area < outer_ * length);
  }

  [[nodiscard]] SUREFOOT_INLINE unsigned inside() const { return inside_; }
  [[nodiscard]] SUREFOOT_INLINE unsigned outside() const { return outside_; }

 private:
  unsigned inside_ = ~0U;
  unsigned outside_ = 0;
  Lanes inner_;
  Lanes outer_;
};

/// Returns the far triangles that must be cut down, and adds to `dropped` those that no query can reach. An
/// axis-aligned plane is exact in floats at any size. So its triangle can stay whole, or be dropped, unless
/// one of its edges is near.
SUREFOOT_INLINE unsigned with_near_edges(const Triangles& own, const Triangles& local, unsigned far,
                                         const Placement& placement, unsigned& dropped) {
  const Lanes3 size = own.high() - own.low();
  const unsigned aligned = far & bits(min(min(size.x, size.y), size.z) <= zero());
  EdgeInsets insets{placement, size.x + size.y + size.z};
  const auto add = [&](const Lanes3& from, const Lanes3& to) {
    const Lanes3 edge = abs(to - from);
    insets.add(dot(cross(to - from, local.normal), from), edge.x + edge.y + edge.z);
  };
  add(local.a, local.b);
  add(local.b, local.c);
  add(local.c, local.a);
  dropped = aligned & insets.outside();
  return far & ~dropped & ~(aligned & insets.inside());
}

/// A large floor has far triangles on every tick. For level ones, the sums of `with_near_edges` take a third
/// of the work in plan. If each of the lanes can stay whole or be dropped, this removes the dropped ones from
/// `chosen` and returns true.
SUREFOOT_NOINLINE inline bool sort_level_triangles(const Leaf& leaf, unsigned first, unsigned lanes,
                                                   const Placement& placement, unsigned& chosen) {
  if (!placement.is_close || placement.rotated) {
    return false;
  }
  const Triangles own = load_triangles(leaf.rows, first);
  const Lanes3 size = own.high() - own.low();
  const auto local = [&](const Lanes3& v) {
    return v - splat(placement.origin_high) - splat(placement.origin_low);
  };
  const Lanes3 a = local(own.a);
  const Lanes3 b = local(own.b);
  const Lanes3 c = local(own.c);
  const Lanes area = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
  EdgeInsets insets{placement, size.x + size.z};
  const auto add = [&](const Lanes3& from, const Lanes3& to) {
    const Lanes3 edge = to - from;
    insets.add(negate_where(area < zero(), edge.x * from.z - edge.z * from.x), abs(edge.x) + abs(edge.z));
  };
  add(a, b);
  add(b, c);
  add(c, a);
  const unsigned level = bits((size.y <= zero()) & (abs(area) > zero()));
  if ((lanes & ~(level & (insets.inside() | insets.outside()))) != 0) {
    return false;
  }
  chosen &= ~insets.outside();
  return true;
}

/// Hands the set those of the lanes that reach too far for floats, and makes room for the rest. The batch
/// is all local afterwards. Returns the lanes that were handed over or dropped.
SUREFOOT_NOINLINE inline unsigned take_far_and_make_room(const Leaf& leaf, unsigned first, unsigned lanes,
                                                         const Placement& placement, unsigned local_count,
                                                         NearSet& set, Batch& batch) {
  if (placement.packed != nullptr) {
    make_local<false>(batch, local_count, batch.triangle_count, placement);
  } else {
    make_local<true>(batch, local_count, batch.triangle_count, placement);
  }
  const auto corner = [&](unsigned row) {
    const Lanes3 moved =
        load3(leaf.rows, row, first) - splat(placement.origin_high) - splat(placement.origin_low);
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
template <bool HasNormals>
SUREFOOT_INLINE void collect_leaf(const Leaf& leaf, unsigned used, bool may_reach_far,
                                  const Placement& placement, Progress& progress, NearSet& set,
                                  Batch& batch) {
  for (unsigned first = 0; first < tree_width; first += width) {
    const Triangles triangles = load_triangles(leaf.rows, first);
    const unsigned touching =
        bits(triangles.bounds_touch(RegionLanes{placement.box, placement.radius})) & (used >> first);
    unsigned chosen =
        HasNormals
            ? touching & bits(triangles.plane_touches(placement.centre, placement.half, placement.radius))
            : touching;
    const bool may_be_far =
        unlikely(may_reach_far) && (touching & ~bits(triangles.within(near_box(placement)))) != 0 &&
        !(has_fast_paths && sort_level_triangles(leaf, first, touching, placement, chosen));
    if (may_be_far || progress.count + width > Batch::max_triangles) [[unlikely]] {
      batch.triangle_count = progress.count;
      chosen &= ~take_far_and_make_room(leaf, first, touching, placement, progress.local_count, set, batch);
      progress = {batch.triangle_count, batch.triangle_count};
    }
    // Where packing takes one instruction per row, packing no lanes is cheaper than a mispredicted branch.
    if (width < tree_width && chosen == 0) {
      continue;
    }
    const Packer packer{chosen};
    const std::size_t column = progress.count;
    SUREFOOT_UNROLL
    for (unsigned row = 0; row < (HasNormals ? row_count : row_normal); ++row) {
      packer.write(&batch.rows[row][column], &leaf.rows[row][first]);
    }
    packer.write(&batch.index[column], &leaf.index[first]);
    packer.write(&batch.material[column], &leaf.material[first]);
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

/// Calls `visit(leaves, count)` with the child numbers of the leaves that touch `wanted()`.
template <class Wanted, class Visit>
SUREFOOT_INLINE void for_each_leaf_list(const Node* node, const Placement& placement, Wanted wanted,
                                        Trail& trail, Visit visit) {
  std::array<std::uint32_t, tree_width*(MeshTree::max_depth + 2)> pending;
  std::array<std::uint32_t, found_at_once + 2 * tree_width> found;
  trail[mesh_nodes] = node;
  for (unsigned pending_count = 0;; node = &placement.nodes[pending[--pending_count]]) {
    const unsigned count = walk(placement.nodes, node, wanted(), pending.data(), pending_count, found.data());
    trail[mesh_nodes + 1] = node;
    visit(found.data(), count);
    if (pending_count == 0) [[likely]] {
      return;
    }
  }
}

SUREFOOT_NOINLINE inline void collect_packed(const Node* start, const Placement& placement, NearSet& set,
                                             Batch& batch) {
  Progress progress{batch.triangle_count, batch.triangle_count};
  const auto take = [&](const std::uint32_t* found, unsigned count) {
    // A large mesh does not fit in the caches, and lines that are requested together cost only one wait.
    constexpr std::size_t usual_size = 192;
    for (unsigned i = 0; i < count; ++i) {
      prefetch(placement.packed + (found[i] & ~MeshTree::wide_flag), 0, usual_size);
    }
    for (unsigned i = 0; i < count; ++i) {
      const std::uint32_t* words = placement.packed + (found[i] & ~MeshTree::wide_flag);
      batch.trail[mesh_leaves + i % 2] = words;
      Leaf leaf;
      const unsigned used = (1U << unpack(words, leaf)) - 1;
      collect_leaf<false>(leaf, used, found[i] >= MeshTree::wide_flag || placement.may_reach_far, placement,
                          progress, set, batch);
    }
  };
  for_each_leaf_list(
      start, placement,
      [&] {
        return RegionLanes{placement.box, placement.radius};
      },
      batch.trail, take);
  batch.triangle_count = progress.count;
  make_local<false>(batch, progress.local_count, progress.count, placement);
}

SUREFOOT_FLATTEN inline void collect(const Node* start, const Placement& placement, NearSet& set,
                                     Batch& batch) {
  if (placement.packed != nullptr) {
    collect_packed(start, placement, set, batch);
    return;
  }
  Progress progress{batch.triangle_count, batch.triangle_count};
  const auto take = [&](const std::uint32_t* found, unsigned count) {
    const std::uint32_t min_far = placement.may_reach_far ? 0 : MeshTree::wide_flag;
    for (unsigned i = 0; i < count; ++i) {
      const Leaf& leaf = placement.leaves[found[i] & ~MeshTree::wide_flag];
      batch.trail[mesh_leaves + i % 2] = &leaf;
      collect_leaf<true>(leaf, ~0U, found[i] >= min_far, placement, progress, set, batch);
    }
  };
  // The leaves of a small mesh are large beside a hull, so the quicker test finds hardly any more of them.
  for_each_leaf_list(
      start, placement, [&] { return BoxLanes{placement.bounds}; }, batch.trail, take);
  batch.triangle_count = progress.count;
  make_local<true>(batch, progress.local_count, progress.count, placement);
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
