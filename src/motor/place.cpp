// Placing a hull without walking or flying: for holds, and for changes of its size and of up.
#include "motor/recover.hpp"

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
  if (!settings.detect_horizontal_collisions || !settings.detect_vertical_collisions ||
      !probe.overlap(hull, feet)) {
    return feet;
  }
  detail::NearSet& set = probe.set();
  const detail::MotorBody body{set, *this};
  const detail::Float3 start = set.start_at(feet);
  const detail::Recovery recovery = recover(body, start, false);
  const Vec3 shift = set.direction_to_world(recovery.feet - start);
  const Vec3 centre = feet + shift + set.direction_to_world(body.at({}).centre);
  // Growing or turning can swing no part of the hull further than this into a solid.
  const double max_shift = full_height(hull) / 2 + hull.radius;
  if (recovery.stuck || length(shift) > max_shift || probe.ray(old_centre, centre - old_centre)) {
    return std::nullopt;
  }
  return feet + shift;
}

}  // namespace surefoot
