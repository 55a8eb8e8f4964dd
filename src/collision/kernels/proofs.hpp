#pragma once

#include "collision/kernels.hpp"
#include "collision/kernels/capsule.hpp"
#include "collision/kernels/separators.hpp"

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
  wanted = except(wanted, passes_beside(triangles, plane, capsule, move, shrink));
  if (!any(wanted)) {
    return true;
  }
  // `passes_beside` cannot rule out a triangle near its sharp corners. A separator costs more, but can.
  separate_by_edges(batch, first, capsule);
  return !any(except(wanted, min_separation(batch, first, {capsule, move}) > -shrink));
}

SUREFOOT_INLINE bool is_solid_from_both_sides(const Owner& owner) {
  return likely(!owner.one_way) && likely(!owner.one_sided);
}

/// Adds the faces of a set that the volume touches, other than level floor. Returns false unless all are
/// upright and solid from both sides.
SUREFOOT_INLINE bool add_walls(const Batch& batch, unsigned first, const Facing& plane, const Volume& hull,
                               TouchedWalls& walls) {
  const Mask touched = except(is_touched(plane), is_level(plane));
  if (!any(touched) || any(except(touched, is_upright(plane)))) {
    return !any(touched);
  }
  // The sum with 0 turns -0 into 0, as in a sweep.
  const Lanes3 lead =
      hull.is_box() ? splat(hull.centre) + foremost(plane.normal, hull) : splat(hull.centre + Float3{});
  for (unsigned rest = bits(touched & load_triangles(batch.rows, first).upright_face_covers(lead)); rest != 0;
       rest &= rest - 1) {
    const unsigned i = first_lane(rest);
    if (unlikely(walls.count == walls.list.size()) ||
        !is_solid_from_both_sides(batch.owners[batch.owner[first + i]])) {
      return false;
    }
    // A whole wall would be copied through the stack, and that stalls.
    TouchedWall& wall = walls.list[walls.count++];
    wall.normal = lane(plane.normal, i);
    wall.point = (hull.is_box() ? lane(lead, i) : hull.centre + Float3{}) - wall.normal * hull.radius;
    wall.gap = lane(plane.gap, i);
    wall.column = first + i;
  }
  return true;
}

SUREFOOT_NOINLINE inline void find_walls(const Batch& batch, const Volume& hull, TouchedWalls& walls) {
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    if (!add_walls(batch, first, facing(load_triangles(batch.rows, first), hull), hull, walls)) {
      walls.count = 0;
      return;
    }
  }
}

enum class Way : std::uint8_t { clear, touches_a_face, unknown };

/// Whether a set of triangles, other than the `exempt` ones, stays out of a volume's way.
SUREFOOT_INLINE Way way_past(const Batch& batch, unsigned first, const Facing& plane, Mask exempt,
                             const Volume& volume, float stretch, const Float3& move) {
  const Lanes rate = -dot(plane.normal, splat(move));
  const Lanes min_gap = min(plane.gap, plane.gap - rate);
  Mask near = except(min_gap <= splat(clearance), exempt);
  if (!any(near)) {
    return Way::clear;
  }
  // An upright wall cannot stop a sweep down, so the hull may run along it.
  near = except(near, is_upright(plane) & (min_gap > splat(-tolerance::edge_slop / 2)) &
                          ((rate <= splat(min_rate_of(move))) | (min_gap > splat(-tolerance::touch))));
  if (!any(near)) {
    return Way::clear;
  }
  // A plane that only touches the hull is most likely a wall. Any other may have its triangle elsewhere.
  if (any(near & is_touched(plane))) {
    return Way::touches_a_face;
  }
  return !volume.is_box() && are_beside(batch, first, near, volume, stretch, move) ? Way::clear
                                                                                   : Way::unknown;
}

inline bool is_flight_clear(const Batch& batch, const Volume& hull, float stretch, const Float3& move,
                            TouchedWalls* walls) {
  const Volume volume = hull.stretched_down(stretch);
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Facing plane = facing(load_triangles(batch.rows, first), volume);
    if (const Way way = way_past(batch, first, plane, first_lanes(0), volume, stretch, move);
        way != Way::clear) {
      if (walls != nullptr && (way == Way::touches_a_face || batch.triangle_count > width)) {
        find_walls(batch, hull, *walls);
      }
      return false;
    }
  }
  return true;
}

inline bool is_walk_clear(const Batch& batch, const Volume& hull, const Float3& move, LevelFloor& floor,
                          TouchedWalls* walls) {
  bool found = false;
  for (unsigned first = 0; first < batch.triangle_count; first += width) {
    const Facing plane = facing(load_triangles(batch.rows, first), hull);
    const Mask rests_on = is_level(plane) & (abs(plane.gap) < splat(tolerance::touch));
    if (const Way way = way_past(batch, first, plane, rests_on, hull, 0, move); way != Way::clear) {
      if (walls != nullptr && batch.triangle_count > width) {
        find_walls(batch, hull, *walls);
      } else if (walls != nullptr && way == Way::touches_a_face &&
                 !add_walls(batch, first, plane, hull, *walls)) {
        walls->count = 0;
      }
      return false;
    }
    // The sweep down would hit all of these at once, and nothing can beat such a hit.
    const Mask supports = rests_on & load_triangles(batch.rows, first).level_face_covers(splat(floor.sole));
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
  return found && likely(batch.owners[batch.owner[floor.column]].standable);
}

}  // namespace surefoot::detail::SUREFOOT_LANES
