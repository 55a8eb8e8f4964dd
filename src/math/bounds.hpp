#pragma once

#include <algorithm>
#include <cmath>

#include "surefoot/math.hpp"

namespace surefoot::detail {

SUREFOOT_INLINE Vec3 lowest(Vec3 a, Vec3 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
SUREFOOT_INLINE Vec3 highest(Vec3 a, Vec3 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
SUREFOOT_INLINE Vec3 magnitudes(Vec3 v) { return {std::fabs(v.x), std::fabs(v.y), std::fabs(v.z)}; }
SUREFOOT_INLINE double largest_part(Vec3 v) {
  return std::max(std::max(std::fabs(v.x), std::fabs(v.y)), std::fabs(v.z));
}

/// The same as comparing with `{}`, but with one branch.
SUREFOOT_INLINE bool is_zero(const Vec3f& v) {
  using Bits = std::uint32_t;
  return (__builtin_bit_cast(Bits, v.x) | __builtin_bit_cast(Bits, v.y) | __builtin_bit_cast(Bits, v.z))
             << 1U ==
         0;
}

SUREFOOT_INLINE Bounds merged(const Bounds& a, const Bounds& b) {
  return {lowest(a.min, b.min), highest(a.max, b.max)};
}
SUREFOOT_INLINE_LARGE Bounds grown(const Bounds& box, double by) {
  return {box.min - Vec3{by, by, by}, box.max + Vec3{by, by, by}};
}
SUREFOOT_INLINE bool overlaps(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.z <= b.max.z && a.max.z >= b.min.z &&
         a.min.y <= b.max.y && a.max.y >= b.min.y;
}
SUREFOOT_INLINE bool contains(const Bounds& outer, const Bounds& inner) {
  return lowest(outer.min, inner.min) == outer.min && highest(outer.max, inner.max) == outer.max;
}

/// The box around a box that has been placed by a pose.
SUREFOOT_INLINE Bounds placed(const Bounds& box, const Pose& pose) {
  if (is_identity(pose.rotation)) [[likely]] {
    return {box.min + pose.position, box.max + pose.position};
  }
  const Vec3 half = (box.max - box.min) * 0.5;
  const Vec3 centre = to_world(pose, box.min + half);
  const Vec3 reach = magnitudes(rotate(pose.rotation, {half.x, 0, 0})) +
                     magnitudes(rotate(pose.rotation, {0, half.y, 0})) +
                     magnitudes(rotate(pose.rotation, {0, 0, half.z}));
  return {centre - reach, centre + reach};
}

}  // namespace surefoot::detail
