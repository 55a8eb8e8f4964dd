#pragma once

#include "motor/support.hpp"

// What the motor's stages need to know about a long body's contacts. They judge each contact as that of an
// upright capsule: an end, or a slice of the trunk.
namespace surefoot::detail {

Float3 feet_of_slice(const MotorBody& body, Float3 feet, const LocalHit& hit);
/// The lowest point of the upright hull, the end or the slice of the trunk that has made a contact.
SUREFOOT_INLINE Float3 feet_at_contact(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  return body.is_long() ? feet_of_slice(body, feet, hit) : feet;
}

Support find_long_support(const MotorBody& body, Float3 feet, const SupportSearch& search);
/// What any hull stands on.
SUREFOOT_INLINE Support find_support(const MotorBody& body, Float3 feet, const SupportSearch& search) {
  return body.is_long() ? find_long_support(body, feet, search) : find_first_support(body, feet, search);
}

/// The hull as it is now, which may have been shortened.
inline Hull present_hull(const MotorBody& body) {
  const double length = body.is_long() ? 2.0 * body.shape().spine + 2.0 * body.radius() : 0;
  return {body.hull().shape, body.radius(), body.height(), length};
}

/// The height from which an obstacle is measured, to tell whether it is a step.
float floor_before_step(const MotorBody& body, Float3 feet, const LocalHit& hit);

/// A motor for one end of a long body.
inline Motor motor_of_an_end(const MotorBody& body) {
  Motor motor{present_hull(body), body.settings(), body.sensor()};
  motor.hull.length = 0;
  return motor;
}

}  // namespace surefoot::detail
