#include "navigation/ground.hpp"

#include <algorithm>

namespace surefoot::detail::nav {
namespace {

constexpr Name water{"water"};
/// The most places in one column, and the most surfaces that are looked at to find them.
constexpr std::size_t max_layers = 255;
constexpr int max_surfaces = 1000;

/// A place before it is rounded for storage.
struct Spot {
  Vec3 feet{};
  std::uint8_t gait = 0;
  NameSet area{};
  bool submerged = false;
};

/// Searches one column from the top down.
class ColumnSearch {
 public:
  ColumnSearch(const Survey& survey, const Repertoire& repertoire, Vec3 axis)
      : survey_{survey}, repertoire_{repertoire}, axis_{axis} {}

  std::vector<Spot> run() {
    const double lowest_hull = full_height(repertoire_.gaits[land_gaits() - 1].hull);
    // The next ray starts this far below a surface.
    const double skip = repertoire_.cell / 50;
    double ceiling = survey_.top + 2 * repertoire_.height();
    double from = survey_.top;
    Probe rays{survey_.world, at(from), {}, survey_.filter};
    for (int count = 0; count < max_surfaces && from > survey_.bottom; ++count) {
      const std::optional<Hit> hit = rays.ray(at(from), {0, survey_.bottom - from, 0});
      const double floor = hit ? hit->point.y : survey_.bottom;
      if (ceiling - floor >= lowest_hull) {
        search_gap(floor, ceiling, hit && hit->face_normal.y > 0);
      }
      ceiling = hit && is_one_way(rays, *hit) ? ceiling : floor;
      from = floor - skip;
    }
    return std::move(spots_);
  }

 private:
  [[nodiscard]] Vec3 at(double y) const { return {axis_.x, y, axis_.z}; }
  [[nodiscard]] std::size_t land_gaits() const {
    return repertoire_.gaits.size() - (repertoire_.swims() ? 1 : 0);
  }
  [[nodiscard]] bool is_in_cell(Vec3 feet) const {
    return std::max(std::fabs(feet.x - axis_.x), std::fabs(feet.z - axis_.z)) <= repertoire_.cell / 2;
  }

  void search_gap(double floor, double ceiling, bool has_floor) {
    Probe probe{survey_.world, at(floor), {}, survey_.filter};
    if (repertoire_.swims() && is_water(probe, floor + repertoire_.draught)) {
      search_water(probe, floor, ceiling);
      return;
    }
    for (std::size_t gait = 0; has_floor && gait < land_gaits(); ++gait) {
      const Hull& hull = repertoire_.gaits[gait].hull;
      if (const auto rest = ceiling - floor >= full_height(hull) ? stand(probe, hull, floor) : std::nullopt) {
        // A character cannot keep its place on a belt that is faster than it is.
        const std::optional<Collider> ground = probe.collider(rest->ground.collider, rest->ground.point);
        if (!ground || length(ground->conveyor) < repertoire_.speed_in(gait)) {
          add(probe, {rest->position, static_cast<std::uint8_t>(gait), rest->ground.surface.tags});
        }
        return;
      }
    }
  }

  /// Lowers the hull onto the floor, which may be a slope or a stair. Beside a wall it is pushed out first.
  std::optional<MoveResult> stand(Probe& probe, const Hull& hull, double floor) const {
    const Motor motor = survey_.motor_with(hull);
    const double lift = std::max(motor.settings.step_height, repertoire_.cell) + repertoire_.cell / 50;
    for (const double height : {repertoire_.cell / 100, lift / 2, lift}) {
      const Vec3 start = at(floor + height);
      const std::optional<Vec3> free = probe.overlap(hull, start)
                                           ? motor.fit(probe, start, raised(start, full_height(hull) / 2))
                                           : std::optional{start};
      if (!free || !is_in_cell(*free)) {
        continue;
      }
      const Vec3 fall{0, floor - free->y - repertoire_.cell / 50, 0};
      const std::optional<Hit> hit = probe.sweep(hull, *free, fall);
      const MoveResult rest = motor.move(probe, {.position = *free + fall * (hit ? hit->fraction : 1)});
      if (rest.ground.grounded && rest.ground.slip == Vec3f{} && !rest.stuck && is_in_cell(rest.position)) {
        return rest;
      }
    }
    return std::nullopt;
  }

  bool is_water(Probe& probe, double y) const {
    const double radius = repertoire_.cell / 20;
    return survey_.world.may_have_triggers({at(y), at(y + 2 * radius)}) &&
           probe.zone(water, {HullShape::sphere, radius, 2 * radius}, at(y));
  }

