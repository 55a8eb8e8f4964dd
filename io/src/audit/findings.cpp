#include "audit/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "audit/pilot.hpp"

namespace surefoot::io::auditing {
namespace {

/// Exits this near each other, seen from above, are on one hole's rim; so are those up to `far_link` apart
/// with no ground between them (m).
constexpr double near_link = 0.75;
constexpr double far_link = 3;
/// Places in one column that are further apart than this are on different floors (m).
constexpr double storey = 1;

class Groups {
 public:
  explicit Groups(std::size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0); }

  std::size_t leader(std::size_t member) {
    while (leaders_[member] != member) {
      member = leaders_[member] = leaders_[leaders_[member]];
    }
    return member;
  }
  void join(std::size_t a, std::size_t b) { leaders_[leader(a)] = leader(b); }

  /// In the order of their first members.
  template <class Counts>
  std::vector<std::vector<std::size_t>> list(Counts counts) {
    std::vector<std::vector<std::size_t>> groups;
    std::map<std::size_t, std::size_t> by_leader;
    for (std::size_t member = 0; member < leaders_.size(); ++member) {
      if (counts(member)) {
        const std::size_t group = by_leader.try_emplace(leader(member), groups.size()).first->second;
        groups.resize(std::max(groups.size(), group + 1));
        groups[group].push_back(member);
      }
    }
    return groups;
  }

