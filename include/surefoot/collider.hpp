#pragma once

#include <cstdint>

#include "surefoot/math.hpp"
#include "surefoot/name.hpp"

namespace surefoot {

/// Chosen by the host. Ties between colliders go by id, so give the same ids on every machine.
using ColliderId = std::uint32_t;
inline constexpr ColliderId no_collider = 0xffffffffU;

inline constexpr Name default_layer{"default"};

/// What a trigger means to a character inside it.
struct Zone {
  /// `water`, `climb`, `kill`, `jump_pad`, `gravity`, or a name of the game's own.
  Name kind{};
  /// A point or direction that the kind needs, such as a jump pad's target. It is in world space. When the
  /// built-in world moves the collider, it moves the vector too, by `move_zone`.
  Vec3 vector{};
};

/// The zone after its collider has gone from one pose to another. A jump pad's target moves with it, and the
/// direction of water, a ladder or gravity turns with it. The vector of any other kind stays as it is.
Zone move_zone(const Zone& zone, const Pose& from, const Pose& to);

/// Everything about a collider but its shape.
struct Collider {
  /// Left as it is, the built-in world picks the next unused id.
  ColliderId id = no_collider;
  Pose pose{};
  Name layer = default_layer;
  NameSet tags{};
  /// A trigger is never solid: it is reported when a hull is inside it.
  bool trigger = false;
  Zone zone{};
  /// False: solid, but never ground. A character slides off it.
  bool standable = true;
  /// Solid only from above: a character jumps up through it and lands on it.
  bool one_way = false;
  /// Grip: 1 is ordinary ground, and 0 is ice that gives none.
  double friction = 1;
  /// Velocity of the surface in the collider's own space (m/s), as of a belt.
  Vec3 conveyor{};

  /// Whether the pose changed in this tick, from `previous_pose`. The built-in world keeps these three.
  bool moved = false;
  /// The change of pose was a jump: it pushes nothing on the way, and gives a rider no velocity.
  bool teleported = false;
  Pose previous_pose{};

  /// Its triangles are solid only from the front, which is the side from which their corners run
  /// anticlockwise.
  bool one_sided = false;
  /// A body that gives way when the host pushes it. A character that walks into it keeps pace with it, and
  /// does not stop dead as at a wall.
  bool dynamic = false;
};

/// Which piece of the world a query met.
struct Surface {
  ColliderId collider = no_collider;
  /// The triangle's place in its mesh, as it was given.
  std::uint32_t triangle = 0;
  std::uint32_t material = 0;
  Name layer{};
  NameSet tags{};
};

}  // namespace surefoot
