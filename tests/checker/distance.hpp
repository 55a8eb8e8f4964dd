#pragma once

#include <array>

#include "surefoot/math.hpp"

// Textbook distances in double precision. They use nothing of the library but its vector arithmetic, so that
// a mistake in the kernels cannot hide itself.
namespace surefoot::checker {

using Corners = std::array<Vec3, 3>;

struct Segment {
  Vec3 a{};
  Vec3 b{};
};

double distance(const Segment& first, const Segment& second);
double distance(const Segment& segment, const Corners& triangle);

/// To the box of these half extents about the origin. 0 inside it.
double distance_to_box(const Segment& segment, Vec3 half);

/// The widest gap along a separating axis between a triangle and the box of these half extents about the
/// origin. When they overlap, it is minus the least move that parts them.
double separation_from_box(const Corners& triangle, Vec3 half);

/// From a solid cylinder to a box about the origin, which may be only a line or a point. If they meet, it is
/// minus the depth of the box's deepest point.
double distance_to_cylinder(const Segment& axis, double radius, Vec3 half);

}  // namespace surefoot::checker
