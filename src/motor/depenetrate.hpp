#pragma once

#include "motor/body.hpp"

// The depenetrate stage.
namespace surefoot::detail {

struct Depenetration {
  /// Where the hull is free. If it is stuck, this is where it started.
  Float3 feet;
  /// The depth of the deepest overlap at the start, or 0.
  float depth = 0;
  bool stuck = false;
  /// Two of the colliders that the hull overlapped: one that moved in this tick, and any other.
  ColliderId mover = no_collider;
  ColliderId other = no_collider;
};

/// The ways out of a solid that a hull may take.
enum class WayOut : std::uint8_t {
  any,
  near,        ///< At most a radius, or a crushed hull would pop out on the far side of its crusher.
  under_roof,  ///< Near, and the feet may not rise through a roof that the hull has grown into.
};

/// Moves a hull out of whatever it overlaps, by the shortest way that passes through nothing.
Depenetration depenetrate(const MotorBody& body, Float3 feet, WayOut way);

/// Shortens a stuck hull to the room that there is, so that it can walk out from under a ceiling but cannot
/// enter a lower gap. False when not even a much smaller hull fits.
bool shorten_to_fit(MotorBody& body, Float3& feet, WayOut way);

}  // namespace surefoot::detail
