#pragma once

#include "character/kinematics.hpp"
#include "collision/collider_motion.hpp"

// A display state's yaw is measured in the frame that is nearest to the world's, because only the up
// direction is sent.
namespace surefoot::detail {

/// How far a mover is turned about up (degrees). A rider's yaw turns by as much.
inline double heading_of(const Pose& mover, Vec3 up_axis) { return twist_about(mover.rotation, up_axis); }

/// The way from a sloping floor to the feet of a hull that rests on it. It is zero if `floor` is zero.
inline Vec3 floor_to_feet(const Hull& hull, Vec3 up_axis, Vec3 floor) {
  const Vec3 normal = rotate(inverse(frame_for(up_axis)), floor);
  return floor * hull.radius *
         (hull.shape == HullShape::box ? std::abs(normal.x) + std::abs(normal.z) : 1 - normal.y);
}

inline Quat body_rotation(Vec3 up_axis, double yaw) {
  return frame_for(up_axis) * rotation_about({0, 1, 0}, yaw);
}

}  // namespace surefoot::detail
