#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "surefoot/hitscan.hpp"
#include "surefoot/snapshot.hpp"

// What a client needs to draw another player's character, in a form that is small enough to send often.
namespace surefoot {

/// A character in one tick, for drawing only.
struct DisplayState {
  /// These counts wrap around at 4. They let a client notice what happened in an update that it lost.
  struct Counts {
    std::uint8_t jumps = 0;
    std::uint8_t landings = 0;
    std::uint8_t teleports = 0;
    std::uint8_t respawns = 0;
    std::uint8_t ability_changes = 0;
  };

  std::uint32_t tick = 0;
  /// What the character stands on, holds or has jumped from. If there is one, `position` and `yaw` are
  /// relative to it.
  ColliderId mover = no_collider;
  /// The feet, with the step offset added. If `floor` is set, it is the point of that floor nearest to the
  /// feet.
  Vec3 position{};
  /// The normal of moving ground, in the mover's space, or zero. A hull rests higher on that ground as it
  /// tilts.
  Vec3 floor{};
  Vec3 up{0, 1, 0};
  double yaw = 0;
  /// The hull's height (m).
  double height = 0;
  /// Its `yaw` and `ability_changed` are not used.
  Animator animator{};
  /// The hit of `Character::marks`, such as the hands on a ledge. It is relative to the feet, in the body's
  /// own space.
  std::optional<Vec3> hand{};
  AbilityMask active = 0;
  bool grounded = false;
  bool solid = true;
  bool invulnerable = false;
  /// The speed of the latest landing, while the character is grounded (m/s).
  double landing_speed = 0;
  Counts counts{};
  /// The pitch of a long body (degrees).
  double body_pitch = 0;
};

/// `poses` must be those of the same tick.
DisplayState display_of(const Character& character, std::uint32_t tick, const ColliderPoses& poses = {});

inline constexpr std::size_t max_display_bytes = 32;

/// Rounds a display state to at most `max_display_bytes`. It has no checksum, so send it in a packet that has
/// one.
Bytes write_display(const DisplayState& display, const Blueprint& blueprint);
/// Only the low 16 bits of the tick are stored, so pass any tick that is within 32,000 of it.
Result<DisplayState> read_display(ByteView bytes, const Blueprint& blueprint, std::uint32_t near_tick);

}  // namespace surefoot
