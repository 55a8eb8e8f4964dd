#pragma once

#include <array>
#include <cstdint>

#include "surefoot/ability.hpp"

// Building blocks for abilities that hold on to a wall, such as Hang and Climb.
namespace surefoot::traversal {

/// The family of abilities that take a character from a hold to the top of a ledge.
inline constexpr Name top_out_family{"top_out"};

/// The gap between a held hull and its wall, which lets the hull move along the wall without touching it (m).
/// Multiply it by `View::scale`.
inline constexpr double wall_gap = 0.02;

/// A wall that leans away from the character extends the reach to its ledge, up to this lean. The value is
/// the horizontal distance per metre of height, about 30 degrees.
inline constexpr double max_wall_lean = 0.6;

/// The local space of a character that faces a handhold: +X right, +Y up, +Z out from the wall. Its origin is
/// the handhold.
struct WallFrame {
  WallFrame(const View& view, const Handhold& grip);

  [[nodiscard]] Vec3 to_world(Vec3 local) const {
    return origin + right * local.x + up * local.y + out * local.z;
  }
  [[nodiscard]] Vec3 to_local(Vec3 point) const {
    return {dot(point - origin, right), dot(point - origin, up), dot(point - origin, out)};
  }

  Vec3 origin;
  Vec3 right;
  Vec3 up;
  Vec3 out;
};

/// Whether a handhold from a snapshot is plausible. Use it in `Ability::memory_is_sound`.
bool is_sound(const View& view, const Handhold& grip);

/// Whether the handhold's collider has been removed, or is no longer there.
bool is_gone(const Context& context, const Handhold& grip);
/// Whether the character has lost the handhold, because the collider was removed or the character was thrown.
bool torn_off(const Context& context, const Handhold& grip);

/// This tick's velocity of a point on a solid or a trigger. It is zero between ticks.
Vec3 velocity_of(const Context& context, ColliderId collider, Vec3 point);

/// How far the hull extends from its axis in a horizontal direction (m). A long body is taken to point that
/// way.
double hull_reach(const View& view, const Hull& hull, Vec3 direction);
/// Whether a surface with this normal is within the slope limit.
bool walkable(const View& view, Vec3 normal);

/// Moves from one point toward another by no more than `max_distance`.
Vec3 toward(Vec3 from, Vec3 to, double max_distance);

/// The move input, limited to a length of 1, with right as X and forward as Y.
Vec3 stick_of(const Context& context);
/// Packs the result of `stick_of` into two bytes, for an ability's memory.
std::array<std::int8_t, 2> hundredths(Vec3 stick);
/// Whether the stick is still near a position that `hundredths` packed earlier.
bool is_steady(Vec3 stick, std::array<std::int8_t, 2> before);

/// Turns the body toward a yaw. The remaining angle decays exponentially at `rate` (1/s).
void ease_yaw(Context& context, double yaw, double rate);
/// Moves the feet to a position in this tick, without a collision test, and sets the velocity to match.
void hold_at(Context& context, Motion& motion, Vec3 feet);

}  // namespace surefoot::traversal
