#pragma once

#include <span>

#include "handles.hpp"
#include "surefoot/hitscan.hpp"

namespace surefoot::c {

/// Asks the callback first, so that a game can give the poses that it draws between two ticks.
struct PoseFinder {
  const sf_world& world;
  sf_pose_of pose_of;
  void* user;

  std::optional<Pose> operator()(ColliderId id) const {
    sf_pose pose{};
    return pose_of != nullptr && pose_of(user, id, &pose) != 0 && usable(pose) ? from_c(pose)
                                                                               : ColliderPoses{world.own}(id);
  }
};

/// Sweeps a hull, or casts a ray if `hull` is null, against a world and some characters.
sf_status sweep_among(std::span<const CharacterCollider> characters, const sf_world& world,
                      const sf_hull* hull, const sf_vec3& from, const sf_vec3& move, const sf_filter* filter,
                      sf_hit* out);

}  // namespace surefoot::c
