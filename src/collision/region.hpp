#pragma once

#include "math/float3.hpp"

namespace surefoot::detail {

/// All the points within `radius` of a box. It fits a swept capsule far more closely than a box does, which
/// matters on dense ground and beside a rotated collider.
struct Region {
  Box core;
  float radius;

  [[nodiscard]] SUREFOOT_INLINE Box bounds() const { return grown(core, uniform(radius)); }
};

SUREFOOT_INLINE_LARGE bool contains(const Region& outer, const Region& inner) {
  if (contains(outer.core, inner.core) && inner.radius <= outer.radius) [[likely]] {
    return true;
  }
  const float spare = outer.radius - inner.radius;
  const Float3 beyond = max(outer.core.min - inner.core.min, inner.core.max - outer.core.max);
  return length_squared(max(beyond - uniform(min(spare, 0)), {})) <= max(spare, 0) * spare;
}

SUREFOOT_INLINE_LARGE bool overlaps(const Region& a, const Region& b) {
  const Float3 apart = max(max(a.core.min - b.core.max, b.core.min - a.core.max), {});
  return length_squared(apart) <= (a.radius + b.radius) * (a.radius + b.radius);
}

/// A region that contains both, with the smaller of their radii.
SUREFOOT_INLINE_LARGE Region merged(const Region& a, const Region& b) {
  const float radius = min(a.radius, b.radius);
  return {merged(grown(a.core, uniform(a.radius - radius)), grown(b.core, uniform(b.radius - radius))),
          radius};
}

}  // namespace surefoot::detail
