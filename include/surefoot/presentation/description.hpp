#pragma once

#include <cstdint>

#include "surefoot/presentation/trajectory.hpp"

namespace surefoot::presentation {

/// What the character is doing. The first twelve have the numbers of `animator_state`.
enum class State : std::uint8_t {
  idle,
  locomotion,
  jump,
  fall,
  swim,
  underwater,
  fly,
  climb,
  ledge_grab,
  slide,
  death,
  hang,
  backflip,
  side_flip,
  long_jump,
  ground_pound,
  dash,
  wall_slide,
  wall_jump,
  roll,
  knockback,
  custom,  ///< A Clip, or a game's own ability whose `state` is not one of `animator_state`.
  vault,
  wall_run,
  sprint_slide,
  swing,
  zip_line,
  glide,
  push,
  ride,
};

enum class Gait : std::uint8_t { still, walk, run, sprint };
enum class Stance : std::uint8_t { stand, crouch, crawl };

/// Each returns the enumerator's name, such as "ledge_grab".
const char* to_string(State state);
const char* to_string(Gait gait);
const char* to_string(Stance stance);

/// What an animation system needs to choose and blend clips. The body's axes are +X right, +Y up and -Z
/// forward.
struct Description {
  State state = State::idle;
  Gait gait = Gait::still;
  Stance stance = Stance::stand;
  /// The name of the ability that supplies the state.
  Name ability{};
  /// Seconds since the state began.
  double time = 0;
  /// How much of a ledge climb, vault, mounting, roll, dash, knockback or clip is done, from 0 to 1. It is 0
  /// in other states.
  double progress = 0;
  /// Which jump of a chain this is, from 1. It is 0 unless the character is in the air after a jump.
  int jump = 0;
  /// The velocity relative to the reference frame, and its smoothed rate of change, in the body's axes.
  Vec3 velocity{};
  Vec3 acceleration{};
  /// How far the body should lean into its acceleration (degrees).
  double lean_forward = 0;
  double lean_right = 0;
  /// How fast the body turns relative to what it stands on (degrees a second, positive to the left).
  double turn_rate = 0;
  bool turning_in_place = false;
  /// The landing or stop that will come within 1.5 s, if the input stays as it is.
  Forecast coming{};
};

}  // namespace surefoot::presentation
