#pragma once

#include "motor/fast_paths/wall_slide.hpp"
#include "motor/report.hpp"

// Most moves are plain: the hull walks on level floor or flies through empty air, and at most slides along
// upright walls. A pass over the near set proves that, and then the five stages can be skipped. The result
// has the same bits as theirs.
//
// Each move returns false, and leaves `result` as it was, if the stages are needed. The result must start
// with the request's position and velocities.
namespace surefoot::detail {

/// Whether the move is one substep of an upright hull that collides with everything.
SUREFOOT_INLINE bool is_plain_move(const MotorBody& body, Float3 move, float max_length) {
  return has_fast_paths && !body.is_long() && likely(collides_fully(body.settings())) &&
         likely(!is_negligible(move)) && likely(length_squared(move) <= max_length * max_length);
}

/// Whether the move is a plain one that starts on the face of a level floor. `speeds` is the sum of the sizes
/// of both velocities, along each axis.
SUREFOOT_INLINE bool is_level_walk(const MotorBody& body, const MoveRequest& request, Float3 wish,
                                   Float3 speeds) {
  if (!has_fast_paths || unlikely(!request.foothold) || unlikely(!request.foothold->grounded)) {
    return false;
  }
  constexpr Box under_the_feet{uniform(-tolerance::edge_slop), uniform(tolerance::edge_slop)};
  const Float3 offset = body.set().direction_to_local(request.foothold->offset);
  return likely(speeds.y() == 0) &&
         likely(body.set().direction_to_local(request.foothold->tangent_normal) == up) &&
         likely(contains(under_the_feet, Box{offset, offset})) &&
         is_plain_move(body, horizontal(wish), body.radius());
}

SUREFOOT_INLINE bool fly_plainly(const MotorBody& body, const MoveRequest& request, Float3 start, Float3 move,
                                 MoveResult& result) {
  // A flat foot looks for floor beside the hull's round base.
  if (!has_fast_paths || !request.foothold || request.foothold->grounded ||
      !is_plain_move(body, move, max_air_substep) ||
      (unlikely(body.sensor().footing == Footing::flat) && !body.shape().is_box())) {
    return false;
  }
  NearSet& set = body.set();
  const Volume hull = body.at(start);
  const Volume probed = hull.stretched_down(body.probe_distance());
  const Batch* batch = set.batch_around(hull.centre);
  if (unlikely(batch == nullptr) || !set.has_only_triangles_in(probed.swept_region(move))) {
    return false;
  }
  const auto is_clear = set.kernels().is_flight_clear;
  if (WallSlide slide{body, *batch, false};
      !is_clear(*batch, hull, body.probe_distance(), move, slide.walls())) {
    if (!slide.run(start.y(), move) || !set.has_only_triangles_in(probed.swept_region(move)) ||
        !is_clear(*batch, hull, body.probe_distance(), move, nullptr)) {
      return false;
    }
    slide.report(request, result);
  }
  result.position = set.moved(request.position, (start + move) - start);
  return true;
}

/// Sets `feet` to where a level move ends, and returns whether that move is clear.
SUREFOOT_INLINE bool try_walk(const MotorBody& body, const Batch& batch, const Volume& hull, Float3 start,
                              const Float3& move, Float3& feet, LevelFloor& floor, TouchedWalls* walls) {
  // A move can be lost in the rounding of the feet.
  feet = length_squared((start + move) - start) > 0 ? start + move : start;
  floor.sole = body.at(feet).centre + vertical(-hull.half.y());
  return body.set().kernels().is_walk_clear(batch, hull, move, floor, walls);
}

/// `is_level_walk` must be true.
SUREFOOT_INLINE bool walk_plainly(const MotorBody& body, const MoveRequest& request, Float3 start,
                                  Float3 wish, MoveResult& result) {
  NearSet& set = body.set();
  // With `ramp_launch` the stages turn the velocities to local space and back, which rounds them.
  if (unlikely(body.settings().ramp_launch && !set.upright()) ||
      unlikely(body.probe_distance() < tolerance::resting)) {
    return false;
  }
  const Volume hull = body.at(start);
  const Volume probed = hull.stretched_down(body.probe_distance());
  const Batch* batch = set.batch_around(hull.centre);
  // A move along a floor is a sum of two parts, which turns each -0 into 0.
  Float3 move = at_height(wish, 0);
  if (unlikely(batch == nullptr) || !set.has_only_triangles_in(probed.swept_region(move))) {
    return false;
  }
  Float3 feet;
  LevelFloor floor;
  if (WallSlide slide{body, *batch, true};
      !try_walk(body, *batch, hull, start, move, feet, floor, slide.walls())) {
    const float floor_height = start.y() + set.direction_to_local(request.foothold->offset).y();
    if (!slide.run(floor_height, move) || !set.has_only_triangles_in(probed.swept_region(move)) ||
        !try_walk(body, *batch, hull, start, move, feet, floor, nullptr)) {
      return false;
    }
    slide.report(request, result);
  }
  result.position = set.moved(request.position, feet - start);
  Ground& ground = result.ground;
  const Float3 point = floor.sole - floor.normal * hull.radius;
  report_foothold(set, {floor.normal, floor.normal, point - feet, {}, true, true, false}, point,
                  batch->owners[batch->owner[floor.column]], ground);
  ground.surface.triangle = batch->index[floor.column];
  ground.surface.material = batch->material[floor.column];
  return true;
}

}  // namespace surefoot::detail
