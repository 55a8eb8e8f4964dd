#pragma once

#include <array>
#include <cstdint>

#include "surefoot/ability.hpp"

// What the abilities that hold on to a wall share.
namespace surefoot::traversal {

/// Abilities that take a character from a hold to the top of a ledge.
inline constexpr Name top_out_family{"top_out"};

/// Kept between a held hull and its wall, so that moving along the wall is not a graze (m).
inline constexpr double wall_gap = 0.02;

/// The steepest lean, away from the character, at which a ledge's wall still adds to the reach (rise over
/// run, about 30 degrees).
inline constexpr double max_wall_lean = 0.6;

/// The space of a character that faces a grip squarely: +X right, +Y up, +Z out from the wall.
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

/// For `memory_is_sound`.
bool is_sound(const View& view, const Handhold& grip);

/// Whether the collider has been removed, or the character has been thrown.
bool torn_off(const Context& context, const Handhold& grip);

/// How far the hull reaches from its axis along a level direction (m).
double hull_reach(const View& view, const Hull& hull, Vec3 direction);
/// Whether a surface with this normal is within the slope limit.
bool walkable(const View& view, Vec3 normal);

/// `to`, or the point this far on the way there.
Vec3 toward(Vec3 from, Vec3 to, double most);

/// The move input, no longer than 1, with right as X and forward as Y.
Vec3 stick_of(const Context& context);
/// X and Y of such a vector, in the form in which an ability remembers them.
std::array<std::int8_t, 2> hundredths(Vec3 stick);
/// Whether a stick is being held as it was.
bool is_steady(Vec3 stick, std::array<std::int8_t, 2> before);

/// Turns the body toward a yaw, closing the angle at a rate (1/s).
void ease_yaw(Context& context, double yaw, double rate);
/// Puts the feet there for this tick, and reports the travel as the velocity.
void hold_at(Context& context, Motion& motion, Vec3 feet);

}  // namespace surefoot::traversal
