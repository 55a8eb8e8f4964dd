#pragma once

#include "surefoot/math.hpp"

namespace surefoot::detail {

/// The character as the last frame found it, from which the next frame can tell whether it has jumped.
struct LastShown {
  bool exists = false;
  unsigned teleports = 0;
  double time = 0;
  Vec3 centre{};
  double speed = 0;
};

}  // namespace surefoot::detail

namespace surefoot::presentation {

/// One drawn frame.
struct Frame {
  /// The time since the previous frame (s). A time that is negative or not finite counts as 0.
  double dt = 0;
  /// How far the frame is between the last two ticks, as `FixedStep::fraction` gives it. The character and
  /// the movers are both taken at this fraction.
  double fraction = 1;
};

}  // namespace surefoot::presentation
