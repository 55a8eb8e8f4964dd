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
  constexpr int max_effort = 100;
  if (!(options.seconds >= 0) || options.ticks < 0) {
    fail("a budget must be 0, for none, or more");
  }
  if (options.effort < 1 || options.effort > max_effort) {
    fail("effort: must be from 1 to {}, not {}", max_effort, options.effort);
  }
  if (!(options.hz >= tick_rates.min && options.hz <= tick_rates.max)) {
    fail("hz: must be a number from {} to {}, not {}", tick_rates.min, tick_rates.max, options.hz);
  }
}

/// A place with no known way back is a trap only if enough rounds were tried from every place that it leads
/// to.
std::vector<bool> trapped_places(const Graph& graph, int effort) {
  const std::vector<Place>& places = graph.places();
  std::vector<bool> marks(places.size());
  for (std::size_t id = 0; id < places.size(); ++id) {
    marks[id] = places[id].returns || places[id].rounds < rounds_for_a_trap(effort);
  }
  graph.flood_fill(marks, &Place::comes_from);
  marks.flip();
  return marks;
}

void add_ground(const SearchContext& context, const Graph& graph, const std::vector<bool>& trapped,
                AuditReport& report) {
  ReachedGround& ground = report.ground;
  ground.cell = context.cell_width;
  std::vector<Vec3> firm;
  for (std::size_t id = 0; id < trapped.size(); ++id) {
    const Place& place = graph.places()[id];
    const bool done = place.returns && place.rounds > 1;
    (trapped[id] ? ground.trapped : done ? ground.reached : ground.unexplored).push_back(place.position);
    if (place.cell.kind == Cell::Kind::ground) {
      firm.push_back(place.position);
    }
  }
  report.coverage.unexplored = ground.unexplored.size();
  report.coverage.area = area_of(firm, context.cell_width);
}

std::string title_of(const char* what, const std::string& name, std::size_t index) {
  return name.empty() ? fmt::format("{} {}", what, index + 1) : fmt::format("{} \"{}\"", what, excerpt(name));
}

void add_landmarks(const SearchContext& context, const Graph& graph, AuditReport& report) {
  const char* caveat = report.coverage.ended == Coverage::End::places ? "" : " before the budget ran out";
  const auto miss = [&](Vec3 position, const std::string& message) {
    report.findings.push_back({Finding::Kind::unreachable, position, message, {position}});
  };
  const std::vector<bool> reached = graph.reached_from_start();
  for (std::size_t index = 0; index < context.spawns.size(); ++index) {
    const Spawn& spawn = context.spawns[index];
    const PlaceId spawn_place = graph.spawn_places()[index];
    const std::string title = title_of("Spawn point", spawn.name, index);
    report.spawns.push_back({spawn.name, spawn.position, spawn_place != no_place && reached[spawn_place]});
    if (spawn_place == no_place) {
      miss(spawn.position, title + " never lets the character come to rest alive.");
    } else if (!reached[spawn_place]) {
      miss(spawn.position, fmt::format("{} was not reached from the first one{}.", title, caveat));
    }
  }
  for (std::size_t index = 0; index < context.goals.size(); ++index) {
    const Goal& goal = context.goals[index];
    report.goals.push_back({goal.name, goal.position, graph.reached_goal(index)});
    if (!graph.reached_goal(index)) {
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
    const SearchContext context{level, character, options.hz};
    Graph graph{context.goals.size()};
    AuditReport report{.seed = options.seed, .coverage = search(level, context, graph, options)};
    const std::vector<bool> trapped = trapped_places(graph, options.effort);
    report.findings = find_holes(context, graph);
    for (Finding& trap : find_traps(context, graph, trapped)) {
      report.findings.push_back(std::move(trap));
    }
    add_landmarks(context, graph, report);
    add_ground(context, graph, trapped, report);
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
