#pragma once

#include "motor/slide.hpp"
#include "motor/support.hpp"

// Most moves meet nothing: the hull walks on level floor, or flies through empty air. One pass over the near
// set proves that, and then the five stages can be skipped. The result has the same bits as theirs.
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

SUREFOOT_INLINE bool fly_in_open_space(const MotorBody& body, const MoveRequest& request, Float3 start,
                                       Float3 move, MoveResult& result) {
  // A flat foot looks for floor beside the hull's round base.
  if (!has_fast_paths || !request.foothold || request.foothold->grounded ||
      !is_plain_move(body, move, max_air_substep) ||
      (unlikely(body.sensor().footing == Footing::flat) && !body.shape().is_box())) {
    return false;
  }
  NearSet& set = body.set();
  const Volume volume = with_ground_probe(body, start);
  const Batch* batch = set.triangles_around(body.at(start), volume.swept_region(move));
  if (unlikely(batch == nullptr) || !set.kernels().is_flight_clear(*batch, volume, move)) {
    return false;
  }
  result.position += set.direction_to_world((start + move) - start);
  return true;
}

/// `is_level_walk` must be true.
SUREFOOT_INLINE bool walk_in_open_space(const MotorBody& body, Float3 start, Float3 move,
                                        MoveResult& result) {
  if (unlikely(body.settings().ramp_launch) || unlikely(body.probe_distance() < tolerance::resting)) {
    return false;
  }
  NearSet& set = body.set();
  const Volume volume = body.at(start);
  const Batch* batch = set.triangles_around(volume, with_ground_probe(body, start).swept_region(move));
  // A move along a floor is a sum of two parts, which turns each -0 into 0.
  const Float3 feet = start + at_height(move, 0);
  const Float3 sole = body.at(feet).centre + vertical(-volume.half.y());
  LevelFloor floor;
  if (unlikely(batch == nullptr) ||
      unlikely(!set.kernels().is_walk_clear(*batch, volume, move, sole, floor))) {
    return false;
  }
  const Support support{.found = true,
                        .walkable = true,
                        .normal = floor.normal,
                        .floor = floor.normal,
                        .point = sole - floor.normal * volume.radius,
                        .piece = piece_at(*batch, floor.column)};
  // A move can be lost in the rounding of the feet, and a hull that stays put has rules of its own.
  if (unlikely(!support.piece.owner.standable) || unlikely(length_squared(horizontal(feet - start)) == 0)) {
    return false;
  }
  result.position += set.direction_to_world(feet - start);
  report(set, support, feet, true, result.ground);
  return true;
}

}  // namespace surefoot::detail
