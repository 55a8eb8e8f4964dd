#pragma once

#include "motor/body.hpp"

// The depenetrate stage.
namespace surefoot::detail {

struct Depenetration {
  /// Where the hull is free. If it is stuck, this is where it started.
  Float3 feet;
  bool overlapped = false;
  bool stuck = false;
  /// Two of the colliders that the hull overlapped: one that moved in this tick, and any other.
  ColliderId mover = no_collider;
  ColliderId other = no_collider;
};

/// Moves a hull out of whatever it overlaps, by about the shortest way that passes through nothing. A hull
/// that was stuck before goes no further than its radius, or it would pop out on the far side of its crusher.
Depenetration depenetrate(const MotorBody& body, Float3 feet, bool was_stuck);

/// Shortens a stuck hull to the room that there is, so that it can walk out from under a ceiling but cannot
/// enter a lower gap. False when not even a much smaller hull fits.
bool shorten_to_fit(MotorBody& body, Float3& feet, bool was_stuck);

}  // namespace surefoot::detail
