#pragma once

#include <array>

#include "collision/kernels.hpp"
#include "collision/kernels/box.hpp"
#include "collision/kernels/capsule.hpp"
#include "collision/kernels/collect.hpp"
#include "collision/kernels/collect_box.hpp"
#include "collision/kernels/proofs.hpp"
#include "collision/kernels/separators.hpp"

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
  if (owner.one_way || owner.one_sided || cast.filters_by_slope()) [[unlikely]] {
    const Float3 front = batch.at(row_normal, column);
    const float gap = dot(front, cast.volume.centre - batch.at(row_a, column)) - cast.volume.reach(front);
    // A ray's centre ends on the plane, so a face is judged by the side that was hit.
    const Float3 from_face =
        on_face ? normal : cast.volume.centre + cast.move * order - batch.at(row_a, column);
    if (!stops(cast, owner, normal, front, gap) || (owner.one_sided && dot(front, from_face) < 0)) {
      return false;
    }
  }
  best.order = order;
  best.on_face = on_face;
  best.on_rounded = false;
  best.normal = normal;
  // A whole piece would be copied through the stack, and that stalls.
  best.piece.owner = owner;
  best.piece.index = batch.index[column];
  best.piece.material = batch.material[column];
  return true;
}

/// Tests faces, and returns the other lanes whose planes the volume cuts on its way.
SUREFOOT_INLINE Mask sweep_faces(const Batch& batch, unsigned first, const Cast& cast, LocalHit& best) {
  const Facing plane = facing(load_triangles(batch.rows, first), cast.volume);
  const Lanes rate = -dot(plane.normal, splat(cast.move));
  const Lanes end_gap = plane.gap - rate;
  const Mask cuts_plane = min(plane.gap, end_gap) < splat(-tolerance::edge_slop);
  const Lanes touch = splat(cast.volume.is_point() ? 0 : tolerance::touch);
  Mask on_face =
      (rate > splat(min_rate_of(cast.move))) & (plane.gap > splat(-tolerance::inside)) & (end_gap <= -touch);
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

SUREFOOT_INLINE bool uses_separators(const Batch& batch) { return has_fast_paths && batch.has_separators; }

/// The time at which the volume that is smaller by the slop reaches each plane.
SUREFOOT_INLINE Lanes earliest_edge_hit(const Facing& plane, const Cast& cast) {
  const Lanes depth = plane.gap + splat(tolerance::edge_slop);
  return select(depth > zero(), depth / -dot(plane.normal, splat(cast.move)), zero());
}

/// Sweeps against the edges of a set of triangles. `column_of(lane)` gives a triangle's column in the batch.
template <class ColumnOf>
SUREFOOT_INLINE void sweep_edges(const Batch& batch, const Triangles& triangles, Mask wanted,
                                 ColumnOf column_of, const Cast& cast, LocalHit& best) {
  const float min_rate = min_rate_of(cast.move);
  const Facing plane = facing(triangles, cast.volume);
  const EdgeHits hits = cast.volume.is_box() ? sweep_box(triangles, wanted, cast, min_rate)
                                             : sweep_capsule(triangles, plane, wanted, cast, min_rate);
  const Lanes order = max(hits.time, earliest_edge_hit(plane, cast));
  for (unsigned rest = bits(wanted & (order <= splat(min(best.order, 1)))); rest != 0; rest &= rest - 1) {
    const unsigned i = first_lane(rest);
    const unsigned column = column_of(i);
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

SUREFOOT_NOINLINE inline void sweep_edges(const Batch& batch, unsigned first, Mask wanted, const Cast& cast,
                                          LocalHit& best) {
  sweep_edges(
      batch, load_triangles(batch.rows, first), wanted, [first](unsigned i) { return first + i; }, cast,
      best);
}

SUREFOOT_NOINLINE inline Mask may_hit_edges(const Batch& batch, unsigned first, Mask wanted, const Cast& cast,
                                            float until) {
  const Triangles triangles = load_triangles(batch.rows, first);
  const Facing plane = facing(triangles, cast.volume);
  wanted = wanted & (earliest_edge_hit(plane, cast) <= splat(until));
  return cast.volume.is_box() || !any(wanted)
             ? wanted
             : except(wanted, passes_beside(triangles, plane, cast.volume, cast.move * until,
                                            splat(tolerance::edge_slop / 2)));
}

/// Of the triangles whose planes the volume cuts, those whose edges may beat the best hit. Edges meet a hull
/// that is smaller by the slop, so this leaves out those that the hull only touches.
SUREFOOT_INLINE Mask edge_candidates(const Batch& batch, unsigned first, Mask cut, const Cast& cast,
                                     const LocalHit& best) {
  if (!any(cut)) {
    return cut;
  }
  if (uses_separators(batch)) {
    cut = cut & (min_separation(batch, first, cast) < splat(-tolerance::edge_slop / 2));
    // Only a hit that cuts the move short lets the tests below rule out more.
    if (!any(cut) || best.order > 1) {
      return cut;
    }
  }
  const Mask wanted =
      cut & load_triangles(batch.rows, first).bounds_cut(cast.volume, cast.move, tolerance::edge_slop / 2);
  return any(wanted) ? may_hit_edges(batch, first, wanted, cast, min(best.order, 1)) : wanted;
}

SUREFOOT_INLINE bool edges_may_win(const Cast& cast, const LocalHit& best) {
  return !cast.volume.is_point() && !(best.order == 0 && best.on_face);
}

inline constexpr auto column_numbers = [] {
  std::array<std::uint32_t, Batch::row_length> numbers{};
  for (std::uint32_t column = 0; column < numbers.size(); ++column) {
    numbers[column] = column;
  }
  return numbers;
}();

/// On a dense mesh, a few triangles of each set need the costly sweep against edges. This packs them into
/// full sets.
class EdgeQueue {
 public:
  SUREFOOT_INLINE EdgeQueue(const Batch& batch, const Cast& cast, LocalHit& best)
      : batch_{batch}, cast_{cast}, best_{best} {}

  SUREFOOT_INLINE void add(unsigned first, unsigned lanes) {
    if (count_ + count_lanes(lanes) > width) {
      run();
    }
    const Packer packer{lanes};
    const Batch& batch = batch_;
    const std::size_t count = count_;
    count_ += count_lanes(lanes);
    SUREFOOT_UNROLL
    for (unsigned row = 0; row < row_count; ++row) {
      packer.write(&rows_[row][count], &batch.rows[row][first]);
    }
    packer.write(&columns_[count], &column_numbers[first]);
  }

  SUREFOOT_NOINLINE void run() {
    sweep_edges(
        batch_, load_triangles(rows_, 0), first_lanes(count_), [this](unsigned i) { return columns_[i]; },
        cast_, best_);
    count_ = 0;
  }

  [[nodiscard]] SUREFOOT_INLINE bool empty() const { return count_ == 0; }

 private:
  alignas(32) std::array<std::array<float, std::size_t{2} * width>, row_count> rows_;
  std::array<std::uint32_t, std::size_t{2} * width> columns_;
  unsigned count_ = 0;
  const Batch& batch_;
  const Cast& cast_;
  LocalHit& best_;
};

/// Faces come first, because they are cheap and usually win, which rules out most edges.
SUREFOOT_NOINLINE inline void sweep_several_sets(const Batch& batch, const Cast& cast, LocalHit& best) {
  std::array<Mask, Batch::row_length / width> cut;
  const bool skips_sets = uses_separators(batch) && !cast.volume.is_point();
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const bool is_missed =
        skips_sets && !any(min_separation(batch, first, cast) < splat(tolerance::edge_slop / 2));
    cut[first / width] = is_missed ? first_lanes(0) : sweep_faces(batch, first, cast, best);
  }
  if (!edges_may_win(cast, best)) {
    return;
  }
  EdgeQueue queue{batch, cast, best};
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Mask wanted = edge_candidates(batch, first, cut[first / width], cast, best);
    if (!any(wanted)) {
      continue;
    }
    // With fewer lanes, packing costs more than it saves.
    if constexpr (width == tree_width) {
      queue.add(first, bits(wanted));
    } else {
      sweep_edges(batch, first, wanted, cast, best);
    }
  }
  if (width == tree_width && !queue.empty()) {
    queue.run();
  }
}

inline void sweep(const Batch& batch, const Cast& cast, LocalHit& best) {
  // Most casts have one set of eight lanes, and need not pay for setting up a loop.
  if (width == tree_width && batch.triangle_count <= width) {
    const Mask cut = sweep_faces(batch, 0, cast, best);
    if (edges_may_win(cast, best)) {
      if (const Mask wanted = edge_candidates(batch, 0, cut, cast, best); any(wanted)) {
        sweep_edges(batch, 0, wanted, cast, best);
      }
    }
  } else {
    sweep_several_sets(batch, cast, best);
  }
}

SUREFOOT_NOINLINE inline void overlap_lanes(const Batch& batch, unsigned first, Mask wanted,
                                            const Volume& volume, LocalOverlap& best) {
  const Triangles triangles = load_triangles(batch.rows, first);
  wanted = wanted & triangles.bounds_cut(volume, {}, tolerance::edge_slop);
  if (!any(wanted)) {
    return;
  }
  const Facing plane = facing(triangles, volume);
  if (!volume.is_box()) {
    wanted = except(wanted, passes_beside(triangles, plane, volume, {}, splat(tolerance::graze)));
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
    const bool is_solid =
        !piece.owner.one_way && !(piece.owner.one_sided && lane(plane.height, i) < tolerance::touch);
    if (is_solid && beats(best, lane(depths.depth, i), normal, piece.owner.id, piece.index)) {
      best = {lane(depths.depth, i), normal, piece, false};
    }
  }
}

inline void overlap(const Batch& batch, const Volume& volume, LocalOverlap& best) {
  const bool separates = has_fast_paths && !volume.is_box();
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    if (separates && !any(separate(batch, first, volume) < splat(-tolerance::graze))) {
      continue;
    }
    const Mask wanted = facing(load_triangles(batch.rows, first), volume).gap < splat(-tolerance::overlap);
    if (any(wanted)) {
      overlap_lanes(batch, first, wanted, volume, best);
    }
  }
  batch.has_separators = batch.has_separators || separates;
}

constexpr Kernels kernel_table(Simd simd) {
  Kernels table{simd, search, collect, close, sweep, overlap, list, nullptr, nullptr, nullptr};
  if constexpr (has_fast_paths) {
    table.is_flight_clear = is_flight_clear;
    table.is_walk_clear = is_walk_clear;
    table.collect_box = collect_box;
  }
  return table;
}

}  // namespace surefoot::detail::SUREFOOT_LANES
