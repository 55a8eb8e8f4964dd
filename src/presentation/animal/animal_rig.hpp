#pragma once

#include "presentation/clips.hpp"
#include "presentation/poser.hpp"

namespace surefoot::presentation {

/// Fits a four-legged skeleton to the world. It bends the spine, and puts the feet on the ground.
class AnimalRig {
 public:
  /// Sizes the skeleton, and puts it in the middle of a long body. A `scale` of 0 makes it as long as the
  /// hull.
  void measure(const Model& model, const Hull& hull, double scale, Skeleton& skeleton);
  [[nodiscard]] const AnimalShape& shape() const { return shape_; }

  /// `clip` says what the skeleton's pose is from. It is null for a pose of the game's own.
  void fit(Stage& stage, const Model& model, const ClipPlayer::Choice* clip, bool is_cut, Poser& poser,
           Skeleton& skeleton);

 private:
  [[nodiscard]] AnimalPose read_pose(const Model& model, const Skeleton& skeleton,
                                     const ClipPlayer::Choice* clip, const Poser& poser) const;

  /// Lowers the neck until the head is under any ceiling that it is about to reach.
  void duck(Stage& stage, const Quadruped& animal, const Pose& root, Skeleton& skeleton);

  AnimalShape shape_{};
  /// How far the neck is lowered (degrees).
  double ducking_ = 0;
  /// How much the procedural gait stands in for a clip that the model lacks.
  double procedural_ = 0;
};

}  // namespace surefoot::presentation
