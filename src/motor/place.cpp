// The motor's calls that place a hull without a ground move or an air move. Holds use them, and so do changes
// of the hull's size and of up.
#include <algorithm>

#include "motor/depenetrate.hpp"
#include "motor/planes.hpp"
#include "motor/slide.hpp"

namespace surefoot {
namespace detail {
namespace {

/// The rules of a slide that treats floors, walls and ceilings alike.
struct PlainSlide {
  Float3 wish;
  Planes planes;

  [[nodiscard]] Float3 next_move(float left) const { return planes.slide(wish) * left; }
  bool on_hit(const LocalHit& hit) { return planes.add(hit.normal); }
};

}  // namespace

Vec3 slide_toward(const MotorBody& body, Vec3 from, Vec3 to) {
  NearSet& set = body.set();
  const double distance = length(to - from);
  if (distance == 0 || !is_finite(distance)) {
    return from;
  }
  const double substeps = std::ceil(distance / tolerance::local_range);
  const Vec3 move = (to - from) / substeps;
  Vec3 feet = from;
  bool was_free = true;
  for (int substep = 0; substep < max_substeps && substep < substeps; ++substep) {
    const Float3 start = set.start_at(feet);
    Float3 end = start;
    PlainSlide rules{set.direction_to_local(move)};
    collide_and_slide(body, end, rules);
    was_free = was_free && rules.planes.empty();
    feet += rules.planes.empty() ? move : set.direction_to_world(end - start);
  }
  return was_free && substeps <= max_substeps ? to : feet;
}

}  // namespace detail

Vec3 Motor::slide(Probe& probe, Vec3 from, Vec3 to) const {
  // A shorter move is lost in rounding (m).
  constexpr double min_move = 1e-6;
  if (!(length(to - from) > min_move)) {
    return from;
  }
  // The default settings make everything solid, whatever this motor's own let through.
  const Motor solid{hull};
  const Vec3 feet =
      detail::is_valid(hull) ? slide_toward(detail::MotorBody{probe.set(), solid}, from, to) : to;
  return feet != from && probe.overlap(hull, feet) && !probe.overlap(hull, from) ? from : feet;
}

std::optional<Vec3> Motor::fit(Probe& probe, Vec3 feet, Vec3 old_centre) const {
  const std::optional<Overlap> overlap =
      detail::collides_fully(settings) ? probe.overlap(hull, feet) : std::nullopt;
  if (!overlap) {
    return feet;
  }
  // From deep inside a solid, the shortest way out may be through it. So the hull is grown from its old
  // centre in steps of half a radius, and is freed after each.
  constexpr double max_steps = 64;
  detail::NearSet& set = probe.set();
  const Vec3 up_axis = set.direction_to_world(detail::up);
  const double half_height = full_height(hull) / 2;
  const double largest = std::max({half_height, hull.radius, hull.length / 2});
  const Vec3 way = feet + up_axis * half_height - old_centre;
  const double growth = hull.radius / 2;
  const int steps = overlap->depth < growth && length(way) < growth
                        ? 1
                        : static_cast<int>(std::min((largest + length(way)) / growth + 1, max_steps));
  Vec3 shift{};
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const double size = std::max(largest * share, limits::min_hull_radius);
    Motor grown = *this;
    grown.hull = {hull.shape, std::min(hull.radius, size), 2 * std::min(half_height, size),
                  std::min(hull.length, 2 * size)};
    const detail::Float3 start =
        set.start_at(old_centre + way * share + shift - up_axis * (grown.hull.height / 2));
    const detail::Depenetration freed =
        depenetrate(detail::MotorBody{set, grown}, start, detail::WayOut::near);
    if (freed.stuck) {
      return std::nullopt;
    }
    shift += set.direction_to_world(freed.feet - start);
  }
  return probe.ray(old_centre, way + shift) ? std::nullopt : std::optional{feet + shift};
}

}  // namespace surefoot
