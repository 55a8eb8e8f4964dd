#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "surefoot/ground.hpp"
#include "surefoot/hull.hpp"
#include "surefoot/math.hpp"
#include "surefoot/name.hpp"

namespace surefoot {

// A character's capacities. `Settings::compile` checks all of them except `max_triggers`.
inline constexpr std::size_t max_abilities = 24;
inline constexpr std::size_t max_overlays = 16;
inline constexpr std::size_t max_buttons = 12;
inline constexpr std::size_t ability_memory_bytes = 108;
/// The most triggers that a character can track at once. If it is inside more, it keeps one of each kind
/// before a second of any kind.
inline constexpr std::size_t max_triggers = 4;

/// An ability's rank in its character: 0 is the highest. It is also its bit in an AbilityMask.
using AbilityId = std::uint8_t;
inline constexpr AbilityId no_ability = 0xff;
using AbilityMask = std::uint32_t;
using OverlayMask = std::uint16_t;
using ButtonMask = std::uint16_t;

/// Milliseconds since something happened. It counts by the character's clock, so it never drifts.
using Age = std::uint16_t;
inline constexpr Age long_ago = 0xffff;

struct TriggerVisit {
  ColliderId collider = no_collider;
  Name zone{};
  friend bool operator==(const TriggerVisit&, const TriggerVisit&) = default;
};

/// Everything that the next tick depends on, as plain data with no pointers and no padding. It is only
/// meaningful together with the Blueprint that it was made with.
struct CharacterState {
  enum Flag : std::uint16_t {  // NOLINT(performance-enum-size): as wide as `flags`.
    sensed = 1,                ///< The foothold was read at this position.
    just_landed = 2,
    fell_out = 4,
    crushed = 8,
    stuck = 16,
    unknown_button = 32,  ///< A button that no ability has is down.
    teleported = 64,      ///< The character was teleported since the last tick.
    was_grounded = 128,   ///< The character was grounded when the last tick ended.
    at_wall = 256,        ///< The last move met a wall.
    let_go = 512,         ///< The last ability that held the character stopped in the air.
    drifting = 1024,      ///< Nothing carries the character. `ground_velocity` is inherited from a mover.
    thrown = 2048,        ///< The horizontal part of `momentum` came from a jump pad or an impulse.
    thrown_up = 4096,     ///< The upward speed came from a jump pad or an impulse.
    turn_wait = 8192 | 16384,  ///< A count of the tenths of a second until up may take another large turn.
  };

  /// The position of the feet.
  Vec3 position{};
  /// The velocity relative to the reference frame, whose own velocity is `ground_velocity`.
  Vec3 velocity{};
  /// The part of the velocity that lasts without input.
  Vec3 momentum{};
  Vec3 spawn{};
  /// The rotation from +Y to the character's up. The yaws are measured in this frame.
  Quat frame{};
  /// The direction that the body faces.
  double yaw = 0;
  double view_yaw = 0;
  double pitch = 0;
  /// Seconds simulated.
  double time = 0;
  double hull_radius = 0;
  double hull_height = 0;

  Foothold foothold{};
  /// The velocity of the reference frame: what the character stands on, holds or swims in. In the air it is
  /// the velocity inherited from that frame.
  Vec3f ground_velocity{};
  /// The direction given to `Character::set_up`. Zero means `motor.up`.
  Vec3f chosen_up{};
  float ground_friction = 1;
  float spawn_yaw = 0;
  float step_offset = 0;
  std::array<TriggerVisit, max_triggers> triggers{};

  AbilityMask active = 0;
  /// Abilities that will stop as soon as they can.
  AbilityMask stopping = 0;
  /// The time since each ability last started or stopped.
  std::array<Age, max_abilities> ability_ages{};
  /// The time since each button was last pressed.
  std::array<Age, max_buttons> button_ages{};
  /// The time since the character last had ground or a hold. It is `long_ago` after a jump or a throw.
  Age air_age = long_ago;
  OverlayMask overlays = 0;
  /// The overlays that a request switched on, rather than an ability.
  OverlayMask requested_overlays = 0;
  ButtonMask buttons = 0;
  std::uint16_t flags = 0;
  /// The ability that used each button's latest press.
  std::array<AbilityId, max_buttons> button_users{};
  /// The exclusive ability that stopped last.
  AbilityId last_ability = no_ability;
  HullShape hull_shape = HullShape::capsule;
  std::array<std::uint8_t, ability_memory_bytes> memory{};

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  /// Sets or clears a flag, and returns whether it changed from off to on.
  bool mark(Flag flag, bool on) {
    const bool rose = on && !has(flag);
    flags = static_cast<std::uint16_t>(on ? flags | flag : flags & ~flag);
    return rose;
  }
};
static_assert(std::is_trivially_copyable_v<CharacterState> && sizeof(CharacterState) == 512);

/// A hash of the whole state. It is the same on every platform.
std::uint64_t hash(const CharacterState& state);

/// A run of numbers of one type inside CharacterState.
struct StateField {
  enum class Type : std::uint8_t { f64, f32, u32, u16, u8, flag };

  const char* name = "";
  Type type = Type::u8;
  std::size_t offset = 0;
  std::size_t count = 1;

  [[nodiscard]] std::size_t bytes() const;
};

/// The fields of the state in memory order. Together they cover each byte exactly once.
std::span<const StateField> state_fields();
/// The name of the first field whose bytes differ, or null.
const char* first_difference(const CharacterState& a, const CharacterState& b);

}  // namespace surefoot
