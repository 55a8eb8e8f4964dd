#pragma once

#include <array>

#include "collision/kernels.hpp"
#include "collision/kernels/box.hpp"
#include "collision/kernels/capsule.hpp"
#include "collision/kernels/collect.hpp"

// Sweeps and overlaps of any volume against a batch. Each lane's result depends on its own triangle alone,
// and the winner is picked by a total order, so neither lane width nor order can change a bit.
namespace surefoot::detail::SUREFOOT_LANES {

/// Records a hit if the surface stops the cast and beats the best hit so far. The caller then fills in the
/// rest.
SUREFOOT_INLINE_LARGE bool take_hit(const Batch& batch, unsigned column, const Cast& cast, float order,
                                    bool on_face, Float3 normal, LocalHit& best) {
  const Owner& owner = batch.owners[batch.owner[column]];
  if (!beats(best, order, on_face, normal, cast.move, owner.id, batch.index[column])) {
    return false;
  }
  if (owner.one_way || cast.filters_by_slope()) [[unlikely]] {
    const Float3 front = batch.at(row_normal, column);
    const float gap = dot(front, cast.volume.centre - batch.at(row_a, column)) - cast.volume.reach(front);
    if (!stops(cast, owner, normal, front, gap)) {
      return false;
    }
  }
  best.order = order;
  best.on_face = on_face;
  best.on_rounded = false;
  best.normal = normal;
  best.piece = piece_at(batch, column);
  return true;
}

/// A move that nears a surface by less than this runs along it.
SUREFOOT_INLINE float min_rate_of(const Cast& cast) {
  return dot(abs(cast.move), uniform(tolerance::parallel));
}

/// Tests faces, and returns the other lanes whose planes the volume cuts on its way.
SUREFOOT_INLINE Mask sweep_faces(const Batch& batch, unsigned first, const Cast& cast, LocalHit& best) {
  const Facing plane = facing(load_triangles(batch.rows, first), cast.volume);
  const Lanes rate = -dot(plane.normal, splat(cast.move));
  const Lanes end_gap = plane.gap - rate;
  const Mask cuts_plane = min(plane.gap, end_gap) < splat(-tolerance::edge_slop);
  const Lanes touch = splat(cast.volume.is_point() ? 0 : tolerance::touch);
  Mask on_face =
      (rate > splat(min_rate_of(cast))) & (plane.gap > splat(-tolerance::inside)) & (end_gap <= -touch);
  if (!any(on_face)) {
    return cuts_plane;
  }
  const Lanes time = select(plane.gap < touch, zero(), plane.gap / rate);
  const Lanes3 lead =
      splat(cast.volume.centre) + splat(cast.move) * time + foremost(plane.normal, cast.volume);
  on_face = on_face & load_triangles(batch.rows, first).covers(lead);
  for (unsigned rest = bits(on_face & (time <= splat(best.order))); rest != 0; rest &= rest - 1) {
    const unsigned i = first_lane(rest);
    const Float3 normal = lane(plane.normal, i);
    if (take_hit(batch, first + i, cast, lane(time, i), true, normal, best)) {
      best.fraction = best.order;
      best.gap = lane(plane.gap, i);
      best.face_normal = normal;
      best.point = lane(lead, i) - normal * cast.volume.radius;
    }
  }
  return except(cuts_plane, on_face);
}

SUREFOOT_NOINLINE inline void sweep_edges(const Batch& batch, unsigned first, const Cast& cast, Mask wanted,
                                          LocalHit& best) {
  const Triangles triangles = load_triangles(batch.rows, first);
  const Facing plane = facing(triangles, cast.volume);
  const Lanes depth = plane.gap + splat(tolerance::edge_slop);
  const Lanes earliest = select(depth > zero(), depth / -dot(plane.normal, splat(cast.move)), zero());
  wanted = wanted & (earliest <= splat(min(best.order, 1)));
  if (!cast.volume.is_box() && any(wanted)) {
    wanted = except(wanted, passes_beside(triangles, plane, cast.volume, cast.move));
  }
  if (!any(wanted)) {
    return;
  }
  const float min_rate = min_rate_of(cast);
  const EdgeHits hits = cast.volume.is_box() ? sweep_box(triangles, wanted, cast, min_rate)
                                             : sweep_capsule(triangles, wanted, cast, min_rate);
  const Lanes order = max(hits.time, earliest);
  for (unsigned rest = bits(wanted & (order <= splat(min(best.order, 1)))); rest != 0; rest &= rest - 1) {
    const unsigned i = first_lane(rest);
    const unsigned column = first + i;
    const Float3 normal = normalized(lane(hits.away, i));
    if (take_hit(batch, column, cast, lane(order, i), false, normal, best)) {
      const Float3 front = batch.at(row_normal, column);
      best.face_normal = dot(front, normal) < 0 ? -front : front;
      best.corners = {batch.at(row_a, column), batch.at(row_b, column), batch.at(row_c, column)};
      const float rate = max(-dot(normal, cast.move), min_rate);
      best.fraction =
          max(best.order - min(tolerance::edge_slop / rate, tolerance::edge_backoff / length(cast.move)), 0);
      best.point = cast.volume.centre + cast.move * best.order + vertical(lane(hits.height, i)) -
                   normal * (cast.volume.radius - tolerance::edge_slop);
    }
  }
}

/// Edges meet a hull that is smaller by the slop, so this leaves out those that the hull only touches.
SUREFOOT_INLINE void sweep_cut_planes(const Batch& batch, unsigned first, const Cast& cast, Mask cut,
                                      LocalHit& best) {
  if (!any(cut) || cast.volume.is_point() || (best.order == 0 && best.on_face)) {
    return;
  }
  const Box bounds = cast.volume.swept_bounds(cast.move, -tolerance::edge_slop / 2);
  if (const Mask wanted = cut & load_triangles(batch.rows, first).bounds_touch(bounds); any(wanted)) {
    sweep_edges(batch, first, cast, wanted, best);
  }
}

/// Faces come first, because they are cheap and usually win, which rules out most edges.
SUREFOOT_NOINLINE inline void sweep_several_sets(const Batch& batch, const Cast& cast, LocalHit& best) {
  std::array<Mask, Batch::row_length / width> cut;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    cut[first / width] = sweep_faces(batch, first, cast, best);
  }
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    sweep_cut_planes(batch, first, cast, cut[first / width], best);
  }
}