 private:
  std::vector<std::size_t> leaders_;
};

Scenario scenario_of(const Site& site, const Route& route, const std::string& description) {
  Scenario scenario{.description = description, .hz = site.hz, .spawn = route.spawn, .yaw = route.yaw};
  int tick = 0;
  int pitch = 0;
  for (const auto& [stick, ticks] : route.strokes) {
    InputKey key{.at = tick / site.hz, .move = Move{0, stick.forward ? 1.0 : 0.0}, .yaw = stick.yaw};
    if (std::exchange(pitch, stick.pitch) != stick.pitch) {
      key.pitch = pitch;
    }
    key.hold.emplace();
    for (std::size_t index = 0; index < site.button_names.size(); ++index) {
      if (((stick.buttons >> index) & 1U) != 0) {
        key.hold->push_back(site.fresh.blueprint().buttons()[index]);
      }
    }
    scenario.inputs.push_back(std::move(key));
    tick += ticks;
  }
  scenario.seconds = tick / site.hz;
  return scenario;
}

bool same_hole(const Site& site, Vec3 a, Vec3 b) {
  const double distance = length(without(b - a, {0, 1, 0}));
  if (distance <= near_link || distance > far_link) {
    return distance <= near_link;
  }
  // A straight rim runs along the line between two exits, so ground just beside the line does not count.
  const Vec3 aside = cross(normalized(without(b - a, {0, 1, 0})), {0, near_link / 3, 0});
  const int steps = static_cast<int>(distance / near_link) + 1;
  for (int step = 1; step < steps; ++step) {
    Vec3 point = a + (b - a) * (static_cast<double>(step) / steps);
    point.y = std::max(a.y, b.y) + site.cell_height;
    if (site.ground_under(point + aside) && site.ground_under(point - aside)) {
      return false;
    }
  }
  return true;
}

Groups group_falls(const Site& site, const std::vector<Fall>& falls) {
  std::vector<std::size_t> by_x(falls.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  std::sort(by_x.begin(), by_x.end(),
            [&](std::size_t a, std::size_t b) { return falls[a].exit.x < falls[b].exit.x; });
  Groups groups{falls.size()};
  // The near links need no rays, and leave few pairs that do.
  for (const double range : {near_link, far_link}) {
    for (auto a = by_x.begin(); a != by_x.end(); ++a) {
      const Vec3 exit = falls[*a].exit;
      for (auto b = a + 1; b != by_x.end() && falls[*b].exit.x - exit.x <= range; ++b) {
        const auto [first, second] = std::minmax(*a, *b);
        if (length(without(falls[*b].exit - exit, {0, 1, 0})) <= range &&
            groups.leader(*a) != groups.leader(*b) &&
            same_hole(site, falls[first].exit, falls[second].exit)) {
          groups.join(*a, *b);
        }
      }
    }
  }
  return groups;
}

Finding hole_of(const Site& site, const std::vector<Fall>& falls, const std::vector<std::size_t>& members) {
  Finding finding{.kind = Finding::Kind::fall_out};
  const Fall* simplest = &falls[members.front()];
  for (const std::size_t member : members) {
    finding.points.push_back(falls[member].exit);
    simplest = falls[member].route.simpler_than(simplest->route) ? &falls[member] : simplest;
  }
  finding.position = simplest->exit;
  const auto span = [&points = finding.points](double Vec3::*axis) {
    const auto [low, high] = std::minmax_element(points.begin(), points.end(),
                                                 [axis](Vec3 a, Vec3 b) { return a.*axis < b.*axis; });
    return (*high).*axis - (*low).*axis;
  };
  const std::vector<Stroke>& strokes = simplest->route.strokes;
  const bool walks =
      std::all_of(strokes.begin(), strokes.end(), [](const Stroke& s) { return s.stick.buttons == 0; });
  finding.message =
      fmt::format("The character can {} out of the world, over a rim that spans {:.1f} by {:.1f} m.",
                  walks ? "walk" : "get", span(&Vec3::x), span(&Vec3::z));
  if (simplest->route.origin == no_place && strokes.size() == 1 && !strokes[0].stick.forward) {
    finding.message = "A spawn point or a teleporter drops the character out of the world.";
  }
  finding.scenario = scenario_of(site, simplest->route, finding.message);
  finding.scenario->expectations.push_back({.name = "it falls out", .checks = {{"event", "fell_out"}}});
  return finding;
}

/// Best first: the ways in from outside, those that lead to the bottom, and the simple ones.
void sort_ways_in(const Atlas& atlas, const std::vector<bool>& trapped, std::vector<std::size_t>& members) {
  const std::vector<Place>& places = atlas.places();
  double bottom = HUGE_VAL;
  for (const std::size_t member : members) {
    bottom = std::min(bottom, places[member].position.y);
  }
  const auto rank = [&](std::size_t id) {
    const Route& route = places[id].route;
    return std::tuple{route.origin != no_place && trapped[route.origin],
                      std::floor((places[id].position.y - bottom) / storey), route.strokes.size(),
                      route.ticks(), id};
  };
  std::sort(members.begin(), members.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
}

/// Follows a route, and lets the character come to rest. Returns whether it does so among the trapped places.
bool ends_trapped(Pilot& pilot, const Route& route, const Atlas& atlas, const std::vector<bool>& trapped) {
  pilot.spawn(route.spawn, route.yaw);
  for (const Stroke& stroke : route.strokes) {
    for (int tick = 0; tick < stroke.ticks; ++tick) {
      pilot.step(stroke.stick);
    }
  }
  const Pilot::Mark arrival = pilot.mark();
  const PlaceId end = pilot.settle() ? atlas.find(pilot.cell()) : no_place;
  if (end == no_place || !trapped[end]) {
    pilot.rewind(arrival);
    return false;
  }
  return true;
}

Finding trap_of(const Site& site, const Atlas& atlas, const std::vector<bool>& trapped,
                std::vector<std::size_t> members) {
  Finding finding{.kind = Finding::Kind::trap};
  for (const std::size_t member : members) {
    finding.points.push_back(atlas.places()[member].position);
  }
  sort_ways_in(atlas, trapped, members);
  Pilot pilot{site};
  const auto shows_it = [&](std::size_t id) {
    return ends_trapped(pilot, atlas.places()[id].route, atlas, trapped);
  };
  if (std::none_of(members.begin(), members.end(), shows_it)) {
    shows_it(members.front());
  }
  const Vec3 end = finding.position = pilot.position();
  finding.message = fmt::format("The character can get into {:.1f} m² from which no way back was found.",
                                area_of(finding.points, site.cell_width));
  const View view = pilot.character().view();
  if (view.in_zone("water") && view.ability_of_kind("swim") == nullptr) {
    finding.message += " It is in water there, and has no swim ability.";
  }
  finding.scenario = scenario_of(site, pilot.route(), finding.message);
  finding.scenario->expectations.push_back(
      {.name = "it is in the trap", .checks = {{"position", Value::list({end.x, end.y, end.z})}}});
  return finding;
}

}  // namespace

std::vector<Finding> find_holes(const Site& site, const Atlas& atlas) {
  std::vector<Finding> findings;
  for (const auto& members :
       group_falls(site, atlas.falls()).list([](std::size_t /*fall*/) { return true; })) {
    findings.push_back(hole_of(site, atlas.falls(), members));
  }
  return findings;
}

std::vector<Finding> find_traps(const Site& site, const Atlas& atlas, const std::vector<bool>& trapped) {
  Groups groups{trapped.size()};
  for (std::size_t id = 0; id < trapped.size(); ++id) {
    if (trapped[id]) {
      for (const PlaceId next : atlas.places()[id].leads_to) {
        groups.join(id, next);
      }
    }
  }
  std::vector<Finding> findings;
  for (const auto& members : groups.list([&trapped](std::size_t id) { return trapped[id]; })) {
    findings.push_back(trap_of(site, atlas, trapped, members));
  }
  return findings;
}

double area_of(const std::vector<Vec3>& places, double cell_width) {
  std::vector<std::tuple<std::int64_t, std::int64_t, double>> columns;
  for (const Vec3 place : places) {
    const Cell cell = cell_at(place, cell_width, 1);
    columns.emplace_back(cell.index[0], cell.index[2], place.y);
  }
  std::sort(columns.begin(), columns.end());
  double cells = columns.empty() ? 0 : 1;
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const auto [x, z, y] = columns[i];
    const auto [last_x, last_z, last_y] = columns[i - 1];
    cells += x != last_x || z != last_z || y - last_y > storey ? 1 : 0;
  }
  return cells * cell_width * cell_width;
}

}  // namespace surefoot::io::auditing
