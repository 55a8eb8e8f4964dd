#pragma once

#include <array>
#include <cmath>
#include <utility>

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

/// The least value of a convex function between -size and size, by a golden-section search.
template <class Function>
double least_within(double size, double precision, Function value_at) {
  constexpr double golden = 0.6180339887498949;
  double low = -size;
  double high = size;
  double inner = low + (high - low) * golden;
  double least = value_at(inner);
  while (std::abs(high - low) > precision) {
    const double other = high + (low - high) * golden;
    if (const double value = value_at(other); value < least) {
      high = std::exchange(inner, other);
      least = value;
    } else {
      low = std::exchange(high, other);
    }
  }
  return least;
}

}  // namespace surefoot::checker
