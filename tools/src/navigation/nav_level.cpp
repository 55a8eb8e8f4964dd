#include <algorithm>

#include "surefoot/io/navigation.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

/// Stops beyond this many are not used.
constexpr std::size_t max_lift_stops = 16;

NavLift lift_of(const Part& part, const Shape& shape) {
  const PartMotion& motion = part.motion;
  NavLift lift{part.collider.id, shape, {part.collider.pose}, motion.speed};
  double one_way = 0;
  for (const Vec3 offset : motion.path) {
    const Pose stop{part.collider.pose.position + offset, part.collider.pose.rotation};
    one_way += motion.wait + length(stop.position - lift.stops.back().position) / motion.speed;
    lift.stops.push_back(stop);
  }
  lift.stops.resize(std::min(lift.stops.size(), max_lift_stops));
  // On average a character arrives in the middle of a round trip.
  lift.mean_wait = one_way;
  return lift;
}

}  // namespace

Result<NavLevel> prepare_navigation(const Level& level) {
  return guarded([&] {
    NavLevel prepared{must(build_world(level))};
    prepared.key = level_key(prepared.world);
    for (const Spawn& spawn : level.spawns) {
      prepared.options.seeds.push_back(spawn.position);
    }
    World stops;
    for (const Part& part : level.parts) {
      const PartMotion& motion = part.motion;
      if (part.collider.zone.kind == Name{"teleport"} && !level.spawns.empty()) {
        prepared.options.seeds.push_back(part.collider.zone.vector);
      }
      if (motion.path.empty() && motion.velocity == Vec3{}) {
        continue;
      }
      if (!part.collider.trigger && motion.velocity == Vec3{} && motion.speed > 0) {
        const NavLift& lift =
            prepared.options.lifts.emplace_back(lift_of(part, *prepared.world.shape(part.collider.id)));
        for (const Pose& stop : lift.stops) {
          must(stops.add(lift.shape, {.pose = stop}));
        }
      }
      must(prepared.world.remove(part.collider.id));
    }
    prepared.key += level_key(stops) + level_key(prepared.world);
    return prepared;
  });
}

std::optional<Bounds> bounds_around(const GeometrySource& world, std::span<const Vec3> points,
                                    double margin) {
  std::optional<Bounds> bounds = world.bounds();
  if (!bounds || points.empty()) {
    return bounds;
  }
  for (const auto axis : {&Vec3::x, &Vec3::z}) {
    const auto [first, last] = std::minmax_element(points.begin(), points.end(),
                                                   [axis](Vec3 a, Vec3 b) { return a.*axis < b.*axis; });
    const double low = bounds->min.*axis;
    const double high = bounds->max.*axis;
    bounds->min.*axis = std::clamp((*first).*axis - margin, low, high);
    bounds->max.*axis = std::clamp((*last).*axis + margin, low, high);
  }
  return bounds;
}

Result<NavGraph> load_nav_graph(const std::string& path, const Level& level, const Blueprint& blueprint,
                                const FileSource& files) {
  return guarded([&] {
    const std::string text = must(files.read(path));
    const std::uint64_t key = must(prepare_navigation(level)).key;
    return within(path,
                  [&] { return must(read_nav_graph(Bytes(text.begin(), text.end()), blueprint, key)); });
  });
}

}  // namespace surefoot::io
