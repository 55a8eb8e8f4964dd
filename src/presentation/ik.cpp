#include "surefoot/presentation/ik.hpp"

#include "presentation/blend.hpp"

namespace surefoot::presentation {
namespace {

/// The part of the first candidate that is at right angles to the unit `axis`, skipping any that have none.
Vec3 first_across(Vec3 axis, std::initializer_list<Vec3> candidates) {
  // A direction that is nearer to the axis than this is lost in rounding (the square of the sine).
  constexpr double parallel = 1e-12;
  for (const Vec3 candidate : candidates) {
    const Vec3 across = without(candidate, axis);
    if (length_squared(across) > parallel * length_squared(candidate)) {
      return normalized(across);
    }
  }
  return body_up;
}

/// The least rotation between two vectors of one length. If they are opposite, it is half a turn about
/// `axis`.
Quat swing_between(Vec3 from, Vec3 to, Vec3 axis) {
  constexpr double opposite = 1e-12;
  const double squared = length_squared(from);
  const double w = squared + dot(from, to);
  const Vec3 v = w > opposite * squared ? cross(from, to) : axis;
  return unit({v.x, v.y, v.z, w});
}

}  // namespace

TwoBoneSolution solve_two_bones(const TwoBones& limb, Vec3 target, Vec3 pole) {
  const Vec3 upper = limb.joint - limb.root;
  const Vec3 lower = limb.end - limb.joint;
  const double a = length(upper);
  const double b = length(lower);
  if (!(a > 0 && b > 0) || !is_finite(a + b) || !is_finite(target) || !is_finite(pole) ||
      !is_finite(limb.hinge)) {
    return {limb.joint, limb.end};
  }
  const Vec3 line = upper + lower == Vec3{} ? upper / a : normalized(upper + lower);
  const Vec3 hinge =
      first_across(line, {limb.hinge, cross(line, upper), cross(line, pole), body_right, body_up});
  const Vec3 way = target == limb.root ? line : normalized(target - limb.root);
  const Vec3 out = first_across(way, {pole, cross(hinge, way), cross(hinge, line), line});

  const double folded = std::abs(a - b) + (a + b) * (1 - max_stretch);
  const double reach = std::min(std::max(length(target - limb.root), folded), (a + b) * max_stretch);
  const double along = std::clamp((a * a - b * b + reach * reach) / (2 * reach), -a, a);
  const Vec3 joint = limb.root + way * along + out * std::sqrt(a * a - along * along);
  const Vec3 end = limb.root + way * reach;
  const Vec3 new_hinge = cross(way, out);
  // The limb's plane turns as a whole, and then each bone swings to its place.
  const Quat plane = look_rotation(way, new_hinge) * inverse(look_rotation(line, hinge));
  return {joint, end, swing_between(rotate(plane, upper), joint - limb.root, new_hinge) * plane,
          swing_between(rotate(plane, lower), end - joint, new_hinge) * plane};
}

}  // namespace surefoot::presentation
