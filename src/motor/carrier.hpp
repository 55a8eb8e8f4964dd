#pragma once

#include "motor/body.hpp"

// How a moving collider takes along what it carries.
namespace surefoot::detail {

/// Where this tick's move of the collider takes a point.
inline Vec3 carried_by(const Collider& mover, Vec3 point) {
  return mover.moved ? to_world(mover.pose, to_local(mover.previous_pose, point)) : point;
}

/// Two frames whose velocities differ by less than this are the same one, to rounding (m/s).
inline constexpr double same_frame_speed = 1e-4;

/// Whether a collider at the hull moves as one body with the frame that has this velocity at the feet.
inline bool moves_with_frame(const MotorBody& body, ColliderId id, Float3 feet, Vec3 frame_velocity,
                             double dt) {
  NearSet& set = body.set();
  bool found = false;
  set.describe(body.at(feet).swept_bounds({}), {.only = id}, [&](const Collider& mover) {
    found = length(velocity_at(mover, set.to_world(feet), dt) - frame_velocity) < same_frame_speed;
  });
  return found;
}

inline Quat turn_of(const Collider& mover) {
  return mover.moved ? mover.pose.rotation * inverse(mover.previous_pose.rotation) : Quat{};
}

/// How far a rotation twists about a unit axis (degrees).
inline double twist_about(const Quat& rotation, Vec3 axis) {
  return 2 * atan2_degrees(dot({rotation.x, rotation.y, rotation.z}, axis), rotation.w);
}

/// Whether this tick's move of the collider tilts it, rather than only moving it or turning it about up.
inline bool tilts(const Collider& mover, Vec3 up_axis) {
  // Of a unit vector, squared. Turning about up leaves no more than this by rounding.
  constexpr double rounding = 1e-24;
  return length_squared(rotate(turn_of(mover), up_axis) - up_axis) > rounding;
}

/// How far the collider turned about up in this tick (degrees, positive to the left).
inline double yaw_change_of(const Collider& mover, Vec3 up_axis) {
  if (!mover.moved || mover.pose.rotation == mover.previous_pose.rotation) {
    return 0;
  }
  // The small turns of a deck that pitches and rolls do not sum to zero, and would slowly spin its riders.
  // The change of its heading does. Only a collider that is roughly upright has a heading.
  constexpr double min_upright = 0.5;
  if (tilts(mover, up_axis) && dot(rotate(mover.pose.rotation, up_axis), up_axis) > min_upright) {
    return wrap_degrees(twist_about(mover.pose.rotation, up_axis) -
                        twist_about(mover.previous_pose.rotation, up_axis));
  }
  return wrap_degrees(twist_about(turn_of(mover), up_axis));
}

}  // namespace surefoot::detail
