#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "surefoot/math.hpp"

namespace surefoot::presentation {

inline constexpr int no_bone = -1;

/// A node of a model. The model's own space has +Y up.
struct Bone {
  std::string name;
  /// The parent's index. The bones may be in any order.
  int parent = no_bone;
  /// The transform relative to the parent in the bind pose, in which the figure stands with flat feet.
  Pose rest{};
  double scale = 1;
};

/// The bones of an arm or a leg.
struct LimbBones {
  int upper = no_bone;
  int lower = no_bone;
  /// The hand or the foot.
  int end = no_bone;
};

/// Which bones are which. In each pair, the left comes first.
struct Humanoid {
  int head = no_bone;
  std::array<LimbBones, 2> arms{};
  std::array<LimbBones, 2> legs{};
  /// These are optional.
  std::array<int, 2> toes{no_bone, no_bone};

  /// The name of a required bone that was not found, such as "left hand", or null.
  [[nodiscard]] const char* missing() const;
};

/// Finds bones by the names that Mixamo, Rigify, Unreal, Unity, Godot, VRM and Biped use.
Humanoid find_humanoid(std::span<const Bone> bones);

/// What a rig uses a clip for.
enum class ClipRole : std::uint8_t {
  idle,
  walk,
  run,
  sprint,
  crouch_idle,
  crouch_walk,
  fall,
  swim_idle,
  swim,
  roll,
  death,
};
inline constexpr std::size_t clip_role_count = 11;

const char* to_string(ClipRole role);

/// For each role, the index of the name that suits it best, or -1.
std::array<int, clip_role_count> find_clips(std::span<const std::string> names);

}  // namespace surefoot::presentation
