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
#include "surefoot/request.hpp"

namespace surefoot {

// A character's capacities. `Settings::compile` checks the first four, and a tick raises `limit_reached` for
// the others.
inline constexpr std::size_t max_abilities = 64;
inline constexpr std::size_t max_overlays = 32;
inline constexpr std::size_t max_buttons = 32;
inline constexpr std::size_t ability_memory_bytes = 1024;
/// The most triggers that a character can track at once. If it is inside more, it keeps one of each kind
/// before a second of any kind.
inline constexpr std::size_t max_triggers = 16;
inline constexpr std::size_t max_modifiers = 16;
inline constexpr std::size_t max_layered_moves = 4;

/// An ability's rank in its character: 0 is the highest. It is also its bit in an AbilityMask.
using AbilityId = std::uint8_t;
inline constexpr AbilityId no_ability = 0xff;
using AbilityMask = std::uint64_t;
using OverlayMask = std::uint32_t;
using ButtonMask = std::uint32_t;

/// Milliseconds since something happened. It counts by the character's clock, so it never drifts.
using Age = std::uint16_t;
inline constexpr Age long_ago = 0xffff;

struct TriggerVisit {
  ColliderId collider = no_collider;
  Name zone{};
  friend bool operator==(const TriggerVisit&, const TriggerVisit&) = default;
};

/// A change to one stat of one character. A request applies it.
struct Modifier {
  double amount = 0;
  /// The character's `time` at which the modifier ends, or 0 if it lasts until it is removed.
  double ends_at = 0;
  Name name{};
  Stat stat = Stat::speed;
  /// `multiply` or `add`.
  Action action = Action::multiply;
  std::uint16_t unused = 0;
};

/// A move that runs on top of the character's own movement. A request starts it.
struct LayeredMove {
  /// The destination or the centre, in world space. It moves with `collider`.
  Vec3 point{};
  /// The facing at the destination, or the velocity of a move that has no destination to steer for.
  Vec3 vector{};
  /// The speed at the centre of a push, or the speed limit of a move that steers.
  double speed = 0;
  double radius = 0;
  double seconds_left = 0;
  Name name{};
  ColliderId collider = no_collider;
  Action action = Action::move_at;
  Blend blend = Blend::replace;
  /// It is 1 if the move is horizontal, and leaves the height to the ground and to gravity.
  std::uint8_t walks = 0;
  std::array<std::uint8_t, 5> unused{};
};

/// What the last tick showed, so that a restored character animates as the original did. It has no effect on
/// movement, and `hash` leaves it out.
struct Presentation {
  enum Flag : std::uint8_t {
    has_hit = 1,
    has_aim = 2,
    has_root = 4,
    ability_changed = 8,
    layered = 16,  ///< A layered move was added to the velocity, and `layered_speed` is the horizontal speed.
  };

  /// The hit, aim and root of `Character::marks`.
  std::array<Vec3, 3> marks{};
  /// The move input, and the abilities' multiplier on it.
  double move_right = 0;
  double move_forward = 0;
  double speed_scale = 1;
  float layered_speed = 0;
  /// The values of the latest `landed` and `jumped` events.
  float landing_speed = 0;
  float jump_speed = 0;
  /// The collider of the reference frame. In the air, it is the mover that the character left.
  ColliderId frame_collider = no_collider;
  /// The layered move that ended last.
  Name ended_move{};
  std::uint8_t flags = 0;
  /// The ability that made the latest jump.
  AbilityId jumper = no_ability;
  // These counts wrap around. They show what happened between two states.
  std::uint8_t jumps = 0;
  std::uint8_t landings = 0;
  std::uint8_t teleports = 0;
  std::uint8_t respawns = 0;
  std::uint8_t ability_changes = 0;
  std::uint8_t ended_moves = 0;
  std::uint8_t kills = 0;
  std::uint8_t launches = 0;
  std::uint8_t unused = 0;
  /// The ability that supplied the animator's index when the last tick ended, or one of the values below.
  AbilityId animated = not_stored;

  /// That ability has stopped or restarted since.
  static constexpr AbilityId outdated = 0xfe;
  /// The state comes from a release that did not store it.
  static constexpr AbilityId not_stored = 0xfd;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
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
    turn_wait = 8192 | 16384,   ///< A count of the tenths of a second until up may take another large turn.
    too_many_triggers = 32768,  ///< The character is inside more triggers than it can track.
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
  /// It is 0 unless the hull is a long body.
  float hull_length = 0;

  AbilityMask active = 0;
  /// Abilities that will stop as soon as they can.
  AbilityMask stopping = 0;
  /// The time since each ability last started or stopped.
  std::array<Age, max_abilities> ability_ages{};
  /// The time since each button was last pressed.
  std::array<Age, max_buttons> button_ages{};
  /// The time since the character last had ground or a hold. It is `long_ago` after a jump or a throw.
  Age air_age = long_ago;
  /// How many entries of `modifiers` and of `layered_moves` are in use.
  std::uint8_t modifier_count = 0;
  std::uint8_t layered_move_count = 0;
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
  /// The pitch of a long body (degrees, positive nose up).
  float body_pitch = 0;
  /// These two are in the order in which they were requested.
  std::array<Modifier, max_modifiers> modifiers{};
  std::array<LayeredMove, max_layered_moves> layered_moves{};
  Presentation presentation{};

  [[nodiscard]] Hull hull() const { return {hull_shape, hull_radius, hull_height, hull_length}; }
  /// Which way the hull points if it is a long body. Give it to a probe that tests this character's hull.
  [[nodiscard]] Attitude attitude() const { return {yaw, body_pitch}; }

  /// The entries of `triggers` that are in use.
  [[nodiscard]] std::span<const TriggerVisit> visits() const {
    std::size_t count = 0;
    while (count < max_triggers && triggers[count].collider != no_collider) {
      ++count;
    }
    return {triggers.data(), count};
  }

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  /// Sets or clears a flag, and returns whether it changed from off to on.
  bool mark(Flag flag, bool on) {
    const bool rose = on && !has(flag);
    flags = static_cast<std::uint16_t>(on ? flags | flag : flags & ~flag);
    return rose;
  }
};
static_assert(std::is_trivially_copyable_v<CharacterState> && sizeof(CharacterState) == 2552);

/// A state in which nothing has happened yet, whatever the settings.
CharacterState blank_state();

/// A hash of everything that the next tick depends on. It is the same on every platform.
std::uint64_t hash(const CharacterState& state);

/// A run of numbers of one type inside CharacterState.
struct StateField {
  enum class Type : std::uint8_t { f64, f32, u32, u16, u8, flag, u64 };

  const char* name = "";
  Type type = Type::u8;
  std::size_t offset = 0;
  std::size_t count = 1;
  /// How many of the field's first bytes a NarrowState has.
  std::size_t narrow_bytes = 0;

  [[nodiscard]] std::size_t bytes() const;
};

/// The fields of the state in memory order. Together they cover each byte exactly once.
std::span<const StateField> state_fields();
/// The name of the first field whose bytes differ, or null.
const char* first_difference(const CharacterState& a, const CharacterState& b);

/// The state as release 0.1.0 laid it out. It has room for 24 abilities, 16 overlays, 12 buttons, 4 triggers
/// and 108 bytes of ability memory, and for no modifier, layered move or presentation.
using NarrowState = std::array<std::uint8_t, 512>;
/// Drops whatever does not fit.
NarrowState to_narrow(const CharacterState& state);
CharacterState from_narrow(const NarrowState& narrow_state);

}  // namespace surefoot
