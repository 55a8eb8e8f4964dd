#pragma once

#include "motor/fast_paths/wall_slide.hpp"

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

/// The hull at the start of a move, stretched down as far as the ground sensor looks.
SUREFOOT_INLINE Volume with_ground_probe(const MotorBody& body, Float3 start) {
  const Float3 stretch = vertical(body.probe_distance() / 2);
  const Volume hull = body.at(start);
  return {hull.centre - stretch, hull.half + stretch, hull.radius};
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
  const Volume probed = with_ground_probe(body, start);
  const Batch* batch = set.batch_around(hull);
  if (unlikely(batch == nullptr) || !set.has_only_triangles_in(probed.swept_region(move))) {
    return false;
  }
  if (!set.kernels().is_flight_clear(*batch, probed, body.probe_distance(), move)) {
    WallSlide slide{body, *batch, false};
    if (!slide.run(hull, start.y(), move) || !set.has_only_triangles_in(probed.swept_region(move)) ||
        !set.kernels().is_flight_clear(*batch, probed, body.probe_distance(), move)) {
      return false;
    }
    slide.report(request, result);
  }
  result.position = set.moved(request.position, (start + move) - start);
  return true;
}

/// Where a move along level floor ends.
struct LevelWalk {
  Float3 feet;
  Float3 sole;
  LevelFloor floor;

  SUREFOOT_INLINE bool is_clear(const MotorBody& body, const Batch& batch, const Volume& hull, Float3 start,
                                const Float3& move) {
    // A move can be lost in the rounding of the feet.
    feet = length_squared((start + move) - start) > 0 ? start + move : start;
    sole = body.at(feet).centre + vertical(-hull.half.y());
    return body.set().kernels().is_walk_clear(batch, hull, move, sole, floor) &&
           likely(batch.owners[batch.owner[floor.column]].standable);
  }
};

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
  const Volume probed = with_ground_probe(body, start);
  const Batch* batch = set.batch_around(hull);
  // A move along a floor is a sum of two parts, which turns each -0 into 0.
  Float3 move = at_height(wish, 0);
  if (unlikely(batch == nullptr) || !set.has_only_triangles_in(probed.swept_region(move))) {
    return false;
  }
  LevelWalk walk;
  if (!walk.is_clear(body, *batch, hull, start, move)) {
    WallSlide slide{body, *batch, true};
    const float floor_height = start.y() + set.direction_to_local(request.foothold->offset).y();
    if (!slide.run(hull, floor_height, move) || !set.has_only_triangles_in(probed.swept_region(move)) ||
        !walk.is_clear(body, *batch, hull, start, move)) {
      return false;
    }
    slide.report(request, result);
  }
  const auto& [feet, sole, floor] = walk;
  result.position = set.moved(request.position, feet - start);
  Ground& ground = result.ground;
  const Float3 point = sole - floor.normal * hull.radius;
  const Vec3f normal = set.compact_direction(floor.normal);
  ground.normal = normal;
  ground.tangent_normal = normal;
  ground.offset = set.compact_direction(point - feet);
  ground.slip = set.compact_direction({});
  ground.walkable = ground.grounded = true;
  report_surface(set, point, batch->owners[batch->owner[floor.column]], ground);
  ground.surface.triangle = batch->index[floor.column];
  ground.surface.material = batch->material[floor.column];
  return true;
}

}  // namespace surefoot::detail