inline void sweep(const Batch& batch, const Cast& cast, LocalHit& best) {
  // Most casts have one set of eight lanes, and need not pay for setting up a loop.
  if (width == tree_width && batch.triangle_count <= width) {
    sweep_cut_planes(batch, 0, cast, sweep_faces(batch, 0, cast, best), best);
  } else {
    sweep_several_sets(batch, cast, best);
  }
}

SUREFOOT_NOINLINE inline void overlap_lanes(const Batch& batch, unsigned first, Mask wanted,
                                            const Volume& volume, LocalOverlap& best) {
  const Triangles triangles = load_triangles(batch.rows, first);
  wanted = wanted & triangles.bounds_touch(volume.swept_bounds({}, -tolerance::edge_slop));
  if (!any(wanted)) {
    return;
  }
  const Facing plane = facing(triangles, volume);
  if (!volume.is_box()) {
    wanted = except(wanted, passes_beside(triangles, plane, volume, {}));
  }
  if (!any(wanted)) {
    return;
  }
  const Depths depths = volume.is_box() ? overlap_box(triangles, plane, wanted, volume)
                                        : overlap_capsule(triangles, plane, volume);
  for (unsigned rest = bits(wanted & (depths.depth > splat(tolerance::overlap))); rest != 0;
       rest &= rest - 1) {
    const unsigned i = first_lane(rest);
    const Piece piece = piece_at(batch, first + i);
    Float3 normal = normalized(lane(depths.away, i));
    if (abs(lane(plane.height, i)) < tolerance::touch && abs(dot(normal, lane(plane.normal, i))) > 0.99F) {
      // Cut through the middle, so either side will do: go up, or to the front of a wall.
      const bool wall = abs(normal.y()) < tolerance::square;
      normal = (wall ? dot(normal, lane(triangles.normal, i)) : normal.y()) < 0 ? -normal : normal;
    }
    if (!piece.owner.one_way && beats(best, lane(depths.depth, i), normal, piece.owner.id, piece.index)) {
      best = {lane(depths.depth, i), normal, piece, false};
    }
  }
}

inline void overlap(const Batch& batch, const Volume& volume, LocalOverlap& best) {
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Mask wanted = facing(load_triangles(batch.rows, first), volume).gap < splat(-tolerance::overlap);
    if (any(wanted)) {
      overlap_lanes(batch, first, wanted, volume, best);
    }
  }
}

constexpr Kernels kernel_table(Simd simd) { return {simd, collect, close, sweep, overlap, list}; }

}  // namespace surefoot::detail::SUREFOOT_LANES
