#include "surefoot/zone_line.hpp"

#include <algorithm>
#include <array>

#include "surefoot/limits.hpp"
#include "surefoot/state.hpp"

namespace surefoot::traversal {
namespace {

/// The smallest possible hull stands in for a point.
constexpr Hull speck{HullShape::sphere, limits::min_hull_radius, limits::min_hull_height};
/// Both sides of a zone are seen if it is no thicker than this (m).
constexpr double max_thickness = 1;
constexpr double longest_line = 200;
/// The end of a line is found to within this (m).
constexpr double end_precision = 1e-4;
/// The cosine of the steepest slope at which a line has a heading.
constexpr double min_level_share = 0.17;

using Triggers = std::array<Collider, max_triggers>;

bool contains(Probe& probe, ColliderId zone, Vec3 point, Vec3 up) {
  Triggers found;
  const std::size_t count = probe.triggers(speck, point - up * speck.radius, found);
  return std::any_of(found.data(), found.data() + count, [&](const Collider& one) { return one.id == zone; });
}

}  // namespace

ZoneLine line_of(Probe& probe, const Collider& zone, Vec3 near, double range) {
  const Quat& turn = zone.pose.rotation;
  std::optional<Bounds> box;
  probe.for_each_trigger_triangle(
      zone.id, speck, near, range + max_thickness, [&](Vec3 /*normal*/, const std::array<Vec3, 3>& corners) {
        for (const Vec3 corner : corners) {
          const Vec3 at = rotate(inverse(turn), corner);
          const auto [low, high] = box.value_or(Bounds{at, at});
          box = {{std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)},
                 {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)}};
        }
      });
  if (!box) {
    return {zone.pose.position, rotate(turn, {0, 1, 0}), zone.id};
  }
  const Vec3 size = box->max - box->min;
  const Vec3 level_axis = size.x > size.z ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 axis = size.y > dot(size, level_axis) ? Vec3{0, 1, 0} : level_axis;
  return {near + rotate(turn, (box->min + box->max) / 2), rotate(turn, axis), zone.id};
}

Vec3 end_of(Probe& probe, const ZoneLine& line) {
  double inside = 0;
  for (double outside = longest_line; outside - inside > end_precision;) {
    const double middle = (inside + outside) / 2;
    // A rope hangs along up, so the speck's lowest point is the point that is tested.
    (contains(probe, line.collider, line.point + line.direction * middle, {}) ? inside : outside) = middle;
  }
  return line.point + line.direction * inside;
}

std::optional<ZoneLine> find_line(Probe& probe, const LineSearch& search) {
  const double range = std::clamp(search.range, limits::min_hull_radius, limits::max_hull_radius);
  const Hull ball{HullShape::sphere, range, 2 * range};
  const Vec3 base = search.near - search.up * range;
  // Most searches find nothing, and this spares them the list.
  if (std::none_of(search.kinds.begin(), search.kinds.end(),
                   [&](Name kind) { return probe.zone(kind, ball, base).has_value(); })) {
    return std::nullopt;
  }
  Triggers zones;
  const std::size_t count = probe.triggers(ball, base, zones);
  std::optional<ZoneLine> best;
  for (const Collider& zone : std::span{zones}.first(count)) {
    if (!search.kinds.contains(zone.zone.kind)) {
      continue;
    }
    ZoneLine line = line_of(probe, zone, search.near, range);
    line.direction *= dot(line.direction, search.heading) < 0 ? -1 : 1;
    const Vec3 level = without(line.direction, search.up);
    const double share = length(level);
    if (share < min_level_share || dot(level, search.heading) < search.min_cosine * share) {
      continue;
    }
    line.point += line.direction * (dot(search.near - line.point, level) / (share * share));
    const double distance = length(line.point - search.near);
    if (distance <= (best ? length(best->point - search.near) : range) &&
        contains(probe, zone.id, line.point, search.up)) {
      best = line;
    }
  }
  return best;
}

}  // namespace surefoot::traversal