  /// Adds the place where the character floats, and places at regular depths below it.
  void search_water(Probe& probe, double floor, double ceiling) {
    const double height = repertoire_.height();
    double wet = floor + repertoire_.draught;
    double step = height / 2;
    while (wet + step < ceiling && is_water(probe, wet + step)) {
      wet += step;
    }
    for (int halving = 0; halving < 6; ++halving) {
      step /= 2;
      wet += wet + step < ceiling && is_water(probe, wet + step) ? step : 0;
    }
    const double floating = wet - repertoire_.draught;
    const double highest = ceiling - height - repertoire_.cell / 10;
    if (floating <= highest) {
      add_afloat(probe, floating, false);
    }
    if (!repertoire_.dives) {
      return;
    }
    // The depths are aligned with the world, so that neighbouring columns have the same ones.
    const double spacing = height / 2;
    const double deepest = floor + repertoire_.cell / 2;
    const double first = std::min(floating - spacing / 2, highest);
    double y = std::floor(first / spacing) * spacing;
    for (; y > deepest + spacing / 2 && spots_.size() < max_layers; y -= spacing) {
      add_afloat(probe, y, true);
    }
    if (deepest <= first) {
      add_afloat(probe, deepest, true);
    }
  }

  void add_afloat(Probe& probe, double y, bool submerged) {
    const Vec3 start = at(y);
    const std::optional<Vec3> free =
        probe.overlap(repertoire_.hull(), start)
            ? survey_.motor.fit(probe, start, raised(start, repertoire_.height() / 2))
            : std::optional{start};
    if (free && is_in_cell(*free)) {
      add(probe, {*free, static_cast<std::uint8_t>(land_gaits()), {}, submerged});
    }
  }

  void add(Probe& probe, Spot spot) {
    const Hull& hull = repertoire_.gaits[spot.gait].hull;
    const double size = full_height(hull);
    if (spots_.size() == max_layers ||
        (!spots_.empty() && spots_.back().feet.y - spot.feet.y < repertoire_.cell / 4)) {
      return;
    }
    if (survey_.world.may_have_triggers(
            {spot.feet - Vec3{size, 0, size}, spot.feet + Vec3{size, size, size}})) {
      // A follower strays a little from its path, so a place keeps some room from a hazard.
      const double room = repertoire_.cell / 4;
      const Hull wider{HullShape::box, hull.radius + room, size};
      if (is_hazard(zones_around(probe, wider, spot.feet))) {
        return;
      }
      for (const Name zone : zones_around(probe, hull, spot.feet)) {
        static_cast<void>(spot.area.insert(zone));
      }
    }
    if (!survey_.lift_stops.bounds() || !Probe{survey_.lift_stops, spot.feet}.overlap(hull, spot.feet)) {
      spots_.push_back(spot);
    }
  }

  const Survey& survey_;
  const Repertoire& repertoire_;
  Vec3 axis_;
  std::vector<Spot> spots_;
};

}  // namespace

NameSet zones_around(Probe& probe, const Hull& hull, Vec3 feet) {
  std::array<Collider, max_triggers> triggers;
  NameSet zones;
  for (const Collider& trigger : std::span{triggers.data(), probe.triggers(hull, feet, triggers)}) {
    static_cast<void>(zones.insert(trigger.zone.kind));
  }
  return zones;
}

bool is_one_way(Probe& probe, const Hit& hit) {
  const std::optional<Collider> collider = probe.collider(hit.surface.collider, hit.point);
  return collider && collider->one_way;
}

bool is_hazard(const NameSet& zones) { return zones.intersects({"kill", "jump_pad", "teleport", "gravity"}); }

Survey::Survey(const GeometrySource& source, const Repertoire& repertoire) : world{source} {
  const Character character{repertoire.blueprint};
  motor = character.view().motor();
  motor.hull = upright(motor.hull);
  motor.settings.ramp_launch = false;
  filter.layers = character.view().settings().solid_layers;
}

SampledBlock sample_block(const Survey& survey, const Graph& graph, Cell block) {
  SampledBlock out;
  for (std::size_t place = 0; place < block_columns; ++place) {
    const Vec3 axis = graph.position_of(column_in(block, place), {});
    const auto offset = [&graph](double distance) {
      return static_cast<std::int8_t>(std::floor(distance / graph.cell() * Sample::offset_units + 0.5));
    };
    for (const Spot& spot : ColumnSearch{survey, graph.repertoire, axis}.run()) {
      out.samples.push_back({static_cast<float>(spot.feet.y), offset(spot.feet.x - axis.x),
                             offset(spot.feet.z - axis.z), spot.gait,
                             spot.submerged ? std::uint8_t{Sample::submerged} : std::uint8_t{0}});
      out.areas.push_back(spot.area);
      ++out.counts[place];
    }
  }
  return out;
}

}  // namespace surefoot::detail::nav
