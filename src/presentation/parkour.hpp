#pragma once

#include <array>
#include <optional>

#include "presentation/posture.hpp"

namespace surefoot::presentation {

/// Poses the body in the parkour moves, and puts its hands and feet on what they touch.
class ParkourPoser {
 public:
  /// Returns the body's posture, or nothing outside those moves. It fills the limbs of `out`.
  std::optional<Posture> update(Stage& stage, const Proportions& figure, const Procedural& gait,
                                BodyPose& out);

 private:
  struct Touch {
    /// How much the limb is on its target, which it keeps while it fades. It is relative to the root.
    double weight = 0;
    Target target{};
    bool was_planted = false;
  };

  /// The left and right hands, and then the left and right feet.
  std::array<Touch, 4> touches_{};
};

}  // namespace surefoot::presentation
