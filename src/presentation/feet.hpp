#pragma once

#include <array>

#include "presentation/stage.hpp"
#include "surefoot/presentation/presenter.hpp"

namespace surefoot::presentation {

/// Moves the feet of a pose that was made for a level floor onto the real ground, and locks them there.
class FootPlacer {
 public:
  /// `velocity` is the body's own, in its axes. Returns how far the pelvis must be lowered (m).
  double place(Stage& stage, const Proportions& figure, Vec3 velocity, const AnimatedLegs& legs,
               std::array<Limb, 2>& out);
  /// For a frame in which the feet are off the ground. Returns what is left of the lowering.
  double release(const Stage& stage);

 private:
  struct Foot {
    /// Where the foot is locked. Its +Y is the ground's normal.
    std::optional<Anchor> lock{};
    /// What remains of the last lock: the distance from the animated foot, in the body's axes, and the turn.
    Vec3 offset{};
    double twist = 0;
    /// The eased height of the ground above the plane of the character's floor, and its normal in the body's
    /// axes.
    double rise = 0;
    Vec3 normal = body_up;
    /// How far the toes are tipped down to keep the heel out of a higher step (degrees).
    double tiptoe = 0;
    /// The time left in a step that catches up with the animation (s).
    double step_time = 0;
    /// The foot is over a drop, and is moving in to the edge. Its lock then allows for the distance it moved.
    bool is_seeking = false;
    double slack = 0;
    std::optional<Vec3> last_sole{};
  };
  class FootUpdate;

  std::array<Foot, 2> feet_{};
  double drop_ = 0;
};

}  // namespace surefoot::presentation
