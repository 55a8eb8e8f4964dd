#include "collision/polygon.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace surefoot::detail {
namespace {

/// Keeps the part where `Sign` times a coordinate is at most `Sign` times `limit`. `whole` and `part` change
/// places if anything is cut off.
template <double Vec3::*Axis, int Sign>
void clip(Polygon*& whole, Polygon*& part, double limit) {
  const auto beyond = [limit](const Vec3& point) { return Sign * (point.*Axis - limit); };
  const std::span corners{whole->corners.data(), whole->count};
  if (std::none_of(corners.begin(), corners.end(), [&](const Vec3& point) { return beyond(point) > 0; })) {
    return;
  }
  std::size_t count = 0;
  for (std::size_t i = 0; i < corners.size() && count + 2 <= part->corners.size(); ++i) {
    const Vec3& from = corners[i];
    const Vec3& to = corners[i + 1 == corners.size() ? 0 : i + 1];
    if (beyond(from) <= 0) {
      part->corners[count++] = from;
    }
    if ((beyond(from) <= 0) != (beyond(to) <= 0)) {
      part->corners[count++] = from + (to - from) * (beyond(from) / (beyond(from) - beyond(to)));
    }
  }
  part->count = count;
  std::swap(whole, part);
}

}  // namespace

Polygon clip_to_box(const std::array<Vec3, 3>& triangle, const Bounds& box) {
  Polygon first{{triangle[0], triangle[1], triangle[2]}, 3};
  Polygon second;
  Polygon* whole = &first;
  Polygon* spare = &second;
  clip<&Vec3::x, 1>(whole, spare, box.max.x);
  clip<&Vec3::x, -1>(whole, spare, box.min.x);
  clip<&Vec3::y, 1>(whole, spare, box.max.y);
  clip<&Vec3::y, -1>(whole, spare, box.min.y);
  clip<&Vec3::z, 1>(whole, spare, box.max.z);
  clip<&Vec3::z, -1>(whole, spare, box.min.z);
  return *whole;
}

bool shrink_to_ball(std::array<Vec3, 3>& triangle, double radius) {
  const auto [a, b, c] = triangle;
  const Vec3 area = cross(b - a, c - a);
  const double area_squared = length_squared(area);
  const double reach = radius * std::sqrt(area_squared);
  // Each corner's barycentric weight is least, over the ball, on the side toward the opposite edge.
  bool touches = true;
  const auto least_weight = [&](Vec3 from, Vec3 to) {
    const double at_origin = dot(cross(from, to - from), area);
    const double spread = reach * length(to - from);
    touches = touches && at_origin + spread > 0;
    return std::max(at_origin - spread, 0.0) / area_squared;
  };
  const double weight_a = least_weight(b, c);
  const double weight_b = least_weight(c, a);
  const double weight_c = least_weight(a, b);
  const double scale = 1 - weight_a - weight_b - weight_c;
  const Vec3 shift = a * weight_a + b * weight_b + c * weight_c;
  triangle = {shift + a * scale, shift + b * scale, shift + c * scale};
  return touches && scale > 0;
}

}  // namespace surefoot::detail
