#pragma once

#include <cstdint>

#include "math/digest.hpp"
#include "surefoot/math.hpp"

namespace surefoot::detail {

inline bool boxes_touch(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Neither engine reports in-place edits of a mesh or height field, and hashing every triangle in a
/// fingerprint's box would cost more than sleeping saves. So only the triangles in the middle of the box are
/// hashed, which is where the character's feet are.
inline Bounds watched_part(const Bounds& box) {
  const Vec3 margin = (box.max - box.min) * 0.375;
  return {box.min + margin, box.max - margin};
}

inline std::uintptr_t address_of(const void* object) { return reinterpret_cast<std::uintptr_t>(object); }

}  // namespace surefoot::detail
