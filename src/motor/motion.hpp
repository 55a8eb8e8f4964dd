#pragma once

#include "motor/body.hpp"
#include "motor/sensor.hpp"

namespace surefoot::detail {

/// The sweeps that one stretch of a move may take to get round what it meets.
inline constexpr int max_slides = 10;

/// One call of the motor in progress, in local space.
struct Motion {
  Motion(Float3 start, Float3 own_velocity, Float3 own_momentum, MoveResult& out)
      : feet{start}, velocity{own_velocity}, momentum{own_momentum}, result{out} {}

  Float3 feet;
  Float3 velocity;
  Float3 momentum;
  Support support;
  bool grounded = false;
  /// No velocity was given, so the displacement tells whether the hull is leaving the ground.
  bool judge_by_displacement = false;
  /// Whether either velocity was changed. If not, they are handed back to the last bit.
  bool deflected = false;
  double dt = 0;
  /// The velocity of the frame that `velocity` is relative to, in the world.
  const Vec3* frame_velocity = nullptr;
  MoveResult& result;

  void touch(const MotorBody& body, const LocalHit& hit);
  /// Whether a hull with this velocity, or on this displacement, is moving up and away from a support.
  [[nodiscard]] bool leaves(const MotorBody& body, const Support& from, Float3 displacement) const;
  /// Puts the feet on a support.
  void stand_on(const Support& ground);

  template <class Change>
  void deflect(Change change) {
    velocity = change(velocity);
    momentum = change(momentum);
    deflected = true;
  }
};

// Each takes one short stretch of the move, and returns the share of it that is still to be done.

/// A level displacement along the ground, no longer than the hull's radius.
float walk(const MotorBody& body, Motion& motion, Float3 wish);
/// A displacement through the air. It stops early at a landing.
float fly(const MotorBody& body, Motion& motion, Float3 wish);

/// What a landing leaves of a velocity or a displacement.
Float3 after_landing(const MotorBody& body, Float3 v, Float3 floor);

}  // namespace surefoot::detail
