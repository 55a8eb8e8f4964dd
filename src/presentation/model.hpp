#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "presentation/animal/quadruped.hpp"
#include "presentation/posture.hpp"
#include "surefoot/presentation/rig.hpp"

namespace surefoot::presentation {

/// An arm or a leg, as it was measured in the bind pose.
struct Chain {
  LimbBones bones{};
  /// The axis of the knee or the elbow, in the upper bone's space.
  Vec3 hinge{};
  /// The end bone's rotation when the limb's `Target` has none.
  Quat neutral{};
  /// From the end bone to the sole or the palm, when the `Target` has no rotation.
  Vec3 tip{};
  double length = 0;
};

/// A skeleton and its measurements. Lengths are in the model's units, and directions in the body's axes.
struct Model {
  static Result<Model> make(std::span<const Bone> bones, const std::optional<Humanoid>& chosen);

  /// Whether a bone is `from`, or is below it.
  [[nodiscard]] bool descends(int bone, int from) const;
  [[nodiscard]] int common_ancestor(int first, int second) const;
  /// Whether the model's four feet are placed, when it shows this character.
  [[nodiscard]] bool stands_on_four(const Character& character) const {
    return is_quadruped && character.hull().length > 0;
  }

  std::vector<int> parents;
  std::vector<Pose> rest;
  /// The product of the scales of each bone's ancestors.
  std::vector<double> units;
  /// The bones that IK reads or moves, and their ancestors. Each comes after its parent.
  std::vector<int> key_bones;
  /// Of those, the spine and its ancestors.
  std::vector<int> trunk_bones;
  /// The bind pose of every bone in the body's space.
  std::vector<Pose> bind;
  /// The model's root in the body's space.
  Pose origin{};

  Humanoid humanoid{};
  bool is_humanoid = false;
  Quadruped animal{};
  bool is_quadruped = false;
  int hips = no_bone;
  /// From the bone above the hips to the one that the arms branch from.
  std::vector<int> spine;
  /// A quadruped's arms are its front legs. In a model that is neither that nor a humanoid, both legs end at
  /// its lowest bone, and have nothing else.
  std::array<Chain, 2> legs{};
  std::array<Chain, 2> arms{};
  /// From the head bone to the centre of the head.
  Vec3 head_offset{};
  Proportions figure{};
  double height = 0;
};

/// A pose that is being edited. It keeps the local transforms and the key bones' places in the body's space.
class Skeleton {
 public:
  explicit Skeleton(const Model& model) : local{model.rest}, model_{&model}, placed_{model.bind} {}

  std::vector<Pose> local;
  /// Metres for each unit of the model.
  double scale = 1;
  /// Moves the whole model in the body's space (m).
  Vec3 offset{};

  /// Computes the key bones' places from `local`.
  void update() { update(model_->key_bones); }
  void update(std::span<const int> bones);
  [[nodiscard]] const Pose& operator[](int bone) const { return placed_[bone]; }
  /// The place of any bone, computed from `local` alone.
  [[nodiscard]] Pose place_of(int bone) const;

  // These three change `local` alone.
  void set_rotation(int bone, const Quat& rotation);
  void turn(int bone, const Quat& by) { set_rotation(bone, by * placed_[bone].rotation); }
  void set_place(int bone, const Pose& place);
  /// Moves the hips, and everything with them.
  void shift(Vec3 by);

  /// How far the hand or the foot is turned from its neutral rotation.
  [[nodiscard]] Quat turn_of(const Chain& chain) const {
    return placed_[chain.bones.end].rotation * inverse(chain.neutral);
  }
  /// The position of the sole or the palm.
  [[nodiscard]] Vec3 tip_of(const Chain& chain) const {
    return placed_[chain.bones.end].position + rotate(turn_of(chain), chain.tip * scale);
  }
  [[nodiscard]] Vec3 head_centre() const;
  /// Bends a limb by IK. Of the places, only that of the limb's end is updated.
  void reach(const Chain& chain, const Target& target);

 private:
  [[nodiscard]] Pose origin() const {
    return {model_->origin.position * scale + offset, model_->origin.rotation};
  }
  [[nodiscard]] Pose parent_of(int bone) const {
    return model_->parents[bone] == no_bone ? origin() : placed_[model_->parents[bone]];
  }
  [[nodiscard]] Pose in_metres(int bone) const {
    return {local[bone].position * (model_->units[bone] * scale), local[bone].rotation};
  }

  const Model* model_;
  std::vector<Pose> placed_;
};

bool is_finite_pose(const Pose& pose);

}  // namespace surefoot::presentation
