#include "navigation/journeys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "surefoot/io/audit.hpp"
#include "workload/random.hpp"

namespace surefoot::bench {
namespace {

/// A point of the audit is covered by a place within this distance (m).
constexpr double cover_radius = 1;

void pick_journeys(MapRun& run, NavQuery& query, int count) {
  std::vector<NavPlace> places = query.graph().places();
  workload::Random random{1};
  while (std::ssize(run.journeys) < count) {
    const NavPlace from =
        places[static_cast<std::size_t>(random.between(0, static_cast<double>(places.size())))];
    const NavPlace to =
        places[static_cast<std::size_t>(random.between(0, static_cast<double>(places.size())))];
    if (from.gait == 0 && from.position != to.position && query.can_reach(from.position, to.position)) {
      run.journeys.push_back({from.position, to.position});
    }
  }
  const double start = process_seconds();
  for (Journey& journey : run.journeys) {
    const NavPath& path = query.find_path(journey.from, journey.to);
    journey.planned_seconds = path.seconds();
    run.outcomes.planned += path.found() ? 1 : 0;
  }
  run.outcomes.query_us = (process_seconds() - start) * 1e6 / count;
}

void follow(MapRun& run, NavQuery& query, World& world, const Journey& journey, bool verbose) {
  Movers movers{run.level, world};
  Character character{run.blueprint, journey.from};
  character.sense(world);
  Follower follower;
  follower.go_to(journey.to);
  double time = 0;
  bool died = false;
  for (; time < 3 * journey.planned_seconds + 10 && !died; time += nav_dt) {
    const Input input = follower.update(query, world, character, nav_dt);
    if (follower.status() == FollowStatus::arrived) {
      break;
    }
    movers.advance();
    died = has_died(character.step(world, input, nav_dt));
  }
  const Vec3 end = character.position();
  const bool arrived = follower.status() == FollowStatus::arrived && is_at(character, journey.to);
  const bool in_time = arrived && time <= time_allowance * journey.planned_seconds;
  run.outcomes.arrived += arrived ? 1 : 0;
  run.outcomes.in_time += in_time ? 1 : 0;
  run.outcomes.fell += died ? 1 : 0;
  if (verbose && !in_time) {
    const auto text = [](Vec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); };
    fmt::print(stderr, "{} to {}: {} ({}) at [{:.2f}, {:.2f}, {:.2f}] after {:.1f} s of {:.1f}\n",
               text(journey.from), text(journey.to), died ? "died" : to_string(follower.status()),
               to_string(follower.reason()), end.x, end.y, end.z, time, journey.planned_seconds);
  }
}

double coverage_of(const MapRun& run, const NavGraph& graph) {
  ThreadPool threads;
  const io::AuditReport report = must(io::audit(run.level, run.blueprint, {.jobs = &threads}));
  std::vector<NavPlace> places = graph.places();
  const auto by_x = [](const NavPlace& a, const NavPlace& b) { return a.position.x < b.position.x; };
  std::sort(places.begin(), places.end(), by_x);
  double covered = 0;
  double all = 0;
  for (const std::vector<Vec3>* points : {&report.ground.reached, &report.ground.trapped}) {
    for (const Vec3 point : *points) {
      const Vec3 side{cover_radius, 0, 0};
      const auto first = std::lower_bound(places.begin(), places.end(), NavPlace{point - side}, by_x);
      const auto last = std::upper_bound(places.begin(), places.end(), NavPlace{point + side}, by_x);
      const auto covers = [point](const NavPlace& place) {
        return length(place.position - point) < cover_radius;
      };
      covered += std::any_of(first, last, covers) ? 1 : 0;
      ++all;
    }
  }
  return covered / all;
}

}  // namespace

Blueprint map_character(const std::string& preset) {
  Settings settings = must(presets::find(preset));
  if (preset != "arena_shooter") {
    static_cast<void>(settings.set("motor.step_height", 0.57));
    static_cast<void>(settings.set("motor.snap_distance", 0.57));
  }
  return must(settings.compile());
}

io::Level load_map(const std::string& archive, const std::string& map, const std::string& preset) {
  return must(io::load_level(archive, {.scale = preset == "arena_shooter" ? 0.0254 : 1.0 / 32, .map = map}));
}

NavGraph bake_level(const io::Level& level, const Blueprint& blueprint) {
  ThreadPool threads;
  io::NavLevel prepared = must(io::prepare_navigation(level));
  prepared.options.jobs = &threads;
  return must(bake_navigation(prepared.world, blueprint, prepared.options));
}

bool is_at(const Character& character, Vec3 goal) {
  const Vec3 off = character.position() - goal;
  return length(without(off, {0, 1, 0})) < arrival_radius && std::fabs(off.y) < character.hull().height / 2;
}

Movers::Movers(const io::Level& level, World& world) : world_{world} {
  std::copy_if(level.parts.begin(), level.parts.end(), std::back_inserter(moving_.parts),
               [](const io::Part& part) { return part.motion.moves(); });
  advance();
}

void Movers::advance() { static_cast<void>(io::move_parts(moving_, world_, tick_++, 1 / nav_dt)); }

bool has_died(const Events& events) {
  return events.find(EventType::killed) != nullptr || events.find(EventType::fell_out) != nullptr;
}

MapRun run_map(const std::string& archive, const std::string& map, const std::string& preset,
               const JourneyOptions& options) {
  MapRun run{load_map(archive, map, preset), map_character(preset)};
  const double start = process_seconds();
  NavQuery query{bake_level(run.level, run.blueprint)};
  run.outcomes.bake_seconds = process_seconds() - start;
  run.outcomes.bytes = write_nav_graph(query.graph(), 0).size();
  run.links = query.graph().links().size();
  pick_journeys(run, query, options.goals);
  World world = must(io::build_world(run.level));
  for (const Journey& journey : run.journeys) {
    follow(run, query, world, journey, options.verbose);
  }
  run.coverage = options.audits ? coverage_of(run, query.graph()) : 0;
  return run;
}

}  // namespace surefoot::bench
