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

DiscCover disc_cover(const std::array<Float3, 3>& corners, Float3 normal, float radius) {
  DiscCover cover;
  int turns = 0;
  for (unsigned i = 0; i < 3; ++i) {
    const Float3 from = corners[i];
    const Float3 along = corners[(i + 1) % 3] - from;
    const float length_in_plan = length_squared(horizontal(along));
    const float foot = -dot(horizontal(from), along) / length_in_plan;
    const Float3 nearest = from + along * clamp(foot, 0, 1);
    const float distance_squared = length_squared(horizontal(nearest));
    turns += from.x() * along.z() - from.z() * along.x() > 0 ? 1 : -1;
    if (distance_squared < cover.distance_squared) {
      cover.nearest = nearest;
      cover.distance_squared = distance_squared;
    }
    if (distance_squared < radius * radius) {
      const float half_chord =
          sqrt(max(radius * radius - length_squared(horizontal(from + along * foot)), 0) / length_in_plan);
      const float height =
          from.y() + along.y() * clamp(along.y() > 0 ? foot + half_chord : foot - half_chord, 0, 1);
      cover.rim_height = max(height, cover.rim_height.value_or(height));
    }
  }
  if (turns == 3 || turns == -3) {
    cover.nearest = vertical(corners[0].y() + rise_along(normal, -corners[0]));
    cover.distance_squared = 0;
  }
  return cover;
}

}  // namespace surefoot::detail
