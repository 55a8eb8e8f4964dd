#include "crowd/long_proxy.hpp"

#include <algorithm>
#include <array>

#include "math/bounds.hpp"

namespace surefoot::detail {
namespace {

/// A spine seen from above: the points from `middle - half` to `middle + half`.
struct PlanSpine {
  Vec3 middle;
  Vec3 half;

  [[nodiscard]] Vec3 nearest_to(Vec3 point) const {
    const double size = length_squared(half);
    return size > 0 ? middle + half * std::clamp(dot(point - middle, half) / size, -1.0, 1.0) : middle;
  }
  /// Whether the other spine has an end on each side of this one's line.
  [[nodiscard]] bool divides(const PlanSpine& other) const {
    const Vec3 offset = other.middle - middle;
    return cross(half, offset + other.half).y * cross(half, offset - other.half).y < 0;
  }
};

Vec3 in_plan(Vec3 v) { return {v.x, 0, v.z}; }

PlanSpine spine_seen_by(const Proxy& own, const Proxy& other) {
  const Vec3 front = rotate(inverse(own.pose.rotation), rotate(other.pose.rotation, other.front));
  return {in_plan(to_local(own.pose, other.pose.position)), in_plan(front)};
}

}  // namespace

SUREFOOT_NOINLINE void lengthen(Proxy& proxy, const Hull& hull, const Attitude& attitude) {
  const Vec3 front = front_offset(hull, attitude);
  const Vec3 reach = Vec3{hull.radius, hull.height / 2, hull.radius} + magnitudes(front);
  proxy.box = placed({-reach, reach}, proxy.pose);
  proxy.front = narrow(front);
}

Vec3 between_spines(const Proxy& own, const Proxy& other) {
  const PlanSpine mine{{}, in_plan(own.front)};
  const PlanSpine theirs = spine_seen_by(own, other);
  if (mine.divides(theirs) && theirs.divides(mine)) {
    return {};
  }
  const Vec3 nose = theirs.middle + theirs.half;
  const Vec3 tail = theirs.middle - theirs.half;
  const std::array ways{mine.half - theirs.nearest_to(mine.half), -mine.half - theirs.nearest_to(-mine.half),
                        mine.nearest_to(nose) - nose, mine.nearest_to(tail) - tail};
  return *std::min_element(ways.begin(), ways.end(),
                           [](Vec3 a, Vec3 b) { return length_squared(a) < length_squared(b); });
}

Vec3 way_off_spine(const Proxy& own, const Proxy& other) {
  // Nearer spines than this have no reliable direction between them (m).
  constexpr double min_distance = 1e-3;
  if (const Vec3 way = between_spines(own, other); length(way) > min_distance) {
    return way;
  }
  // Both characters measure across the same spine, so they go opposite ways.
  const PlanSpine theirs = spine_seen_by(own, other);
  const bool uses_own = own.is_long() && (!other.is_long() || own.id < other.id);
  return without(-theirs.middle, normalized(uses_own ? in_plan(own.front) : theirs.half));
}

/// The trunk is a capsule along the back, another along the belly, and a flat flank on each side between
/// them.
void gather_long_proxy(const Proxy& proxy, double radius, Gatherer& out) {
  const Vec3 front = proxy.front;
  const Vec3 back = proxy.core;
  const Vec3 belly{0, std::min(proxy.radius - proxy.core.y, proxy.core.y), 0};
  out.capsule(front - proxy.core, front + proxy.core, radius);
  out.capsule(-front - proxy.core, proxy.core - front, radius);
  out.capsule(back - front, back + front, radius);
  if (belly.y >= back.y) {
    return;
  }
  out.capsule(belly - front, belly + front, radius);
  for (const double side : {1.0, -1.0}) {
    const Vec3 flank = normalized(Vec3{-front.z, 0, front.x}) * (side * radius);
    const Vec3 along = front * side;
    const Vec3f first = narrow(flank + belly - along);
    const Vec3f opposite = narrow(flank + back + along);
    out.triangle({{first, narrow(flank + belly + along), opposite}});
    out.triangle({{first, opposite, narrow(flank + back - along)}});
  }
}

}  // namespace surefoot::detail
