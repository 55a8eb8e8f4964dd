#pragma once

#include "collision/kernels.hpp"
#include "collision/kernels/capsule.hpp"

// Proofs that a move meets nothing. Each stands in for an overlap at the start, a sweep along the move and a
// sweep down from its end, and succeeds only where it gives the same bits as they do.
namespace surefoot::detail::SUREFOOT_LANES {

/// A triangle that stays further than this from a volume is out of its way, whatever the rounding (m).
inline constexpr float clearance = 1e-3F;

SUREFOOT_NOINLINE inline bool are_beside(const Batch& batch, unsigned first, Mask wanted,
                                         const Volume& capsule, const Float3& move) {
  const Triangles triangles = load_triangles(batch.rows, first);
  return !any(
      except(wanted, passes_beside(triangles, facing(triangles, capsule), capsule, move, -clearance)));
}

/// Whether a set of triangles, other than the `exempt` ones, stays out of a volume's way.
SUREFOOT_INLINE bool are_clear(const Batch& batch, unsigned first, const Facing& plane, Mask exempt,
                               const Volume& volume, const Float3& move) {
  const Lanes end_gap = plane.gap + dot(plane.normal, splat(move));
  const Mask near = except(min(plane.gap, end_gap) <= splat(clearance), exempt);
  if (!any(near)) {
    return true;
  }
  // A plane that only touches the hull is most likely a wall. One that cuts it has its triangle elsewhere.
  return !any(near & (plane.gap > splat(-tolerance::inside))) && !volume.is_box() &&
         are_beside(batch, first, near, volume, move);
}

inline bool is_flight_clear(const Batch& batch, const Volume& volume, const Float3& move) {
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Mask none = splat(1) < zero();
    if (!are_clear(batch, first, facing(load_triangles(batch.rows, first), volume), none, volume, move)) {
      return false;
    }
  }
  return true;
}

inline bool is_walk_clear(const Batch& batch, const Volume& volume, const Float3& move, const Float3& sole,
                          LevelFloor& floor) {
  bool found = false;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Triangles triangles = load_triangles(batch.rows, first);
    const Facing plane = facing(triangles, volume);
    const Mask is_level =
        abs(plane.normal.x) + abs(plane.normal.y - splat(1)) + abs(plane.normal.z) <= zero();
    const Mask rests_on = is_level & (abs(plane.gap) < splat(tolerance::touch));
    if (!are_clear(batch, first, plane, rests_on, volume, move)) {
      return false;
    }
    // The sweep down would hit all of these at once, and nothing can beat such a hit.
    for (unsigned rest = bits(rests_on & triangles.covers(splat(sole))); rest != 0; rest &= rest - 1) {
      const unsigned column = first + first_lane(rest);
      const Owner& owner = batch.owners[batch.owner[column]];
      if (owner.one_way || owner.one_sided) [[unlikely]] {
        return false;
      }
      const Float3 front = batch.at(row_normal, column);
      const Float3 normal = front.y() < 0 ? Float3{-front.x(), 1, -front.z()} : front;
      if (!found ||
          ranks_before(owner.id, batch.index[column], normal, piece_at(batch, floor.column), floor.normal)) {
        floor.normal = normal;
        floor.column = column;
        found = true;
      }
    }
  }
  return found;
}

}  // namespace surefoot::detail::SUREFOOT_LANES
