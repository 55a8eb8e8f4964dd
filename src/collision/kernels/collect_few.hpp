#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

#include "collision/kernels.hpp"
#include "collision/kernels/placement.hpp"
#include "collision/kernels/triangles.hpp"

// Most fetches take a few triangles from a few leaves. These are put together in registers, and written once.
// A read of a row that was written in parts would stall until all those writes had finished.
namespace surefoot::detail::SUREFOOT_LANES {

#ifdef SUREFOOT_LANES_CAN_APPEND

struct Pick {
  const Leaf* leaf;
  unsigned lanes;
};

/// Writes the picked triangles into the batch's last set, which must have room for them, and pads that set.
SUREFOOT_INLINE void append_picks(const Pick* pick, const Pick* end, const Placement& placement,
                                  Batch& batch) {
  const unsigned kept = batch.triangle_count % width;
  const unsigned first = batch.triangle_count - kept;
  std::memset(&batch.owner[batch.triangle_count], static_cast<int>(batch.owner_count - 1), width);
  const Lanes nan = splat(std::numeric_limits<float>::quiet_NaN());
  const Lanes3 none{nan, nan, nan};
  Triangles set{none, none, none, none};
  unsigned filled = kept;
  for (; pick != end; ++pick) {
    const Leaf& leaf = *pick->leaf;
    const unsigned lanes = pick->lanes;
    const Appender appender{lanes, filled};
    const auto append = [&](const Lanes3& old, unsigned row) {
      const Lanes3 more = load3(leaf.rows, row, 0);
      return Lanes3{appender.append(old.x, more.x), appender.append(old.y, more.y),
                    appender.append(old.z, more.z)};
    };
    set = {append(set.a, row_a), append(set.b, row_b), append(set.c, row_c), append(set.normal, row_normal)};
    const Packer packer{lanes};
    packer.write(&batch.index[first + filled], leaf.index.data());
    packer.write(&batch.material[first + filled], leaf.material.data());
    filled += count_lanes(lanes);
  }
  set = {from_origin(set.a, placement), from_origin(set.b, placement), from_origin(set.c, placement),
         set.normal};
  if (placement.rotated) [[unlikely]] {
    set = {turned(set.a, placement), turned(set.b, placement), turned(set.c, placement),
           turned(set.normal, placement)};
  }
  if (kept > 0) [[unlikely]] {
    const Mask is_kept = first_lanes(kept);
    const Triangles old = load_triangles(batch.rows, first);
    set = {select(is_kept, old.a, set.a), select(is_kept, old.b, set.b), select(is_kept, old.c, set.c),
           select(is_kept, old.normal, set.normal)};
  }
  store3(batch, row_a, first, set.a);
  store3(batch, row_b, first, set.b);
  store3(batch, row_c, first, set.c);
  store3(batch, row_normal, first, set.normal);
  batch.triangle_count = first + filled;
  batch.is_padded = true;
}

SUREFOOT_NOINLINE inline void pack_picks(const Pick* pick, const Pick* end, const Placement& placement,
                                         Batch& batch) {
  const unsigned from = batch.triangle_count;
  unsigned column = from;
  for (; pick != end; column += count_lanes(pick++->lanes)) {
    pack_triangles(*pick->leaf, true, 0, pick->lanes, column, batch);
  }
  batch.triangle_count = column;
  make_local(batch, from, placement);
}

/// Adds the wanted triangles of some leaves to the batch, unless one may be far or the batch may have no
/// room. Then it returns false, and adds nothing.
SUREFOOT_INLINE bool collect_few(const std::uint32_t* found, unsigned count, const Placement& placement,
                                 Batch& batch) {
  if (unlikely(placement.may_reach_far) ||
      unlikely(batch.triangle_count + count * width > Batch::max_triangles)) {
    return false;
  }
  std::array<Pick, found_at_once + 2 * tree_width> picks;
  Pick* end = picks.data();
  unsigned filled = batch.triangle_count % width;
  const RegionLanes region{placement.box, placement.radius};
  for (const std::uint32_t* number = found; number != found + count; ++number) {
    const Leaf& leaf = placement.leaves[*number & ~MeshTree::wide_flag];
    const Triangles triangles = load_triangles(leaf.rows, 0);
    const Mask touching = triangles.bounds_touch(region);
    unsigned lanes =
        bits(touching & triangles.plane_touches(placement.centre, placement.half, placement.radius));
    if (*number >= MeshTree::wide_flag) [[unlikely]] {
      unsigned sorted = lanes;
      if (!sort_far_triangles(leaf, 0, bits(touching), placement, sorted)) {
        return false;
      }
      lanes = sorted;
    }
    *end = {&leaf, lanes};
    end += lanes != 0 ? 1 : 0;
    filled += count_lanes(lanes);
  }
  if (end == picks.data()) {
    return true;
  }
  batch.trail[mesh_leaves] = picks[0].leaf;
  batch.trail[mesh_leaves + 1] = end[-1].leaf;
  if (filled <= width) [[likely]] {
    append_picks(picks.data(), end, placement, batch);
  } else {
    pack_picks(picks.data(), end, placement, batch);
  }
  return true;
}

#else

SUREFOOT_INLINE bool collect_few(const std::uint32_t* /*found*/, unsigned /*count*/,
                                 const Placement& /*placement*/, Batch& /*batch*/) {
  return false;
}

#endif

}  // namespace surefoot::detail::SUREFOOT_LANES
