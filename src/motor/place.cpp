// Placing a hull without walking or flying: for holds, and for changes of its size and of up.
#include <algorithm>

#include "motor/depenetrate.hpp"

namespace surefoot {

Vec3 Motor::slide(Probe& probe, Vec3 from, Vec3 to) const {
  // A wall, a floor or roof, and the crease between them.
  constexpr int max_sweeps = 3;
  // A shorter move is lost in rounding (m).
  constexpr double min_move = 1e-6;
  const Vec3 wish = to - from;
  Vec3 feet = from;
  Vec3 rest = wish;
  Vec3 last_normal{};
  for (int i = 0; i < max_sweeps && length(rest) > min_move && dot(rest, wish) > 0; ++i) {
    const auto hit = probe.sweep(hull, feet, rest);
    if (!hit) {
      feet = i == 0 ? to : feet + rest;
      break;
    }
    feet += rest * hit->fraction;
    rest = without(rest * (1 - hit->fraction), hit->normal);
    if (dot(rest, last_normal) < 0) {
      const Vec3 crease = normalized(cross(last_normal, hit->normal));
      rest = crease * dot(rest, crease);
    }
    last_normal = hit->normal;
  }
  return feet != from && probe.overlap(hull, feet) && !probe.overlap(hull, from) ? from : feet;
}

std::optional<Vec3> Motor::fit(Probe& probe, Vec3 feet, Vec3 old_centre) const {
  const bool collides = settings.detect_horizontal_collisions && settings.detect_vertical_collisions;
  const std::optional<Overlap> overlap = collides ? probe.overlap(hull, feet) : std::nullopt;
  if (!overlap) {
    return feet;
  }
  // From deep inside a solid, the shortest way out may be through it. So the hull is grown from its old
  // centre in steps of half a radius, and is freed after each.
  constexpr double max_steps = 64;
  detail::NearSet& set = probe.set();
  const Vec3 up_axis = set.direction_to_world(detail::up);
  const double half_height = full_height(hull) / 2;
  const double largest = std::max(half_height, hull.radius);
  const Vec3 way = feet + up_axis * half_height - old_centre;
  const double stride = hull.radius / 2;
  const int steps = overlap->depth < stride && length(way) < stride
                        ? 1
                        : static_cast<int>(std::min((largest + length(way)) / stride + 1, max_steps));
  Vec3 shift{};
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const double size = std::max(largest * share, limits::min_hull_radius);
    Motor grown = *this;
    grown.hull = {hull.shape, std::min(hull.radius, size), 2 * std::min(half_height, size)};
    const detail::Float3 start =
        set.start_at(old_centre + way * share + shift - up_axis * (grown.hull.height / 2));
    const detail::Depenetration freed = depenetrate(detail::MotorBody{set, grown}, start, true);
    if (freed.stuck) {
      return std::nullopt;
    }
    shift += set.direction_to_world(freed.feet - start);
  }
  return probe.ray(old_centre, way + shift) ? std::nullopt : std::optional{feet + shift};
}

}  // namespace surefoot
