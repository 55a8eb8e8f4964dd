#pragma once

#include <array>

#include "motor/body.hpp"

namespace surefoot::detail {

struct Depenetration {
  /// Where the hull is free; where it was, if there is no such place.
  Float3 feet;
  bool overlapped = false;
  bool stuck = false;
  /// Of what it overlapped: a collider that moved in this tick, and one that is not that one.
  ColliderId mover = no_collider;
  ColliderId other = no_collider;
};

/// Moves a hull out of whatever it overlaps, by about the shortest way that passes through nothing. One that
/// was stuck before goes no further than its radius, or it would pop out on the far side of its crusher.
Depenetration depenetrate(const MotorBody& body, Float3 feet, bool was_stuck);

/// Shortens a stuck hull to the room that there is, so that it can walk out from under a ceiling but cannot
/// enter a lower gap. False when not even a much smaller hull fits.
bool shorten_to_fit(MotorBody& body, Float3& feet, bool was_stuck);

}  // namespace surefoot::detail
