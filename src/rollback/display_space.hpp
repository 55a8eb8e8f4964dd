#pragma once

#include "character/kinematics.hpp"
#include "collision/collider_motion.hpp"

// A display state's yaw is measured in the frame that is nearest to the world's, because only the up
// direction is sent.
namespace surefoot::detail {

/// How far a mover is turned about up (degrees). A rider's yaw turns by as much.
inline double heading_of(const Pose& mover, Vec3 up_axis) { return twist_about(mover.rotation, up_axis); }

inline Quat body_rotation(Vec3 up_axis, double yaw) {
  return frame_for(up_axis) * rotation_about({0, 1, 0}, yaw);
}

}  // namespace surefoot::detail
