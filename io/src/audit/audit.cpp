#include "surefoot/io/audit.hpp"

#include <algorithm>

#include "audit/findings.hpp"
#include "audit/search.hpp"
#include "scenario/words.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using namespace auditing;

void check(const AuditOptions& options) {
  constexpr int most_effort = 100;
  if (!(options.seconds >= 0) || options.ticks < 0) {
    fail("a budget must be 0, for none, or more");
  }
  if (options.effort < 1 || options.effort > most_effort) {
    fail("effort: must be from 1 to {}, not {}", most_effort, options.effort);
  }
  if (!(options.hz >= tick_rates.min && options.hz <= tick_rates.max)) {
    fail("hz: must be a number from {} to {}, not {}", tick_rates.min, tick_rates.max, options.hz);
  }
}

/// A place with no known way back is trapped only if all that it leads to has been tried hard enough.
std::vector<bool> trapped_places(const Atlas& atlas, int effort) {
  const std::vector<Place>& places = atlas.places();
  std::vector<bool> marks(places.size());
  for (std::size_t id = 0; id < places.size(); ++id) {
    marks[id] = places[id].returns || places[id].rounds < rounds_for_a_trap(effort);
  }
  atlas.spread(marks, &Place::comes_from);
  marks.flip();
  return marks;
}

void add_ground(const Site& site, const Atlas& atlas, const std::vector<bool>& trapped, AuditReport& report) {
  ReachedGround& ground = report.ground;
  ground.cell = site.cell_width;
  std::vector<Vec3> firm;
  for (std::size_t id = 0; id < trapped.size(); ++id) {
    const Place& place = atlas.places()[id];
    const bool done = place.returns && place.rounds > 1;
    (trapped[id] ? ground.trapped : done ? ground.reached : ground.unexplored).push_back(place.position);
    if (place.cell.kind == Cell::Kind::ground) {
      firm.push_back(place.position);
    }
  }
  report.coverage.unexplored = ground.unexplored.size();
  report.coverage.area = area_of(firm, site.cell_width);
}

std::string title_of(const char* what, const std::string& name, std::size_t index) {
  return name.empty() ? fmt::format("{} {}", what, index + 1) : fmt::format("{} \"{}\"", what, excerpt(name));
}

void add_landmarks(const Site& site, const Atlas& atlas, AuditReport& report) {
  const char* caveat = report.coverage.ended == Coverage::End::places ? "" : " before the budget ran out";
  const auto miss = [&](Vec3 position, const std::string& message) {
    report.findings.push_back({Finding::Kind::unreachable, position, message, {position}});
  };
  const std::vector<bool> reached = atlas.reached_from_start();
  for (std::size_t index = 0; index < site.spawns.size(); ++index) {
    const Spawn& spawn = site.spawns[index];
    const PlaceId home = atlas.homes()[index];
    const std::string title = title_of("Spawn point", spawn.name, index);
    report.spawns.push_back({spawn.name, spawn.position, home != no_place && reached[home]});
    if (home == no_place) {
      miss(spawn.position, title + " never lets the character come to rest alive.");
    } else if (!reached[home]) {
      miss(spawn.position, fmt::format("{} was not reached from the first one{}.", title, caveat));
    }
  }
  for (std::size_t index = 0; index < site.goals.size(); ++index) {
    const Goal& goal = site.goals[index];
    report.goals.push_back({goal.name, goal.position, atlas.reached_goal(index)});
    if (!atlas.reached_goal(index)) {
      miss(goal.position, fmt::format("{} was not reached{}.", title_of("Goal", goal.name, index), caveat));
    }
  }
}

}  // namespace

bool AuditReport::passed() const {
  return std::all_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.accepted; });
}

const char* to_string(Finding::Kind kind) {
  constexpr std::array names{"fall_out", "trap", "unreachable"};
  return names.at(static_cast<std::size_t>(kind));
}

const char* to_string(Coverage::End end) {
  constexpr std::array names{"places", "time", "ticks"};
  return names.at(static_cast<std::size_t>(end));
}

Result<AuditReport> audit(const Level& level, const Blueprint& character, const AuditOptions& options) {
  return guarded([&] {
    check(options);
    const Site site{level, character, options.hz};
    Atlas atlas{site.goals.size()};
    AuditReport report{.seed = options.seed, .coverage = search(site, atlas, options)};
    const std::vector<bool> trapped = trapped_places(atlas, options.effort);
    report.findings = find_holes(site, atlas);
    for (Finding& trap : find_traps(site, atlas, trapped)) {
      report.findings.push_back(std::move(trap));
    }
    add_landmarks(site, atlas, report);
    add_ground(site, atlas, trapped, report);
    name_subject(report, {});
    return report;
  });
}

void name_subject(AuditReport& report, const Scenario& subject) {
  report.subject = subject;
  std::array<int, 2> counts{};
  for (Finding& finding : report.findings) {
    if (Scenario* scenario = finding.scenario ? &*finding.scenario : nullptr) {
      const int number = ++counts[finding.kind == Finding::Kind::trap ? 1 : 0];
      scenario->path = fmt::format("{}-{}.toml", to_string(finding.kind), number);
      scenario->level = subject.level;
      scenario->level_options = subject.level_options;
      scenario->character = subject.character;
      scenario->set = subject.set;
    }
  }
}

}  // namespace surefoot::io
