#pragma once

#include <limits>

#include "collision/kernels/capsule.hpp"

// A triangle's separator is a plane that has the whole triangle behind it, so a hull that stays in front
// cannot hit it. The overlap at the start of a move finds the one that is furthest from the capsule. The
// move's sweeps stay close by, so for them one product rules out nearly every triangle that they miss.
namespace surefoot::detail::SUREFOOT_LANES {

SUREFOOT_INLINE void store_separators(const Batch& batch, unsigned first, const Lanes3& normal,
                                      Lanes offset) {
  store(&batch.separators[0][first], normal.x);
  store(&batch.separators[1][first], normal.y);
  store(&batch.separators[2][first], normal.z);
  store(&batch.separators[3][first], offset);
}

/// Takes the plane that is square to the shortest line from the edges to the capsule, where that is further
/// away than the triangle's own plane. Returns the distance to the capsule.
SUREFOOT_NOINLINE inline Lanes separate_by_edges(const Batch& batch, unsigned first, const Volume& capsule) {
  const Triangles triangles = load_triangles(batch.rows, first);
  const Lanes3 centre = splat(capsule.centre);
  const Lanes half_axis = splat(capsule.half.y());
  const Corners corners = corners_from(centre, triangles);
  const NearestEdge edge =
      nearest_edge(corners, half_axis, {triangles.normal, splat(std::numeric_limits<float>::infinity())});
  const Lanes3 across = edge.away * (splat(1) / sqrt(edge.distance_squared));
  const Lanes foremost = max(max(dot(across, corners[0]), dot(across, corners[1])), dot(across, corners[2]));
  const Lanes gap = -foremost - abs(across.y) * half_axis - splat(capsule.radius);
  const Facing plane = facing(triangles, capsule);
  // An edge that meets the axis gives no direction.
  const Mask is_better =
      (gap > plane.gap) & (edge.distance_squared > splat(tolerance::seam * tolerance::seam));
  store_separators(batch, first, select(is_better, across, plane.normal),
                   select(is_better, foremost + dot(across, centre), dot(plane.normal, triangles.a)));
  return select(is_better, gap, plane.gap);
}

/// Finds the separators of a set of triangles, and returns their distances to the capsule.
SUREFOOT_INLINE Lanes separate(const Batch& batch, unsigned first, const Volume& capsule) {
  const Triangles triangles = load_triangles(batch.rows, first);
  const Facing plane = facing(triangles, capsule);
  if (any(plane.gap < splat(-tolerance::overlap))) {
    return separate_by_edges(batch, first, capsule);
  }
  store_separators(batch, first, plane.normal, dot(plane.normal, triangles.a));
  return plane.gap;
}

/// How near a cast comes to each separator. It is negative if the volume crosses it.
SUREFOOT_INLINE Lanes min_separation(const Batch& batch, unsigned first, const Cast& cast) {
  const Lanes3 normal = load3(batch.separators, 0, first);
  return dot(normal, splat(cast.volume.centre)) - load(&batch.separators[3][first]) -
         reach_along(normal, cast.volume) + min(dot(normal, splat(cast.move)), zero());
}

}  // namespace surefoot::detail::SUREFOOT_LANES
