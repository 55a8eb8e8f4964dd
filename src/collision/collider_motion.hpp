#pragma once

#include "surefoot/collider.hpp"
#include "surefoot/math.hpp"

// A collider's motion during one tick, and the motion of the points that it carries.
namespace surefoot::detail {

/// How a collider moves in this tick. Time runs from 0 at the tick's start to 1 at its end. In between, the
/// collider's origin goes in a straight line, and it turns the short way about one axis.
struct Mover {
  ColliderId id = no_collider;
  bool one_way = false;
  Pose from{};
  Pose to{};

  Mover() = default;
  /// A teleported collider has stood at its new pose for the whole tick.
  explicit Mover(const Collider& collider)
      : id{collider.id},
        one_way{collider.one_way},
        from{collider.moved && !collider.teleported ? collider.previous_pose : collider.pose},
        to{collider.pose} {}

  [[nodiscard]] Pose pose_at(double time) const;
  /// Where a point that is fixed to the collider goes between two times.
  [[nodiscard]] Vec3 carry(Vec3 point, double start, double end) const;
  /// Roughly how far the collider turns in the tick (radians).
  [[nodiscard]] double turn() const;
};

/// This tick's velocity of the part of a collider that is now at `point`.
inline Vec3 velocity_at(const Collider& mover, Vec3 point, double dt) {
  if (!mover.moved || mover.teleported || !(dt > 0)) {
    return {};
  }
  return (point - to_world(mover.previous_pose, to_local(mover.pose, point))) / dt;
}

/// Where this tick's move of the collider takes a point.
inline Vec3 carried_by(const Collider& mover, Vec3 point) {
  return mover.moved ? to_world(mover.pose, to_local(mover.previous_pose, point)) : point;
}

/// Two reference frames whose velocities differ by less than this count as the same frame (m/s).
inline constexpr double same_frame_speed = 1e-4;

inline Quat turn_of(const Collider& mover) {
  return mover.moved ? mover.pose.rotation * inverse(mover.previous_pose.rotation) : Quat{};
}

/// How far a rotation twists about a unit axis (degrees).
inline double twist_about(const Quat& rotation, Vec3 axis) {
  return 2 * atan2_degrees(dot({rotation.x, rotation.y, rotation.z}, axis), rotation.w);
}

/// Whether this tick's move of the collider tilts it, rather than only moving it or turning it about up.
inline bool tilts(const Collider& mover, Vec3 up_axis) {
  // A turn about up moves the unit up axis by rounding alone, and this bounds the square of that distance.
  constexpr double rounding = 1e-24;
  return length_squared(rotate(turn_of(mover), up_axis) - up_axis) > rounding;
}

/// How far the collider turned about up in this tick (degrees, positive to the left).
inline double yaw_change_of(const Collider& mover, Vec3 up_axis) {
  if (!mover.moved || mover.pose.rotation == mover.previous_pose.rotation) {
    return 0;
  }
  // The small turns of a deck that pitches and rolls do not sum to zero, and would slowly spin its riders.
  // The changes of its heading do sum to zero. Only a collider that is roughly upright has a heading.
  constexpr double min_upright = 0.5;
  if (tilts(mover, up_axis) && dot(rotate(mover.pose.rotation, up_axis), up_axis) > min_upright) {
    return wrap_degrees(twist_about(mover.pose.rotation, up_axis) -
                        twist_about(mover.previous_pose.rotation, up_axis));
  }
  return wrap_degrees(twist_about(turn_of(mover), up_axis));
}

}  // namespace surefoot::detail
