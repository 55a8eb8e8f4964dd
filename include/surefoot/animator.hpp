#pragma once

namespace surefoot {

/// The parameters that an animation graph needs.
struct Animator {
  /// The move input in the body's own axes, times any speed multiplier.
  double forward = 0;
  double sideways = 0;
  /// Horizontal (m/s).
  double speed = 0;
  /// Whether there is move input.
  bool moving = false;
  double yaw = 0;
  double pitch = 0;
  /// The stance: 0 is standing.
  double height = 0;
  int ability_index = 0;
  int ability_int_data = 0;
  double ability_float_data = 0;
  /// The ability that supplies the index changed, or started again, in this tick.
  bool ability_changed = false;
  int state = 0;
  int enter_status = 0;
};

}  // namespace surefoot
