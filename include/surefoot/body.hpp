#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "surefoot/core_settings.hpp"
#include "surefoot/debug.hpp"
#include "surefoot/events.hpp"
#include "surefoot/input.hpp"
#include "surefoot/motor.hpp"
#include "surefoot/refusal.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

class Ability;
class MovementModel;

/// Points that abilities report for the host's use. They last one tick.
struct Marks {
  /// What an ability's probe found, such as a ledge.
  std::optional<Vec3> hit{};
  /// What the character should look at.
  std::optional<Vec3> aim{};
  /// Where a clip's root is, while the hull is steered round a corner that the clip cuts. Draw the model
  /// here.
  std::optional<Vec3> root{};
};

// The inside of a Character. It is in a header only so that a character needs no allocation.
namespace detail {

class CharacterPrefetch;
class Mounts;
class Riding;
struct Compiled;

/// The settings under one combination of overlays, and a mask of the abilities that have each trait. It is a
/// cache that can be rebuilt from the state.
struct Resolved {
  const CoreSettings* core = nullptr;
  const MovementModel* movement = nullptr;
  std::uint32_t ability_count = 0;
  std::uint32_t button_count = 0;
  AbilityMask enabled = 0;
  AbilityMask automatic = 0;
  AbilityMask by_button = 0;
  AbilityMask by_zone = 0;
  AbilityMask automatic_in_others = 0;
  AbilityMask need_ground = 0;
  AbilityMask need_air = 0;
  AbilityMask need_move = 0;
  AbilityMask need_zone = 0;
  AbilityMask observers = 0;
  AbilityMask holders = 0;
  AbilityMask kinematic = 0;
  AbilityMask restartable = 0;
  AbilityMask resizers = 0;
  AbilityMask with_handhold = 0;
  AbilityMask floaters = 0;
  std::array<const Ability*, max_abilities> abilities{};
};

/// What the last move depended on, if the character did not move. While none of it changes, the move can be
/// skipped.
struct Rest {
  /// A tick of this length with no input is known to change only the clocks. It is 0 while the character is
  /// awake.
  double sleep_dt = 0;
  /// The world's fingerprint within `surroundings`. It is 0 while the character is not at rest.
  std::uint64_t fingerprint = 0;
  Bounds surroundings{};
  const CoreSettings* core = nullptr;
  Hull hull{};
};

/// The sine and cosine of the view's latest yaw, which a tick needs several times.
struct Heading {
  double yaw = 0;
  SinCos turn{};
};

/// The outputs of the latest tick and of the calls before it. No later tick depends on them.
struct Report {
  /// How many of the events the last tick returned. The remaining events came from calls after that tick.
  std::uint8_t delivered = 0;
  bool ability_changed = false;
  AbilityMask refused = 0;
  /// The ability that supplies the animator's index may have changed since the last tick ended.
  bool switched = false;
  Vec3 previous_position{};
  Quat previous_frame{};
  double previous_yaw = 0;
  double previous_step_offset = 0;
  double previous_body_pitch = 0;
  Heading heading{};
  /// The parts of the world that the next tick will most likely read. They are only ever prefetched.
  std::array<const void*, 8> trail{};
  Marks marks{};
  Rest rest{};
  MoveResult motor{};
  Events events{};
  std::array<Refusal, max_abilities> refusals{};
};

struct Body {
  static constexpr std::size_t max_ignored = 8;

  CharacterState state{};
  const Compiled* compiled = nullptr;
  const DebugSink* debug = nullptr;
  /// A crowd sets this for the tick of a character that rides one of its members, or may start to.
  Mounts* mounts = nullptr;
  std::size_t ignored_count = 0;
  std::array<ColliderId, max_ignored> ignored{};
  Resolved resolved{};
  Report report{};
};

}  // namespace detail
}  // namespace surefoot
