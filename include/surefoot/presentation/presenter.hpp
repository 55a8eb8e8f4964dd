#pragma once

#include <array>
#include <memory>
#include <optional>

#include "surefoot/presentation/description.hpp"
#include "surefoot/presentation/frame.hpp"

namespace surefoot::presentation {

/// The sizes of a figure (m). The defaults suit one that is 1.8 m tall. For a long body, the arms are the
/// front legs, down to their ankles, and the torso is level.
struct Proportions {
  /// From the hip joint to the ankle, and from the ankle down to the sole.
  double leg = 0.83;
  double ankle_height = 0.1;
  /// How far the ball of the foot is in front of the ankle.
  double foot = 0.14;
  /// From the hip joints to the shoulder joints, and from there to the centre of the head.
  double torso = 0.5;
  double neck = 0.23;
  /// From the shoulder joint to the middle of the palm.
  double arm = 0.62;
  /// The distances between the two hip joints, and between the two shoulder joints.
  double hip_width = 0.18;
  double shoulder_width = 0.38;
};

/// The spacing of rungs, from the bottom of a `climb` zone, on a ladder that has no solid rungs (m).
inline constexpr double rung_spacing = 0.3;

/// Where a hand or a foot belongs, in the world.
struct Limb {
  /// The sole under the ball of the foot, or the middle of the palm.
  Vec3 position{};
  /// Its -Z is along the toes or fingers, and its -Y is out of the sole or palm. For a foot of the game's own
  /// clip, it is the orientation of the ground, to which the clip's rotation is added.
  Quat rotation{};
  /// How much the world decides the position, from 0 to 1. Use it as the weight of IK over a clip.
  double weight = 0;
  /// The limb is locked to `surface`.
  bool planted = false;
  /// The limb was planted in this frame, which for a foot is a footstep.
  bool touched_down = false;
  Surface surface{};
};

/// A character in one frame. In each pair, the left comes first.
struct BodyPose {
  Description description{};
  /// Where to draw a model whose origin is at its feet. It includes the step offset, and follows an instant
  /// turn gradually. For a long body it includes the pitch.
  Pose root{};
  /// The point between the hip joints, and the rotation of the torso, in the world.
  Pose pelvis{};
  /// How far the pelvis was moved so that the feet reach the ground and the head stays out of solids. Add it
  /// to the pelvis of a clip.
  Vec3 pelvis_offset{};
  std::array<Limb, 2> feet{};
  /// For a long body, these are the front feet.
  std::array<Limb, 2> hands{};
  /// The point between the shoulder joints. An animal's spine bends from the pelvis's rotation to this one.
  Pose chest{};
};

/// One leg of a clip's pose, relative to `BodyPose::root`.
struct AnimatedLeg {
  Vec3 hip{};
  Vec3 ankle{};
  /// The sole under the ball of the foot.
  Vec3 sole{};
  /// Whether the clip has the foot on the ground. If it is not given, a low sole that moves over the ground
  /// at under 0.15 m/s is planted.
  std::optional<bool> planted{};
};
using AnimatedLegs = std::array<AnimatedLeg, 2>;

/// Describes a character, and places its pelvis, feet and hands. It needs no skeleton. Only the constructor
/// allocates.
class Presenter {
 public:
  /// Without proportions, the figure is as tall as the character's standing hull.
  explicit Presenter(const std::optional<Proportions>& proportions = {});
  Presenter(const Presenter&) = delete;
  Presenter(Presenter&& other) noexcept;
  Presenter& operator=(const Presenter&) = delete;
  Presenter& operator=(Presenter&& other) noexcept;
  ~Presenter();

  /// Call it once a frame, after the ticks. The feet follow `legs`, or a procedural gait if that is null.
  /// A long body's four feet always follow a procedural gait.
  const BodyPose& update(const Character& character, const GeometrySource& world, const Frame& frame,
                         const AnimatedLegs* legs = nullptr);
  [[nodiscard]] const BodyPose& pose() const;
  /// Lets go of every lock. A teleport, a respawn or a long rewind does this too.
  void cut();

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace surefoot::presentation
