#pragma once

#include <cstdint>

namespace surefoot {

/// The values that the built-in abilities give to `Animator::state`. A game's own abilities may use others.
namespace animator_state {
inline constexpr int idle = 0;
inline constexpr int locomotion = 1;
inline constexpr int jump = 2;
inline constexpr int fall = 3;
inline constexpr int swim = 4;
inline constexpr int underwater = 5;
inline constexpr int fly = 6;
inline constexpr int climb = 7;
inline constexpr int ledge_grab = 8;
inline constexpr int slide = 9;
inline constexpr int death = 10;
inline constexpr int hang = 11;
}  // namespace animator_state

/// The values that the built-in abilities give to `Animator::ability_index`.
namespace animator_index {
/// The character is idle, or is only walking or running.
inline constexpr int none = 0;
inline constexpr int jump = 1;
inline constexpr int fall = 2;
inline constexpr int height_change = 3;
inline constexpr int death = 4;
inline constexpr int quick_start = 6;
inline constexpr int quick_stop = 7;
inline constexpr int quick_turn = 8;
inline constexpr int backflip = 20;
inline constexpr int side_flip = 21;
inline constexpr int long_jump = 22;
inline constexpr int ground_pound = 23;
inline constexpr int dash = 24;
inline constexpr int wall_slide = 25;
inline constexpr int wall_jump = 26;
inline constexpr int roll = 27;
inline constexpr int knockback = 28;
inline constexpr int vault = 30;
inline constexpr int wall_run = 31;
inline constexpr int sprint_slide = 32;
inline constexpr int swing = 33;
inline constexpr int zip_line = 34;
inline constexpr int glide = 35;
inline constexpr int push = 36;
inline constexpr int ride = 37;
}  // namespace animator_index

/// How a four-legged body is moving.
enum class AnimalGait : std::uint8_t { none, stand, walk, trot, gallop, back };

/// The enumerator's name, such as "trot".
const char* to_string(AnimalGait gait);

/// The parameters that an animation graph needs.
struct Animator {
  /// The move input in the body's own axes, times any speed multiplier.
  double forward = 0;
  double sideways = 0;
  /// The horizontal speed (m/s).
  double speed = 0;
  /// Whether there is move input.
  bool moving = false;
  double yaw = 0;
  double pitch = 0;
  /// The stance: 0 is standing.
  double height = 0;
  /// The `index` setting of the highest-priority running ability that has one. See `animator_index`.
  int ability_index = 0;
  int ability_int_data = 0;
  double ability_float_data = 0;
  /// The ability that supplies the index changed, or started again, in this tick.
  bool ability_changed = false;
  /// The `state` setting of the highest-priority running ability that has one. See `animator_state`.
  int state = 0;
  /// Which clip to play on entering the state.
  int enter_status = 0;
};

}  // namespace surefoot
