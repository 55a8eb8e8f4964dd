#pragma once

#include "surefoot/math.hpp"

namespace surefoot::detail {

inline constexpr double radians_per_degree = 0.017453292519943295;

/// Up to 89 degrees, this power series is right to 5e-7, and it is far quicker than `sin_cos_degrees`.
SUREFOOT_INLINE float rough_cos_degrees(float degrees) {
  const float angle = degrees * 0.017453292F;
  const float square = angle * angle;
  const float fourth = square * square;
  return (1 - square / 2) + fourth * (1 / 24.0F - square * (1 / 720.0F)) +
         fourth * fourth * (1 / 40320.0F - square * (1 / 3628800.0F));
}

}  // namespace surefoot::detail
