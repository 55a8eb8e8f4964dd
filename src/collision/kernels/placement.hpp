#pragma once

#include <cstring>

#include "collision/kernels.hpp"
#include "collision/kernels/triangles.hpp"
#include "collision/kernels/unpack.hpp"

// How a mesh's vertices become local ones, and which triangles reach too far for that.
namespace surefoot::detail::SUREFOOT_LANES {

SUREFOOT_INLINE_LARGE Lanes3 from_origin(const Lanes3& vertex, const Placement& placement) {
  return vertex - splat(placement.origin_high) - splat(placement.origin_low);
}

SUREFOOT_INLINE_LARGE Lanes3 turned(const Lanes3& v, const Placement& placement) {
  return splat(placement.axes[0]) * v.x + splat(placement.axes[1]) * v.y + splat(placement.axes[2]) * v.z;
}

/// Copies chosen triangles into the batch from `column` on, still in the mesh's space.
SUREFOOT_INLINE void pack_triangles(const Leaf& leaf, bool has_normals, unsigned first, unsigned chosen,
                                    std::size_t column, Batch& batch) {
  const Packer packer{chosen};
  const unsigned rows = has_normals ? row_count : row_normal;
  SUREFOOT_UNROLL
  for (unsigned row = 0; row < rows; ++row) {
    packer.write(&batch.rows[row][column], &leaf.rows[row][first]);
  }
  packer.write(&batch.index[column], &leaf.index[first]);
  packer.write(&batch.material[column], &leaf.material[first]);
}

/// Triangles are picked and copied in the mesh's own space, and only those that were picked are made local.
SUREFOOT_INLINE_LARGE void make_local(Batch& batch, unsigned from, const Placement& placement) {
  batch.is_padded = false;
  for (unsigned first = from; first < batch.triangle_count; first += width) {
    std::memset(&batch.owner[first], static_cast<int>(batch.owner_count - 1), width);
    if (placement.packed != nullptr) {
      set_normals(batch, first);
    }
    SUREFOOT_UNROLL
    for (unsigned row = 0; row < row_normal; row += 3) {
      store3(batch, row, first, from_origin(load3(batch.rows, row, first), placement));
    }
    for (unsigned row = 0; unlikely(placement.rotated) && row < row_count; row += 3) {
      store3(batch, row, first, turned(load3(batch.rows, row, first), placement));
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
  SUREFOOT_INLINE_LARGE void add(const Lanes3& from, const Lanes3& to, const Lanes3& normal) {
    const Lanes3 edge = abs(to - from);
    add(dot(cross(to - from, normal), from), edge.x + edge.y + edge.z);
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
  insets.add(local.a, local.b, local.normal);
  insets.add(local.b, local.c, local.normal);
  insets.add(local.c, local.a, local.normal);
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
  const Lanes3 a = from_origin(own.a, placement);
  const Lanes3 b = from_origin(own.b, placement);
  const Lanes3 c = from_origin(own.c, placement);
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

/// Returns true if none of the lanes needs to be cut down. It may remove from `chosen` some that no query can
/// reach.
SUREFOOT_INLINE bool sort_far_triangles(const Leaf& leaf, unsigned first, unsigned lanes,
                                        const Placement& placement, unsigned& chosen) {
  return (lanes & ~bits(load_triangles(leaf.rows, first).within(near_box(placement)))) == 0 ||
         (has_fast_paths && sort_level_triangles(leaf, first, lanes, placement, chosen));
}

}  // namespace surefoot::detail::SUREFOOT_LANES
