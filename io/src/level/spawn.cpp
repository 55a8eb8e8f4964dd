#include "surefoot/io/spawn.hpp"

#include <map>

#include "level/geometry.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::io {
namespace {

using Corners = std::array<Vec3, 3>;

/// How many floor triangles are tried.
constexpr int samples = 200;
/// A floor faces up to within 45 degrees.
constexpr double min_floor_normal = 0.7;
/// Floors this near in height count as one storey (m).
constexpr double storey_height = 0.5;
/// The radius around a candidate that is checked for floor and free space (m).
constexpr double look_distance = 4;
/// The range of the search for walls (m).
constexpr double wall_distance = 30;
/// The hull is dropped from this far above the floor, which clears a slope of 45 degrees (radii).
constexpr double drop_radii = 1.5;

struct Floors {
  std::vector<Corners> triangles;
  std::map<double, double> storey_area;
  double area = 0;
  Vec3 centre{};
};

double storey_of(Vec3 point) { return std::floor(point.y / storey_height + 0.5); }
Vec3 middle_of(const Corners& corners) { return (corners[0] + corners[1] + corners[2]) / 3; }

/// The triangles that face along `up` to within 45 degrees.
Floors find_floors(const std::vector<Corners>& triangles, double up) {
  Floors floors;
  for (const Corners& corners : triangles) {
    const double area = area_vector(corners).y * up;
    if (area > min_floor_normal * length(area_vector(corners))) {
      floors.triangles.push_back(corners);
      floors.storey_area[storey_of(middle_of(corners))] += area;
      floors.area += area;
      floors.centre += (middle_of(corners) - floors.centre) * (area / floors.area);
    }
  }
  return floors;
}

/// A mesh is hollow, so an overlap test misses it. From inside one, the faces overhead are back faces.
bool is_inside_a_mesh(const Level& level, Probe& probe, Vec3 point) {
  constexpr double reach = 50;  // m
  const std::optional<Hit> hit = probe.ray(point, {0, reach, 0});
  if (!hit || hit->surface.collider >= level.parts.size()) {
    return false;
  }
  const Part& part = level.parts[hit->surface.collider];
  const std::size_t first = std::size_t{hit->surface.triangle} * 3;
  if (first >= part.indices.size()) {
    return false;
  }
  const auto corner = [&](std::size_t which) -> Vec3 { return part.vertices[part.indices[first + which]]; };
  return area_vector(Corners{corner(0), corner(1), corner(2)}).y > 0;
}

/// The fraction of the surrounding ground that can be reached in a straight line.
double roominess(Probe& probe, const Hull& hull, Vec3 feet) {
  constexpr int directions = 8;
  constexpr int steps = 4;
  const Vec3 waist{0, full_height(hull) / 2, 0};
  int free = 0;
  for (int direction = 0; direction < directions; ++direction) {
    for (int step = 1; step <= steps; ++step) {
      const Vec3 out = forward_of(360.0 * direction / directions) * (look_distance * step / steps);
      if (probe.ray(feet + waist, out) || !probe.ray(feet + waist + out, waist * -1.5)) {
        break;
      }
      ++free;
    }
  }
  return static_cast<double>(free) / (directions * steps);
}

/// The fraction of directions that end at a wall. It distinguishes a room from its roof, which is just as
/// open.
double enclosure(Probe& probe, const Hull& hull, Vec3 feet) {
  constexpr int directions = 8;
  int walls = 0;
  for (int direction = 0; direction < directions; ++direction) {
    const Vec3 out = forward_of(360.0 * direction / directions) * wall_distance;
    walls += probe.ray(feet + Vec3{0, full_height(hull), 0}, out) ? 1 : 0;
  }
  return static_cast<double>(walls) / directions;
}

/// For a sample of the triangles, the centroid and the midpoint of the longest edge, which is the centre of a
/// quad.
std::vector<Vec3> candidates(const Floors& floors) {
  std::vector<Vec3> places;
  double until_next = 0;
  for (const auto& corners : floors.triangles) {
    until_next -= std::abs(area_vector(corners).y);
    if (until_next > 0) {
      continue;
    }
    until_next = floors.area / samples;
    const auto edge = [&](std::size_t at) { return length(corners[at] - corners[(at + 1) % 3]); };
    const std::size_t longest = edge(0) >= std::max(edge(1), edge(2)) ? 0 : edge(1) >= edge(2) ? 1 : 2;
    places.insert(places.end(), {(corners[longest] + corners[(longest + 1) % 3]) / 2, middle_of(corners)});
  }
  return places;
}

/// Where most of a level's walls and props stand.
struct BuiltUpArea {
  Vec3 centre{};
  /// Half of the steep triangles are within this distance of the centre, seen from above (m).
  double radius = 0;
};

double distance_from_above(Vec3 a, Vec3 b) { return length(without(a - b, {0, 1, 0})); }

/// The smallest circle about a steep triangle that holds half of them. Each counts by its width, so that
/// neither many small rocks nor one vast cliff outweighs a town. Floors do not count, since open ground may
/// have any number of triangles.
std::optional<BuiltUpArea> find_built_up_area(const std::vector<Corners>& triangles) {
  const auto weight_of = [](const Corners& corners) {
    const Vec3 area = area_vector(corners);
    return std::abs(area.y) <= min_floor_normal * length(area) ? std::sqrt(length(area)) : 0;
  };
  double total = 0;
  for (const Corners& corners : triangles) {
    total += weight_of(corners);
  }
  std::vector<Vec3> sample;
  double passed = 0;
  for (const Corners& corners : triangles) {
    passed += weight_of(corners);
    while (static_cast<double>(sample.size()) * total < passed * samples) {
      sample.push_back(middle_of(corners));
    }
  }
  std::optional<BuiltUpArea> best;
  std::vector<double> distances(sample.size());
  for (const Vec3 centre : sample) {
    std::transform(sample.begin(), sample.end(), distances.begin(),
                   [centre](Vec3 other) { return distance_from_above(other, centre); });
    const auto median = distances.begin() + static_cast<std::ptrdiff_t>((distances.size() - 1) / 2);
    std::nth_element(distances.begin(), median, distances.end());
    if (!best || *median < best->radius) {
      best = {centre, *median};
    }
  }
  return best;
}

/// The points where a grid of vertical lines over the area meets the floors.
std::vector<Vec3> candidates_in(const BuiltUpArea& area, const Floors& floors) {
  constexpr int half_count = 7;
  const double cell = (area.radius + 2 * look_distance) / half_count;
  const auto line = [&](double offset) {
    return static_cast<int>(std::clamp(std::ceil(offset / cell), -1.0 * half_count, half_count + 1.0));
  };
  std::vector<Vec3> places;
  for (const Corners& corners : floors.triangles) {
    const Bounds box = bounds_of(corners);
    const Vec3 normal = area_vector(corners);
    for (int x = line(box.min.x - area.centre.x); x < line(box.max.x - area.centre.x); ++x) {
      for (int z = line(box.min.z - area.centre.z); z < line(box.max.z - area.centre.z); ++z) {
        Vec3 place = area.centre + Vec3{x * cell, 0, z * cell};
        place.y += dot(corners[0] - place, normal) / normal.y;
        const auto is_inside = [&](std::size_t edge) {
          return dot(cross(corners[(edge + 1) % 3] - corners[edge], place - corners[edge]), normal) >= 0;
        };
        if (is_inside(0) && is_inside(1) && is_inside(2)) {
          places.push_back(place);
        }
      }
    }
  }
  return places;
}

/// Of two equally good places, the one nearer to `centre` wins. `spread` is the distance scale of that
/// preference.
std::optional<Vec3> best_place(const Level& level, const GeometrySource& world, const Hull& hull,
                               const Floors& floors, const std::vector<Vec3>& places, Vec3 centre,
                               double spread) {
  std::optional<Vec3> best;
  double best_score = 0;
  for (const Vec3 place : places) {
    const Vec3 lift{0, hull.radius * drop_radii, 0};
    Probe probe{world, place};
    const std::optional<Hit> landing = probe.sweep(hull, place + lift, lift * -2);
    const Vec3 feet = landing ? place + lift * (1 - 2 * landing->fraction) : place;
    if (!landing || probe.overlap(hull, feet)) {
      continue;
    }
    std::array<Collider, 1> trigger{};
    const auto storey = floors.storey_area.find(storey_of(place));
    const double share = storey == floors.storey_area.end() ? 0 : storey->second / floors.area;
    const double off_centre = length(place - centre);
    const double score = 3 * roominess(probe, hull, feet) + 1.5 * enclosure(probe, hull, feet) + share -
                         off_centre / (off_centre + spread) -
                         (is_inside_a_mesh(level, probe, feet + lift) ? 8 : 0) -
                         (probe.triggers(hull, feet, trigger) > 0 ? 4 : 0);
    if (!best || score > best_score) {
      best = feet;
      best_score = score;
    }
  }
  return best;
}

}  // namespace

std::optional<Spawn> place_to_stand(const Level& level, const GeometrySource& world, const Hull& hull) {
  if (!level.spawns.empty()) {
    return level.spawns.front();
  }
  const std::vector<Corners> triangles = solid_triangles(level);
  // Triangles collide from both sides, so a level that is wound backwards still has floors.
  for (const double up : {1.0, -1.0}) {
    const Floors floors = find_floors(triangles, up);
    const std::optional<Vec3> place =
        best_place(level, world, hull, floors, candidates(floors), floors.centre, std::sqrt(floors.area));
    if (!place) {
      continue;
    }
    // The candidates are spread by area, so on a wide plain none of them may be near anything.
    const std::optional<BuiltUpArea> area = find_built_up_area(triangles);
    if (!area || distance_from_above(*place, area->centre) <= 2 * area->radius + wall_distance) {
      return Spawn{*place};
    }
    return Spawn{best_place(level, world, hull, floors, candidates_in(*area, floors), area->centre,
                            area->radius + look_distance)
                     .value_or(*place)};
  }
  return std::nullopt;
}

}  // namespace surefoot::io
