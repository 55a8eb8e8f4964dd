#include "checker/distance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace surefoot::checker {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double squared_distance(Vec3 point, const Segment& segment) {
  const Vec3 along = segment.b - segment.a;
  const double size = length_squared(along);
  const double t = size > 0 ? std::clamp(dot(point - segment.a, along) / size, 0.0, 1.0) : 0;
  return length_squared(segment.a + along * t - point);
}

/// The nearest points are either inside both segments, or one of them is an end.
double squared_distance(const Segment& first, const Segment& second) {
  const Vec3 u = first.b - first.a;
  const Vec3 v = second.b - second.a;
  const Vec3 between = second.a - first.a;
  const Vec3 common = cross(u, v);
  const double size = length_squared(common);
  const double s = dot(cross(between, v), common);
  const double t = dot(cross(between, u), common);
  if (s > 0 && s < size && t > 0 && t < size) {
    return length_squared(between + (v * t - u * s) / size);
  }
  return std::min({squared_distance(first.a, second), squared_distance(first.b, second),
                   squared_distance(second.a, first), squared_distance(second.b, first)});
}

bool is_over(Vec3 point, const Corners& triangle, Vec3 normal) {
  const auto& [a, b, c] = triangle;
  return dot(cross(b - a, point - a), normal) >= 0 && dot(cross(c - b, point - b), normal) >= 0 &&
         dot(cross(a - c, point - c), normal) >= 0;
}

}  // namespace

double distance(const Segment& first, const Segment& second) {
  return std::sqrt(squared_distance(first, second));
}

double distance(const Segment& segment, const Corners& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3 normal = cross(b - a, c - a);
  if (length_squared(normal) > 0) {
    // If the segment's nearest point to the plane is over the face, no edge can be nearer.
    const double from = dot(segment.a - a, normal);
    const double to = dot(segment.b - a, normal);
    const bool crosses = from * to < 0;
    const double nearer_end = std::abs(from) <= std::abs(to) ? 0 : 1;
    const double t = crosses ? from / (from - to) : nearer_end;
    if (is_over(segment.a + (segment.b - segment.a) * t, triangle, normal)) {
      return crosses ? 0 : std::min(std::abs(from), std::abs(to)) / length(normal);
    }
  }
  return std::sqrt(std::min({squared_distance(segment, {a, b}), squared_distance(segment, {b, c}),
                             squared_distance(segment, {c, a})}));
}

double distance_to_box(const Segment& segment, Vec3 half) {
  const auto at = [&](double t) {
    const Vec3 p = segment.a + (segment.b - segment.a) * t;
    return length({std::max(std::abs(p.x) - half.x, 0.0), std::max(std::abs(p.y) - half.y, 0.0),
                   std::max(std::abs(p.z) - half.z, 0.0)});
  };
  // The distance is convex along the segment, so a ternary search finds its least.
  double low = 0;
  double high = 1;
  while (high - low > 1e-9) {
    const double third = (high - low) / 3;
    if (at(low + third) < at(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return at(low);
}

double distance_to_cylinder(const Segment& axis, double radius, Vec3 half) {
  const Vec3 middle = (axis.a + axis.b) / 2;
  const Vec3 along = normalized(axis.b - axis.a);
  const double half_height = length(axis.b - axis.a) / 2;
  // The signed distance to a convex solid is convex, and stays so when it is minimised over one coordinate.
  const auto signed_distance = [&](Vec3 point) {
    const double above = std::abs(dot(point - middle, along)) - half_height;
    const double outside = length(without(point - middle, along)) - radius;
    return above > 0 && outside > 0 ? std::sqrt(above * above + outside * outside) : std::max(above, outside);
  };
  const double precision = half.x > 0 ? 2e-5 : 1e-7;
  return least_within(half.x, precision, [&](double x) {
    return least_within(half.z, precision, [&](double z) {
      return least_within(half.y, precision, [&](double y) { return signed_distance({x, y, z}); });
    });
  });
}

double separation_from_box(const Corners& triangle, Vec3 half) {
  const auto& [a, b, c] = triangle;
  double widest = -infinity;
  const auto try_axis = [&widest, &triangle, half](Vec3 axis) {
    const double size = length(axis);
    if (size > 0) {
      const auto [low, high] =
          std::minmax({dot(triangle[0], axis), dot(triangle[1], axis), dot(triangle[2], axis)});
      const double reach = half.x * std::abs(axis.x) + half.y * std::abs(axis.y) + half.z * std::abs(axis.z);
      widest = std::max(widest, (std::max(low, -high) - reach) / size);
    }
  };
  try_axis(cross(b - a, c - a));
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    try_axis(axis);
    for (const Vec3 edge : {b - a, c - b, a - c}) {
      try_axis(cross(axis, edge));
    }
  }
  return widest;
}

}  // namespace surefoot::checker
