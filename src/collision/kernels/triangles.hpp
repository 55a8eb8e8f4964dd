#pragma once

#include "collision/batch.hpp"
#include "math/lanes/vectors.hpp"

namespace surefoot::detail::SUREFOOT_LANES {

template <class Rows>
SUREFOOT_INLINE Lanes3 load3(const Rows& rows, unsigned row, unsigned column) {
  return {load(&rows[row][column]), load(&rows[row + 1][column]), load(&rows[row + 2][column])};
}

SUREFOOT_INLINE void store3(Batch& batch, unsigned row, unsigned column, const Lanes3& v) {
  store(&batch.rows[row][column], v.x);
  store(&batch.rows[row + 1][column], v.y);
  store(&batch.rows[row + 2][column], v.z);
}

/// One triangle a lane.
struct Triangles {
  Lanes3 a;
  Lanes3 b;
  Lanes3 c;
  Lanes3 normal;

  [[nodiscard]] SUREFOOT_INLINE Lanes3 low() const { return min(min(a, b), c); }
  [[nodiscard]] SUREFOOT_INLINE Lanes3 high() const { return max(max(a, b), c); }
  [[nodiscard]] SUREFOOT_INLINE_LARGE Mask bounds_touch(const Box& box) const {
    return overlaps(low(), high(), splat(box.min), splat(box.max));
  }
  [[nodiscard]] SUREFOOT_INLINE Mask bounds_touch(const RegionLanes& region) const {
    return region.touches(low(), high());
  }
  /// Whether a swept volume goes at least `depth` into the triangle's bounds.
  [[nodiscard]] SUREFOOT_INLINE_LARGE Mask bounds_cut(const Volume& volume, const Float3& move,
                                                      float depth) const {
    const Region swept = volume.swept_region(move, -depth);
    return volume.is_box() ? bounds_touch(swept.bounds())
                           : bounds_touch(RegionLanes{swept.core, swept.radius});
  }
  [[nodiscard]] SUREFOOT_INLINE Mask within(const Box& box) const {
    return overlaps(high(), low(), splat(box.min), splat(box.max));
  }
  [[nodiscard]] SUREFOOT_INLINE Mask plane_touches(const Float3& centre, const Float3& half,
                                                   float radius) const {
    return abs(dot(normal, splat(centre) - a)) <= dot(abs(normal), splat(half)) + splat(radius);
  }

  /// Whether a point, seen along the normal, is within the triangle.
  [[nodiscard]] SUREFOOT_INLINE_LARGE Mask covers(const Lanes3& point) const {
    return inside_edge(a, b, point) & inside_edge(b, c, point) & inside_edge(c, a, point);
  }
  /// The same as `covers` for the triangles whose normal is exactly vertical, in two thirds of the time.
  [[nodiscard]] SUREFOOT_INLINE Mask level_face_covers(const Lanes3& point) const {
    const auto inside = [&](const Lanes3& from, const Lanes3& to) {
      const Lanes3 edge = to - from;
      return (edge.z * (point.x - from.x) - edge.x * (point.z - from.z)) * normal.y >= seam_of(edge);
    };
    return inside(a, b) & inside(b, c) & inside(c, a);
  }
  /// The same for the triangles whose normal is exactly level.
  [[nodiscard]] SUREFOOT_INLINE Mask upright_face_covers(const Lanes3& point) const {
    const auto inside = [&](const Lanes3& from, const Lanes3& to) {
      const Lanes3 edge = to - from;
      const Lanes3 offset = point - from;
      return (normal.z * edge.x - normal.x * edge.z) * offset.y - normal.z * edge.y * offset.x +
                 normal.x * edge.y * offset.z >=
             seam_of(edge);
    };
    return inside(a, b) & inside(b, c) & inside(c, a);
  }

 private:
  SUREFOOT_INLINE static Lanes seam_of(const Lanes3& edge) {
    const Lanes3 size = abs(edge);
    return (size.x + size.y + size.z) * splat(-tolerance::seam);
  }
  [[nodiscard]] SUREFOOT_INLINE Mask inside_edge(const Lanes3& from, const Lanes3& to,
                                                 const Lanes3& point) const {
    const Lanes3 edge = to - from;
    return dot(cross(normal, edge), point - from) >= seam_of(edge);
  }
};

template <class Rows>
SUREFOOT_INLINE Triangles load_triangles(const Rows& rows, unsigned column) {
  return {load3(rows, row_a, column), load3(rows, row_b, column), load3(rows, row_c, column),
          load3(rows, row_normal, column)};
}

/// A volume's position relative to each triangle's plane.
struct Facing {
  /// The plane's normal, turned toward the volume's centre.
  Lanes3 normal;
  /// The distance of the volume's centre from the plane, along the triangle's own normal.
  Lanes height;
  /// The distance from the plane to the nearest point of the volume. Negative when the plane cuts it.
  Lanes gap;
};

/// From the volume's centre to its furthest point along a unit vector.
SUREFOOT_INLINE Lanes reach_along(const Lanes3& normal, const Volume& volume) {
  return volume.is_box() ? dot(abs(normal), splat(volume.half))
                         : abs(normal.y) * splat(volume.half.y()) + splat(volume.radius);
}

SUREFOOT_INLINE_LARGE Facing facing(const Triangles& triangles, const Volume& volume) {
  const Lanes height = dot(triangles.normal, splat(volume.centre) - triangles.a);
  return {negate_where(height < zero(), triangles.normal), height,
          abs(height) - reach_along(triangles.normal, volume)};
}

/// The vector from the volume's centre to the point of its box that is nearest a plane. Along an axis that is
/// square to the normal, all are as near, and the middle is taken.
SUREFOOT_INLINE Lanes foremost(Lanes normal, float half) {
  return select(abs(normal) > splat(tolerance::square), negate_where(normal > zero(), splat(half)), zero());
}
SUREFOOT_INLINE_LARGE Lanes3 foremost(const Lanes3& normal, const Volume& volume) {
  const Lanes y = foremost(normal.y, volume.half.y());
  if (!volume.is_box()) {
    return {zero(), y, zero()};
  }
  return {foremost(normal.x, volume.half.x()), y, foremost(normal.z, volume.half.z())};
}

}  // namespace surefoot::detail::SUREFOOT_LANES
