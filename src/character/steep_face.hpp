#pragma once

#include <algorithm>
#include <cmath>

#include "surefoot/math.hpp"

namespace surefoot::detail {

/// With `ramp_launch`, a face that is too steep to walk on turns a push into it into a rise. This gives the
/// share of one tick's air acceleration, `gained`, that may be kept against such a face. The character may
/// hold its height and may trade the speed that it has for height, as a surfer does, but gains no speed while
/// it rises. `gravity_step` is the speed that gravity adds in the tick.
inline double allowed_share(Vec3 velocity, Vec3 gained, Vec3 normal, Vec3 up_axis, double gravity_step) {
  // A character that is thrown clear of the face does not push into it, and keeps all of its air control.
  if (dot(velocity + gained, normal) > std::abs(gravity_step)) {
    return 1;
  }
  const Vec3 uphill = normalized(without(up_axis, normal));
  const Vec3 before = without(velocity, normal);
  const Vec3 after = without(velocity + gained, normal);
  const double rise_before = dot(before, uphill);
  const double rise_after = dot(after, uphill);
  const double hover = std::max(gravity_step, 0.0) * dot(uphill, up_axis) / 2;
  const double paid_for = length_squared(before) - length_squared(without(after, uphill));
  const double max_rise = std::max(hover, std::sqrt(std::max(paid_for, 0.0)));
  if (rise_after <= max_rise || rise_after <= rise_before) {
    return 1;
  }
  return std::max((max_rise - rise_before) / (rise_after - rise_before), 0.0);
}

}  // namespace surefoot::detail
