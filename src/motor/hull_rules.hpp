#pragma once

#include "motor/body.hpp"

// Every rule of the motor that depends on the hull's shape. A capsule and a sphere have a round base, and a
// box has a flat one.
namespace surefoot::detail {

/// A flat base keeps its height on an edge by itself. A round base sinks around the edge, unless the footing
/// holds it up.
inline bool has_flat_base(const MotorBody& body) { return body.shape().is_box(); }

/// The distance from the axis to the hull's side, along a level unit vector.
inline float side_distance(const MotorBody& body, Float3 direction) {
  return has_flat_base(body) ? body.shape().reach(direction) : body.radius();
}

/// Whether a contact's normal tilts as the hull slides up or down on it.
inline bool is_curved_contact(const MotorBody& body, const LocalHit& hit) {
  return (hit.on_rounded || (!hit.flush() && !has_flat_base(body))) &&
         abs(hit.normal.y()) > tolerance::square;
}

/// A height that an obstacle is known to reach. Only a contact on a round base tells more than the feet do,
/// because an edge can touch the hull's upright side at any height.
inline float min_obstacle_height(const MotorBody& body, Float3 feet, const LocalHit& obstacle) {
  return obstacle.normal.y() > tolerance::upright && !has_flat_base(body) ? obstacle.point.y() : feet.y();
}

/// Whether a round base rests on an edge, more than `min_offset` from the point at which it would touch the
/// floor's plane.
inline bool rests_on_an_edge(const MotorBody& body, Float3 feet_to_contact, Float3 floor, float min_offset) {
  return !has_flat_base(body) &&
         length_squared(horizontal(feet_to_contact + floor * body.radius())) > min_offset * min_offset;
}

}  // namespace surefoot::detail
