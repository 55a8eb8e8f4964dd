#pragma once

#include <array>

#include "collision/kernels.hpp"
#include "collision/kernels/box.hpp"
#include "collision/kernels/capsule.hpp"
#include "collision/kernels/collect.hpp"

// Sweeps and overlaps of any volume against a batch. Each lane's result depends on its own triangle alone,
// and the winner is picked by a total order, so neither lane width nor order can change a bit.
namespace surefoot::detail::SUREFOOT_LANES {

/// Takes a hit if it counts and beats the best so far. The caller then fills in the rest.
SUREFOOT_INLINE bool take_hit(const Batch& batch, unsigned column, const Cast& cast, float order,
                              bool on_face, Float3 normal, LocalHit& best) {
  const Owner& owner = batch.owners[batch.owner[column]];
  if (!beats(best, order, on_face, normal, cast.move, owner.id, batch.index[column])) {
    return false;
  }
  const Float3 front = batch.at(row_normal, column);
  const Float3 corner = batch.at(row_a, column);
  const float height = dot(front, cast.volume.centre - corner);
  const float reach = cast.volume.reach(front);
  if (!stops(cast, owner, normal, front, height - reach)) {
    return false;
  }
  best.order = order;
  best.on_face = on_face;
  best.gap = abs(height) - reach;
  best.normal = normal;
  best.face_normal = dot(front, normal) < 0 ? -front : front;
  best.corners = {corner, batch.at(row_b, column), batch.at(row_c, column)};
  best.piece = piece_at(batch, column);
  return true;
}

/// Tests faces, and returns for each lane the earliest time at which an edge could still be hit.
SUREFOOT_INLINE Lanes sweep_faces(const Batch& batch, unsigned first, const Cast& cast, const Box& bounds,
                                  float least_rate, LocalHit& best) {
  const Triangles triangles = load_triangles(batch.rows, first);
  const Facing plane = facing(triangles, cast.volume);
  const Lanes3 move = splat(cast.move);
  const Lanes rate = -dot(plane.normal, move);
  const Lanes end_gap = plane.gap - rate;
  const Lanes touch = splat(cast.volume.is_point() ? 0 : tolerance::touch);
  const Lanes slop = splat(tolerance::edge_slop);
  const Mask near = triangles.bounds_touch(bounds);

  Mask on_face =
      near & (rate > splat(least_rate)) & (plane.gap > splat(-tolerance::inside)) & (end_gap <= -touch);
  if (any(on_face)) {
    const Lanes time = select(plane.gap < touch, zero(), plane.gap / rate);
    const Lanes3 lead = splat(cast.volume.centre) + move * time + foremost(plane.normal, cast.volume.half);
    on_face = on_face & triangles.covers(lead);
    for (unsigned rest = bits(on_face & (time <= splat(best.order))); rest != 0; rest &= rest - 1) {
      const unsigned i = first_lane(rest);
      if (take_hit(batch, first + i, cast, lane(time, i), true, lane(plane.normal, i), best)) {
        best.fraction = best.order;
        best.point = lane(lead, i) - best.normal * cast.volume.radius;
      }
    }
  }
  const Mask reaches_plane = except(near, on_face) & (min(plane.gap, end_gap) < -slop);
  return select(reaches_plane, select(plane.gap > -slop, (plane.gap + slop) / rate, zero()),
                splat(LocalHit::none));
}

inline void sweep_edges(const Batch& batch, unsigned first, const Cast& cast, Mask wanted, Lanes earliest,
                        float distance, LocalHit& best) {
  const Triangles triangles = load_triangles(batch.rows, first);
  const float least_rate = distance * tolerance::parallel;
  const EdgeHits hits = cast.volume.is_box() ? sweep_box(triangles, wanted, cast, least_rate)
                                             : sweep_capsule(triangles, cast, least_rate);
  const Lanes order = max(hits.time, earliest);
  for (unsigned rest = bits(wanted & (order <= splat(min(best.order, 1)))); rest != 0; rest &= rest - 1) {
    const unsigned i = first_lane(rest);
    const Float3 normal = normalized(lane(hits.away, i));
    if (take_hit(batch, first + i, cast, lane(order, i), false, normal, best)) {
      const float rate = max(-dot(normal, cast.move), least_rate);
      best.fraction =
          max(best.order - min(tolerance::edge_slop / rate, tolerance::edge_backoff / distance), 0);
      best.point = cast.volume.centre + cast.move * best.order + vertical(lane(hits.height, i)) -
                   normal * (cast.volume.radius - tolerance::edge_slop);
    }
  }
}

/// Faces come first, because they are cheap and usually win, which rules out most edges.
inline void sweep(const Batch& batch, const Cast& cast, LocalHit& best) {
  const Box bounds = cast.volume.swept_bounds(cast.move);
  const float distance = length(cast.move);
  std::array<float, Batch::row_length> earliest;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    store(&earliest[first], sweep_faces(batch, first, cast, bounds, distance * tolerance::parallel, best));
  }
  if (cast.volume.is_point() || (best.order == 0 && best.on_face)) {
    return;
  }
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Lanes from = load(&earliest[first]);
    const Mask wanted = from <= splat(min(best.order, 1));
    if (any(wanted)) {
      sweep_edges(batch, first, cast, wanted, from, distance, best);
    }
  }
}

inline void overlap(const Batch& batch, const Volume& volume, LocalOverlap& best) {
  const Box bounds = grown(volume.swept_bounds({}), uniform(-tolerance::margin - tolerance::edge_slop));
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Triangles triangles = load_triangles(batch.rows, first);
    const Facing plane = facing(triangles, volume);
    const Mask wanted = triangles.bounds_touch(bounds) & (plane.gap < splat(-tolerance::overlap));
    if (!any(wanted)) {
      continue;
    }
    const Depths depths = volume.is_box() ? overlap_box(triangles, plane, wanted, volume)
                                          : overlap_capsule(triangles, plane, volume);
    for (unsigned rest = bits(wanted & (depths.depth > splat(tolerance::overlap))); rest != 0;
         rest &= rest - 1) {
      const unsigned i = first_lane(rest);
      const Piece piece = piece_at(batch, first + i);
      Float3 normal = normalized(lane(depths.away, i));
      if (abs(lane(plane.height, i)) < tolerance::touch && dot(normal, lane(plane.normal, i)) > 0.99F) {
        normal = normal.y < 0 ? -normal : normal;  // Cut through the middle, so either side will do: go up.
      }
      if (!piece.owner.one_way && beats(best, lane(depths.depth, i), normal, piece.owner.id, piece.index)) {
        best = {lane(depths.depth, i), normal, piece, false};
      }
    }
  }
}

constexpr Kernels kernel_table(Simd simd) { return {simd, collect, sweep, overlap, list}; }

}  // namespace surefoot::detail::SUREFOOT_LANES
