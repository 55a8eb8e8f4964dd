#pragma once

#include <array>

#include "presentation/stage.hpp"
#include "surefoot/presentation/presenter.hpp"

namespace surefoot::presentation {

/// Where a hand or a foot goes, with the conventions of `Limb`.
struct Target {
  Vec3 position{};
  Quat rotation{};
  /// The direction in which the knee or the elbow sticks out.
  Vec3 pole{};
};

/// The distances from the ball of the foot to the tips of the toes, and to the heel.
inline double toe_length(const Proportions& figure) { return figure.foot * 0.7; }
inline double heel_length(const Proportions& figure) { return figure.foot * 1.4; }

/// A whole pose without a skeleton, relative to the root and in the body's axes.
struct Posture {
  /// The point between the hip joints, and the rotation of the torso.
  Pose pelvis{};
  Quat head{};
  std::array<Target, 2> feet{};
  std::array<Target, 2> hands{};
  /// Which feet the gait has on the ground.
  std::array<bool, 2> is_down{};

  [[nodiscard]] Vec3 hip(const Proportions& figure, std::size_t side) const {
    return to_world(pelvis, {side_sign(side) * figure.hip_width / 2, 0, 0});
  }
  [[nodiscard]] Vec3 shoulder(const Proportions& figure, std::size_t side) const {
    return to_world(pelvis, {side_sign(side) * figure.shoulder_width / 2, figure.torso, 0});
  }
  [[nodiscard]] Vec3 head_centre(const Proportions& figure) const {
    return to_world(pelvis, {0, figure.torso, 0}) + rotate(head, {0, figure.neck, 0});
  }
};

double hip_height(const Proportions& figure);
/// Puts a hand at an offset from its shoulder, in arm lengths and in the torso's axes. X is outward.
void put_hand(Posture& pose, const Proportions& figure, std::size_t side, Vec3 offset);
/// Puts an ankle at an offset from its hip, in leg lengths and in the torso's axes.
void put_foot(Posture& pose, const Proportions& figure, std::size_t side, Vec3 offset, double toes_down);
/// Turns a whole pose about a point.
Posture turned(Posture pose, Vec3 pivot, const Quat& turn);

/// Whether the character walks or stands on its feet, so that they are placed on the ground.
bool is_on_foot(const Stage& stage, const Description& now);
/// The rotation that leans the torso into its acceleration.
Quat lean_of(const Description& now);
/// The rotation of the whole body in a flip, a roll or a leap.
Quat tumble_of(const Description& now);
/// Whether the body is tucked in a flip.
bool is_tucked(const Description& now);
/// How far a swimmer under water is tipped head down (degrees).
double dive_of(const Description& now);

/// Makes a pose for each state in which the character holds nothing.
class Procedural {
 public:
  /// Advances the gait. Call it in every frame. `stride_share` shortens the strides and quickens the cadence.
  void advance(const Stage& stage, const Description& now, double stride_share);
  [[nodiscard]] Posture posture(const Stage& stage, const Proportions& figure, const Description& now) const;
  /// The body's own horizontal velocity, eased so that a sudden start or stop does not pop.
  [[nodiscard]] Vec3 velocity() const { return velocity_; }
  /// The eased normal of the ground, in the body's axes.
  [[nodiscard]] Vec3 ground_normal() const { return ground_normal_; }
  [[nodiscard]] Posture walk(const Stage& stage, const Proportions& figure) const;

 private:
  [[nodiscard]] Posture crawl(const Stage& stage, const Proportions& figure) const;
  [[nodiscard]] Posture slide(const Proportions& figure) const;
  [[nodiscard]] Posture swim(const Stage& stage, const Proportions& figure, const Description& now) const;

  Vec3 velocity_{};
  /// The eased height of the hull, and the speed of a human who moves alike (m/s).
  double height_ = 0;
  double speed_ = 0;
  /// The left foot lands at 0, and the right foot at 0.5.
  double phase_ = 0;
  double stride_share_ = 1;
  /// The eased normal of the ground, and the point at which the hull touches it, in the body's axes.
  Vec3 ground_normal_ = body_up;
  Vec3 contact_{};
};

}  // namespace surefoot::presentation
