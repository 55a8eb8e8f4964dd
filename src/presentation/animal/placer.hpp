#pragma once

#include "presentation/animal/gait.hpp"
#include "presentation/feet.hpp"

namespace surefoot::presentation {

/// Where the four legs join the body, in the world.
using Girdles = std::array<std::array<Vec3, 2>, 2>;

/// The rotation of a trunk that lies between these girdles.
Quat trunk_rotation(const Girdles& girdles);

/// Moves an animal's pose from a level floor onto the real ground. Each pair of legs stands upright on the
/// line of the body's pitch, and its feet are placed as a biped's are.
class AnimalPlacer {
 public:
  /// Follows the body's pitch, its turn and its stance. Call it first in each frame.
  void advance(const Stage& stage, const Description& now, const AnimalShape& shape, bool is_cut);
  /// Fills in the root, the limbs, the pelvis and the chest of `out`. The body is lowered by `sink`.
  Girdles place(Stage& stage, const AnimalShape& shape, AnimalPose pose, Vec3 velocity, bool is_standing,
                double sink, BodyPose& out);

  /// How far the front pair of legs is turned to the left of the body, and the hind pair to the right
  /// (degrees).
  [[nodiscard]] double bend() const { return bend_; }
  [[nodiscard]] double pitch() const { return pitch_; }
  /// How far a stance has lowered the hull, within what the legs can give (m).
  [[nodiscard]] double crouch() const { return crouch_; }
  /// The fraction of its usual stride that a gait should take. It is under 1 on stairs and slopes.
  [[nodiscard]] double stride_share() const;

 private:
  struct Pair {
    static constexpr double max_jolt = 0.035;

    FootPlacer feet{max_jolt};
    /// How far each foot was from its animated place when it left the ground. It fades in the air.
    std::array<Vec3, 2> offsets{};
  };

  double place_pair(Stage& stage, Pair& pair, const PairShape& shape, const PairPose& pose, Vec3 velocity,
                    bool is_standing, std::array<Limb, 2>& out);

  std::array<Pair, 2> pairs_;
  double pitch_ = 0;
  double bend_ = 0;
  double crouch_ = 0;
};

}  // namespace surefoot::presentation
