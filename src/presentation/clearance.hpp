#pragma once

#include <array>
#include <optional>

#include "presentation/posture.hpp"

namespace surefoot::presentation {

/// Keeps the parts of a body that stick out of the hull out of solids. A part is pushed out at once, and
/// comes back gently. Positions are relative to the root, in the body's axes.
class Clearance {
 public:
  /// How far to move the whole body for its head.
  Vec3 head(Stage& stage, const Proportions& figure, Vec3 centre);
  /// How far to move a hand or a foot that is on nothing. A foot also moves back from a wall that its knee is
  /// in.
  Vec3 hand(Stage& stage, const Proportions& figure, std::size_t side, const Target& hand);
  Vec3 foot(Stage& stage, const Proportions& figure, std::size_t side, const Target& foot,
            const std::optional<Vec3>& knee);
  /// Keeps how far the ground has moved a foot, so that the foot returns gently when it leaves the ground.
  void keep_foot_offset(std::size_t side, Vec3 offset) { feet_[side] = offset; }
  /// Lets every push fade. Call it once in each frame.
  void relax(const Stage& stage);

 private:
  Vec3 head_{};
  std::array<Vec3, 2> hands_{};
  std::array<Vec3, 2> feet_{};
};

/// The direction nearest to `along` in which the toes, from the ball of the foot, stay out of solids.
Vec3 free_toes(Stage& stage, const Proportions& figure, Vec3 ankle, Vec3 ball, Vec3 along);

}  // namespace surefoot::presentation
