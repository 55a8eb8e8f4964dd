#pragma once

#include <cstdint>

#include "surefoot/collider.hpp"
#include "surefoot/math.hpp"

namespace surefoot {

/// What happens at the edge of a drop. On slopes and stairs all three are alike.
enum class Footing : std::uint8_t {
  round,  ///< Sinks round the edge as the hull's base does, then rolls off.
  flat,   ///< Keeps its full height while any of the footprint is over ground.
  point,  ///< Keeps its full height while the centre is over ground.
};

struct GroundSettings {
  /// Ground this far below the feet still counts (m).
  double probe_distance = 0.05;
  Footing footing = Footing::round;
  /// Round footing only: on a corner, judge by the floor beside it, not by the corner's slanted normal.
  bool use_surface_normal = true;
  /// Moving up and away from the ground faster than this leaves it (m/s).
  double leave_speed = 0.3;
};

/// How a hull stands to the ground. It sums up the four flags of a `Foothold`.
enum class GroundState : std::uint8_t {
  in_air,      ///< No surface is within the probe distance.
  unwalkable,  ///< The surface is too steep, is not standable, or is an edge that the hull is slipping off.
  leaving,     ///< The surface is walkable, but the hull is moving up and away from it.
  on_ground,   ///< The hull stands on walkable ground.
  wedged,      ///< The hull stands in a steep V or a crack, and can walk and jump there.
};

/// The facts about the ground that one move passes to the next. Plain data with no padding.
struct Foothold {
  /// The normal that the sensor reports. It is zero if the sensor found nothing.
  Vec3f normal{};
  /// The plane of the floor, which the next move starts along. On a corner it is the floor beside it.
  Vec3f tangent_normal{};
  /// From the feet to the point that supports them.
  Vec3f offset{};
  /// The direction in which the next move eases the hull off a contact that does not support it, or zero.
  Vec3f slip{};
  ColliderId collider = no_collider;
  /// The surface can support the hull. It is within the slope limit, or is a wedge that the hull cannot
  /// descend.
  bool walkable = false;
  /// The surface is walkable, and the character is not moving up and away from it.
  bool grounded = false;
  /// Whether there is any surface within the probe distance, walkable or not.
  bool found = false;
  /// The hull rests in a steep V or a crack.
  bool wedged = false;

  [[nodiscard]] constexpr GroundState state() const {
    if (grounded) {
      return wedged ? GroundState::wedged : GroundState::on_ground;
    }
    if (!found) {
      return GroundState::in_air;
    }
    return walkable ? GroundState::leaving : GroundState::unwalkable;
  }
};

/// The ground sensor's report.
struct Ground : Foothold {
  /// From the feet down to where the hull would rest (m). 0 after a move that ends grounded.
  double distance = 0;
  Vec3 point{};
  Surface surface{};
  /// The collider's friction.
  double friction = 1;
};

}  // namespace surefoot
