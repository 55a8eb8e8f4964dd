#include "motor/move_state.hpp"

#include "collision/collider_motion.hpp"

namespace surefoot::detail {

void MoveState::add_contact(const MotorBody& body, const LocalHit& hit) {
  const bool ceiling = body.walkable(-hit.normal);
  result.hit_ceiling = result.hit_ceiling || ceiling;
  result.hit_wall = result.hit_wall || (!ceiling && !body.walkable(hit.normal));
  record_contact(body.set(), request, {hit.point, hit.normal}, hit.piece.owner, result);
}

bool MoveState::leaves(const MotorBody& body, const Support& from, Float3 displacement) const {
  if (judges_by_displacement()) {
    return displacement.y() > 0 && dot(displacement, from.floor) > length(displacement) * tolerance::square;
  }
  NearSet& set = body.set();
  Vec3 frame = request.frame_velocity;
  if (from.piece.owner.moved) {
    set.describe({from.point, from.point}, {.only = from.piece.owner.id}, [&](const Collider& mover) {
      frame = request.frame_velocity - velocity_at(mover, set.to_world(from.point), request.dt);
    });
  }
  const Float3 relative = velocity + set.direction_to_local(frame);
  return relative.y() > 0 && dot(relative, from.floor) > static_cast<float>(body.sensor().leave_speed);
}

Float3 after_landing(const MotorBody& body, Float3 v, Float3 floor) {
  if (!body.settings().ramp_launch) {
    return horizontal(v);
  }
  // Only an upward deflection is kept. A downward one would turn a plain drop into a slide.
  const Float3 deflected = v - floor * min(dot(v, floor), 0);
  const Float3 kept = deflected.y() > 0 ? deflected : v;
  const Float3 along = at_height(kept, rise_along(floor, kept));
  // On a floor that rises or falls more steeply than the flight, keeping the level speed adds to the total.
  const bool adds_speed = deflected.y() <= 0 && length_squared(along) > length_squared(v);
  return adds_speed ? along * (length(v) / length(along)) : along;
}

}  // namespace surefoot::detail
