#pragma once

#include <array>

#include "presentation/posture.hpp"

namespace surefoot::presentation {

/// Moves the hands and the feet from hold to hold, in a hang, a climb or a ledge climb.
class Holds {
 public:
  /// Returns the body's posture, or nothing if the character holds nothing. It fills the limbs of `out`.
  std::optional<Posture> update(Stage& stage, const Proportions& figure, const Description& now,
                                BodyPose& out);

 private:
  struct Grip {
    std::optional<Anchor> hold{};
    /// The hold that the limb is leaving, and how much of the way from it is done.
    std::optional<Anchor> from{};
    double progress = 1;
    double weight = 0;
    /// Where the limb was last, relative to the root. It fades from there when it lets go.
    Vec3 last{};
    /// Where the limb was shown in the last frame, relative to the root and in the world's axes.
    std::optional<Vec3> shown{};
    bool was_planted = false;
  };
  class HoldUpdate;

  /// The left and right hands, and then the left and right feet.
  std::array<Grip, 4> grips_{};
  /// The eased distance from the root to the surface that a climber holds.
  std::optional<double> depth_{};
  /// How far a ledge climber has stood up, from 0 to 1.
  double stood_ = 0;
  bool is_holding_ = false;
};

}  // namespace surefoot::presentation
