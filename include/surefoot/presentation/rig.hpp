#pragma once

#include <memory>
#include <optional>
#include <span>

#include "surefoot/presentation/presenter.hpp"
#include "surefoot/presentation/skeleton.hpp"
#include "surefoot/result.hpp"

namespace surefoot::presentation {

struct RigOptions {
  /// Metres for each unit of the model. 0 makes a humanoid as tall as the character's standing hull, and a
  /// quadruped as long as a long body. It leaves any other model as it is.
  double scale = 0;
  /// Replaces the result of `find_humanoid`.
  std::optional<Humanoid> humanoid{};
};

/// Animates a model's skeleton. It chooses and blends clips by speed, poses by IK what has no clip, and puts
/// the feet and hands on the world. A quadruped's feet are placed if the character is a long body. Any other
/// model only plays its clips. Only a humanoid may face another way than +Z.
/// `update` never allocates.
class Rig {
 public:
  static constexpr std::size_t max_bones = 4096;
  static constexpr std::size_t max_clip_frames = 4096;

  /// `bones` must include every node between the model's root and its joints.
  static Result<Rig> create(std::span<const Bone> bones, const RigOptions& options = {});
  /// A copy shares the skeleton and the clips, so make one rig for each model and copy it for each character.
  Rig(const Rig& other);
  Rig(Rig&& other) noexcept;
  Rig& operator=(const Rig& other);
  Rig& operator=(Rig&& other) noexcept;
  ~Rig();

  /// `frames` has the local transform of every bone, for each of at least two evenly spaced times from 0 to
  /// `duration`. The clip's speed and footfalls are measured, and its root motion is removed.
  Status set_clip(ClipRole role, double duration, std::span<const Pose> frames);
  /// The speed over the ground at which a clip's feet do not slide, in the model's units a second.
  [[nodiscard]] double clip_speed(ClipRole role) const;
  /// It leaves out any bone that is out of place, so `missing` names what keeps a model from being a
  /// humanoid.
  [[nodiscard]] const Humanoid& humanoid() const;
  /// Whether the skeleton has four legs that reach the floor, whatever their names.
  [[nodiscard]] bool is_quadruped() const;

  /// Call it once a frame, after the ticks. A game that plays its own clips passes their local transforms as
  /// `animated`, and gets them back with the feet and hands placed. A span of the wrong size is ignored.
  const BodyPose& update(const Character& character, const GeometrySource& world, const Frame& frame,
                         std::span<const Pose> animated = {});
  /// Lets go of every lock and blend. A teleport, a respawn or a long rewind does this too.
  void cut();

  // The results of the last update.
  [[nodiscard]] const BodyPose& pose() const;
  /// Each bone's transform relative to its parent. The bones keep their own scales.
  [[nodiscard]] std::span<const Pose> bones() const;
  /// Where to put the model's root, and the uniform scale to give it.
  [[nodiscard]] Pose model_pose() const;
  [[nodiscard]] double model_scale() const;
  /// A bone's position and rotation in the world, to attach something to it.
  [[nodiscard]] Pose world_pose(int bone) const;

 private:
  class Contents;
  explicit Rig(std::unique_ptr<Contents> contents);

  std::unique_ptr<Contents> contents_;
};

}  // namespace surefoot::presentation
