#include <algorithm>
#include <tuple>

#include "plot/views.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {

std::vector<Vec3> cut(const Corners& corners, Vec3 point, Vec3 normal) {
  std::vector<Vec3> ends;
  for (std::size_t at = 0; at < 3; ++at) {
    const Vec3 a = corners[at];
    const Vec3 b = corners[(at + 1) % 3];
    const double before = dot(a - point, normal);
    const double after = dot(b - point, normal);
    if ((before < 0) != (after < 0)) {
      ends.push_back(a + (b - a) * (before / (before - after)));
    }
  }
  return ends;
}

std::vector<Point> convex_outline(std::vector<Point> points) {
  std::sort(points.begin(), points.end(),
            [](Point a, Point b) { return std::tie(a.u, a.v) < std::tie(b.u, b.v); });
  const auto turns_left = [](Point a, Point b, Point c) {
    return (b.u - a.u) * (c.v - a.v) > (b.v - a.v) * (c.u - a.u);
  };
  std::vector<Point> outline;
  for (int side = 0; side < 2 && points.size() > 1; ++side) {
    const std::size_t base = outline.size();
    for (const Point point : points) {
      while (outline.size() >= base + 2 && !turns_left(outline[outline.size() - 2], outline.back(), point)) {
        outline.pop_back();
      }
      outline.push_back(point);
    }
    outline.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return outline;
}

std::string see_through_style(const Body& body) {
  if (body.ghost) {
    return R"(fill="none" stroke="#94a3b8" stroke-dasharray="3 3")";
  }
  if (!body.part->collider.trigger) {
    return "";
  }
  const std::string& zone = body.part->zone;
  const char* colour = zone == "water"                    ? "#0ea5e9"
                       : zone == "kill" || zone == "hurt" ? "#ef4444"
                       : zone == "jump_pad"               ? "#22c55e"
                       : zone == "climb"                  ? "#d97706"
                                                          : "#a78bfa";
  return fmt::format(
      R"(fill="{0}" fill-opacity=".14" stroke="{0}" stroke-opacity=".6" stroke-dasharray="5 3")", colour);
}

std::string caption_of(const Part& part) {
  return !part.label.empty()                           ? part.label
         : part.collider.trigger && !part.zone.empty() ? part.zone
                                                       : part.name;
}

}  // namespace surefoot::io
