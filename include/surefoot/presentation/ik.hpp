#pragma once

#include "surefoot/math.hpp"

namespace surefoot::presentation {

/// A limb stretches to this fraction of its length at most, because a straight knee pops.
inline constexpr double max_stretch = 0.99;

/// An arm or a leg. Any one space will do for all of its members.
struct TwoBones {
  Vec3 root{};
  Vec3 joint{};
  Vec3 end{};
  /// The joint's axis, which is cross(end - root, the direction in which the joint sticks out). If it is
  /// zero, the limb's present bend gives it.
  Vec3 hinge{};
};

struct TwoBoneSolution {
  Vec3 joint{};
  /// It is the target, unless that is out of reach.
  Vec3 end{};
  /// Multiply each bone's rotation by its turn, on the left.
  Quat upper_turn{};
  Quat lower_turn{};
};

/// Bends a limb so that its end is at the target and its joint sticks out toward the direction `pole`. A zero
/// `pole` keeps the direction of the present bend.
TwoBoneSolution solve_two_bones(const TwoBones& limb, Vec3 target, Vec3 pole = {});

}  // namespace surefoot::presentation
