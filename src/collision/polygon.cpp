#include "collision/polygon.hpp"

namespace surefoot::detail {
namespace {

/// Keeps the part where `sign` times a coordinate is at most `sign` times `limit`.
void clip(Polygon& polygon, double Vec3::*axis, double sign, double limit) {
  const auto beyond = [&](Vec3 point) { return sign * (point.*axis - limit); };
  bool any_beyond = false;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    any_beyond = any_beyond || beyond(polygon.corners[i]) > 0;
  }
  if (!any_beyond) {
    return;
  }
  const Polygon whole = polygon;
  polygon.count = 0;
  for (std::size_t i = 0; i < whole.count && polygon.count + 2 <= polygon.corners.size(); ++i) {
    const Vec3 from = whole.corners[i];
    const Vec3 to = whole.corners[i + 1 == whole.count ? 0 : i + 1];
    if (beyond(from) <= 0) {
      polygon.corners[polygon.count++] = from;
    }
    if ((beyond(from) <= 0) != (beyond(to) <= 0)) {
      polygon.corners[polygon.count++] = from + (to - from) * (beyond(from) / (beyond(from) - beyond(to)));
    }
  }
}

}  // namespace

Polygon clip_to_box(const std::array<Vec3, 3>& triangle, const Bounds& box) {
  Polygon polygon{{triangle[0], triangle[1], triangle[2]}, 3};
  for (double Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    clip(polygon, axis, 1, box.max.*axis);
    clip(polygon, axis, -1, box.min.*axis);
  }
  return polygon;
}

}  // namespace surefoot::detail
