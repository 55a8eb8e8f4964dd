#pragma once

#include <array>

#include "presentation/stage.hpp"
#include "surefoot/presentation/presenter.hpp"

namespace surefoot::presentation {

/// The cosine of the steepest ground that takes a foot, about 65 degrees.
inline constexpr double min_ground_cosine = 0.42;

/// Moves the feet of a pose that was made for a level floor onto the real ground, and locks them there.
class FootPlacer {
 public:
  FootPlacer() = default;
  /// A foot is planted only while that lowers the pelvis by at most this fraction of the leg in 1/60 s, and
  /// the pelvis rises gently. It suits a body that has other legs to stand on.
  explicit FootPlacer(double max_jolt) : max_jolt_{max_jolt} {}

  /// `velocity` is the body's own, in its axes. Returns how far the pelvis must be lowered (m).
  double place(Stage& stage, const Proportions& figure, Vec3 velocity, const AnimatedLegs& legs,
               std::array<Limb, 2>& out);
  /// For a frame in which the feet are off the ground. Returns what is left of the lowering.
  double release(const Stage& stage);
  /// The fraction of its usual stride that a gait should take. It is under 1 on stairs and slopes, where a
  /// full stride would pull the pelvis down.
  [[nodiscard]] double stride_share() const;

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

  /// Fits a line to the ground under the feet, and returns its height under the root. Each point has the
  /// distance along the direction of travel in X, and the height in Y.
  double fit_grade(const Stage& stage, const Proportions& figure, const std::array<Vec3, 2>& ground);

  std::array<Foot, 2> feet_{};
  /// The ground's rise for each metre of travel, and the eased sums of the least-squares fit that gives it.
  double grade_ = 0;
  double run_squared_ = 0;
  double run_by_rise_ = 0;
  double drop_ = 0;
  double rise_speed_ = 0;
  std::optional<double> max_jolt_{};
};

}  // namespace surefoot::presentation
