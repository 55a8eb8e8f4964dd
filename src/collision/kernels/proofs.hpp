#pragma once

#include "collision/kernels.hpp"
#include "collision/kernels/capsule.hpp"

// The kernels of the motor's fast paths. A proof that a move is clear stands in for an overlap at the start,
// a sweep along the move and a sweep down from its end. It succeeds only where it gives the same bits as they
// do.
namespace surefoot::detail::SUREFOOT_LANES {

/// A triangle that stays further than this from a volume is out of its way, whatever the rounding (m).
inline constexpr float clearance = 1e-3F;

SUREFOOT_INLINE Mask is_level(const Facing& plane) {
  return abs(plane.normal.x) + abs(plane.normal.y - splat(1)) + abs(plane.normal.z) <= zero();
}
SUREFOOT_INLINE Mask is_upright(const Facing& plane) { return abs(plane.normal.y) <= zero(); }
/// Whether a move into the plane would hit it at once.
SUREFOOT_INLINE Mask is_touched(const Facing& plane) {
  return (plane.gap > splat(-tolerance::inside)) & (plane.gap < splat(tolerance::touch));
}

/// `stretch` is how much further down the capsule reaches than the hull that it stands for.
SUREFOOT_NOINLINE inline bool are_beside(const Batch& batch, unsigned first, Mask wanted,
                                         const Volume& capsule, float stretch, const Float3& move) {
  const Triangles triangles = load_triangles(batch.rows, first);
  const Facing plane = facing(triangles, capsule);
  // Where a plane cuts deep into the hull, only the edges of its triangle count, and the hull may touch
  // those. The top of a crate is such a triangle, to a hull that slides along the crate's side.
  const Lanes max_gap =
      plane.gap + max(dot(plane.normal, splat(move)), zero()) + abs(plane.normal.y) * splat(stretch);
  const Lanes shrink =
      select(max_gap < splat(-2 * tolerance::inside), splat(tolerance::edge_slop / 2), splat(-clearance));
  return !any(except(wanted, passes_beside(triangles, plane, capsule, move, shrink)));
}

/// Whether a set of triangles, other than the `exempt` ones, stays out of a volume's way.
SUREFOOT_INLINE bool are_clear(const Batch& batch, unsigned first, const Facing& plane, Mask exempt,
                               const Volume& volume, float stretch, const Float3& move) {
  const Lanes rate = -dot(plane.normal, splat(move));
  const Lanes min_gap = min(plane.gap, plane.gap - rate);
  Mask near = except(min_gap <= splat(clearance), exempt);
  if (!any(near)) {
    return true;
  }
  // An upright wall cannot stop a sweep down, so the hull may run along it.
  near = except(near, is_upright(plane) & (min_gap > splat(-tolerance::edge_slop / 2)) &
                          ((rate <= splat(min_rate_of(move))) | (min_gap > splat(-tolerance::touch))));
  if (!any(near)) {
    return true;
  }
  // A plane that only touches the hull is most likely a wall. Any other may have its triangle elsewhere.
  return !any(near & is_touched(plane)) && !volume.is_box() &&
         are_beside(batch, first, near, volume, stretch, move);
}

inline bool is_flight_clear(const Batch& batch, const Volume& volume, float stretch, const Float3& move) {
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Mask none = splat(1) < zero();
    if (!are_clear(batch, first, facing(load_triangles(batch.rows, first), volume), none, volume, stretch,
                   move)) {
      return false;
    }
  }
  return true;
}

SUREFOOT_INLINE bool is_solid_from_both_sides(const Owner& owner) {
  return likely(!owner.one_way) && likely(!owner.one_sided);
}

inline bool is_walk_clear(const Batch& batch, const Volume& volume, const Float3& move, const Float3& sole,
                          LevelFloor& floor) {
  bool found = false;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Facing plane = facing(load_triangles(batch.rows, first), volume);
    const Mask rests_on = is_level(plane) & (abs(plane.gap) < splat(tolerance::touch));
    if (!are_clear(batch, first, plane, rests_on, volume, 0, move)) {
      return false;
    }
    // The sweep down would hit all of these at once, and nothing can beat such a hit.
    const Mask supports = rests_on & load_triangles(batch.rows, first).level_face_covers(splat(sole));
    for (unsigned rest = bits(supports); rest != 0; rest &= rest - 1) {
      const unsigned column = first + first_lane(rest);
      const Owner& owner = batch.owners[batch.owner[column]];
      if (!is_solid_from_both_sides(owner)) {
        return false;
      }
      const Float3 front = batch.at(row_normal, column);
      const Float3 normal = front.y() < 0 ? Float3{-front.x(), 1, -front.z()} : front;
      if (likely(!found) ||
          ranks_before(owner.id, batch.index[column], normal, piece_at(batch, floor.column), floor.normal)) {
        floor.normal = normal;
        floor.column = column;
        found = true;
      }
    }
  }
  return found;
}

inline unsigned find_walls(const Batch& batch, const Volume& volume, TouchedWalls& walls) {
  unsigned count = 0;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Facing plane = facing(load_triangles(batch.rows, first), volume);
    const Mask touched = except(is_touched(plane), is_level(plane));
    if (!any(touched)) {
      continue;
    }
    const Lanes3 lead = splat(volume.centre) + foremost(plane.normal, volume);
    for (unsigned rest = bits(touched & load_triangles(batch.rows, first).covers(lead)); rest != 0;
         rest &= rest - 1) {
      const unsigned i = first_lane(rest);
      const Float3 normal = lane(plane.normal, i);
      if (unlikely(normal.y() != 0) || unlikely(count == walls.size()) ||
          !is_solid_from_both_sides(batch.owners[batch.owner[first + i]])) {
        return 0;
      }
      // A whole wall would be copied through the stack, and that stalls.
      TouchedWall& wall = walls[count++];
      wall.normal = normal;
      wall.point = lane(lead, i) - normal * volume.radius;
      wall.gap = lane(plane.gap, i);
      wall.column = first + i;
    }
  }
  return count;
}

}  // namespace surefoot::detail::SUREFOOT_LANES
