#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::detail {

using HullFace = std::array<std::uint32_t, 3>;

/// The outward faces of the smallest convex solid around the points; none when the points lie in one plane.
std::vector<HullFace> convex_hull_faces(std::span<const Vec3f> points);

}  // namespace surefoot::detail
