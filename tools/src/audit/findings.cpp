#include "audit/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "audit/driver.hpp"

namespace surefoot::io::auditing {
namespace {

/// Two exit points belong to the same hole if they are within `near_link` horizontally, or within `far_link`
/// with no ground between them (m).
constexpr double near_link = 0.75;
constexpr double far_link = 3;
/// Places in one column that are further apart than this are on different floors (m).
constexpr double storey = 1;

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t root(std::size_t member) {
    while (parents_[member] != member) {
      member = parents_[member] = parents_[parents_[member]];
    }
    return member;
  }
  void join(std::size_t a, std::size_t b) { parents_[root(a)] = root(b); }

  /// Lists the sets in the order of their first members.
  template <class Counts>
  std::vector<std::vector<std::size_t>> list(Counts counts) {
    std::vector<std::vector<std::size_t>> groups;
    std::map<std::size_t, std::size_t> by_root;
    for (std::size_t member = 0; member < parents_.size(); ++member) {
      if (counts(member)) {
        const std::size_t group = by_root.try_emplace(root(member), groups.size()).first->second;
        groups.resize(std::max(groups.size(), group + 1));
        groups[group].push_back(member);
      }
    }
    return groups;
  }

 private:
  std::vector<std::size_t> parents_;
};

Scenario scenario_of(const SearchContext& context, const Route& route, const std::string& description) {
  Scenario scenario{.description = description, .hz = context.hz, .spawn = route.spawn, .yaw = route.yaw};
  int tick = 0;
  int pitch = 0;
  for (const auto& [controls, ticks] : route.segments) {
    InputKey key{.at = tick / context.hz, .move = Move{0, controls.forward ? 1.0 : 0.0}, .yaw = controls.yaw};
    if (std::exchange(pitch, controls.pitch) != controls.pitch) {
      key.pitch = pitch;
    }
    key.hold.emplace();
    for (std::size_t index = 0; index < context.button_names.size(); ++index) {
      if (((controls.buttons >> index) & 1U) != 0) {
        key.hold->push_back(context.fresh.blueprint().buttons()[index]);
      }
    }
    scenario.inputs.push_back(std::move(key));
    tick += ticks;
  }
  scenario.seconds = tick / context.hz;
  return scenario;
}

bool same_hole(const SearchContext& context, Vec3 a, Vec3 b) {
  const double distance = length(without(b - a, {0, 1, 0}));
  if (distance <= near_link || distance > far_link) {
    return distance <= near_link;
  }
  // A straight rim runs along the line between two exits, so ground just beside the line does not count.
  const Vec3 aside = cross(normalized(without(b - a, {0, 1, 0})), {0, near_link / 3, 0});
  const int steps = static_cast<int>(distance / near_link) + 1;
  for (int step = 1; step < steps; ++step) {
    Vec3 point = a + (b - a) * (static_cast<double>(step) / steps);
    point.y = std::max(a.y, b.y) + context.cell_height;
    if (context.ground_under(point + aside) && context.ground_under(point - aside)) {
      return false;
    }
  }
  return true;
}

DisjointSets group_falls(const SearchContext& context, const std::vector<Fall>& falls) {
  std::vector<std::size_t> by_x(falls.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  std::sort(by_x.begin(), by_x.end(),
            [&](std::size_t a, std::size_t b) { return falls[a].exit.x < falls[b].exit.x; });
  DisjointSets groups{falls.size()};
  // Near links need no raycasts. Joining them first leaves few pairs that do.
  for (const double range : {near_link, far_link}) {
    for (auto a = by_x.begin(); a != by_x.end(); ++a) {
      const Vec3 exit = falls[*a].exit;
      for (auto b = a + 1; b != by_x.end() && falls[*b].exit.x - exit.x <= range; ++b) {
        const auto [first, second] = std::minmax(*a, *b);
        if (length(without(falls[*b].exit - exit, {0, 1, 0})) <= range &&
            groups.root(*a) != groups.root(*b) && same_hole(context, falls[first].exit, falls[second].exit)) {
          groups.join(*a, *b);
        }
      }
    }
  }
  return groups;
}

Finding hole_of(const SearchContext& context, const std::vector<Fall>& falls,
                const std::vector<std::size_t>& members) {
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
  const std::vector<InputSegment>& segments = simplest->route.segments;
  const bool walks = std::all_of(segments.begin(), segments.end(),
                                 [](const InputSegment& s) { return s.controls.buttons == 0; });
  finding.message =
      fmt::format("The character can {} out of the world, over a rim that spans {:.1f} by {:.1f} m.",
                  walks ? "walk" : "get", span(&Vec3::x), span(&Vec3::z));
  if (simplest->route.origin == no_place && segments.size() == 1 && !segments[0].controls.forward) {
    finding.message = "A spawn point or a teleporter drops the character out of the world.";
  }
  finding.scenario = scenario_of(context, simplest->route, finding.message);
  finding.scenario->expectations.push_back({.name = "it falls out", .checks = {{"event", "fell_out"}}});
  return finding;
}

/// Sorts a trap's places by how well they show it. Routes that enter from outside come first, then those that
/// reach the bottom, then the simplest.
void sort_ways_in(const Graph& graph, const std::vector<bool>& trapped, std::vector<std::size_t>& members) {
  const std::vector<Place>& places = graph.places();
  double bottom = HUGE_VAL;
  for (const std::size_t member : members) {
    bottom = std::min(bottom, places[member].position.y);
  }
  const auto rank = [&](std::size_t id) {
    const Route& route = places[id].route;
    return std::tuple{route.origin != no_place && trapped[route.origin],
                      std::floor((places[id].position.y - bottom) / storey), route.segments.size(),
                      route.ticks(), id};
  };
  std::sort(members.begin(), members.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
}

/// Replays a route and lets the character come to rest. Returns whether it rests at a trapped place.
bool ends_trapped(Driver& driver, const Route& route, const Graph& graph, const std::vector<bool>& trapped) {
  driver.spawn(route.spawn, route.yaw);
  for (const InputSegment& segment : route.segments) {
    for (int tick = 0; tick < segment.ticks; ++tick) {
      driver.step(segment.controls);
    }
  }
  const Driver::Checkpoint arrival = driver.checkpoint();
  const PlaceId end = driver.settle() ? graph.find(driver.cell()) : no_place;
  if (end == no_place || !trapped[end]) {
    driver.rewind(arrival);
    return false;
  }
  return true;
}

Finding trap_of(const SearchContext& context, const Graph& graph, const std::vector<bool>& trapped,
                std::vector<std::size_t> members) {
  Finding finding{.kind = Finding::Kind::trap};
  for (const std::size_t member : members) {
    finding.points.push_back(graph.places()[member].position);
  }
  sort_ways_in(graph, trapped, members);
  Driver driver{context};
  const auto shows_it = [&](std::size_t id) {
    return ends_trapped(driver, graph.places()[id].route, graph, trapped);
  };
  if (std::none_of(members.begin(), members.end(), shows_it)) {
    shows_it(members.front());
  }
  const Vec3 end = finding.position = driver.position();
  finding.message = fmt::format("The character can get into {:.1f} m² from which no way back was found.",
                                area_of(finding.points, context.cell_width));
  const View view = driver.character().view();
  if (view.in_zone("water") && view.ability_of_kind("swim") == nullptr) {
    finding.message += " It is in water there, and has no swim ability.";
  }
  finding.scenario = scenario_of(context, driver.route(), finding.message);
  finding.scenario->expectations.push_back(
      {.name = "it is in the trap", .checks = {{"position", Value::list({end.x, end.y, end.z})}}});
  return finding;
}

}  // namespace

std::vector<Finding> find_holes(const SearchContext& context, const Graph& graph) {
  std::vector<Finding> findings;
  for (const auto& members :
       group_falls(context, graph.falls()).list([](std::size_t /*fall*/) { return true; })) {
    findings.push_back(hole_of(context, graph.falls(), members));
  }
  return findings;
}

std::vector<Finding> find_traps(const SearchContext& context, const Graph& graph,
                                const std::vector<bool>& trapped) {
  DisjointSets groups{trapped.size()};
  for (std::size_t id = 0; id < trapped.size(); ++id) {
    if (trapped[id]) {
      for (const PlaceId next : graph.places()[id].leads_to) {
        groups.join(id, next);
      }
    }
  }
  std::vector<Finding> findings;
  for (const auto& members : groups.list([&trapped](std::size_t id) { return trapped[id]; })) {
    findings.push_back(trap_of(context, graph, trapped, members));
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
