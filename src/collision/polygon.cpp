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

}  // namespace surefoot::detail
