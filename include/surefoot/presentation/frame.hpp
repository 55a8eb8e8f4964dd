#pragma once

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
