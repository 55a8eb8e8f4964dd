#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "navigation/journeys.hpp"
#include "walkers/page.hpp"

namespace surefoot::bench {
namespace {

struct NavBenchOptions {
  std::string archive = "build/maps/pak1-maps.pk3";
  std::vector<std::string> maps{"oa_dm1",     "oa_dm2",    "oa_dm3",    "oa_dm4",   "oa_dm5",
                                "oa_rpg3dm2", "oa_shouse", "aggressor", "q3dm6ish", "wrackdm17"};
  std::vector<std::string> presets{"traversal_adventure", "arena_shooter"};
  JourneyOptions journeys;
  bool without_peer = false;
  bool without_load = false;
  std::string page;
};

std::vector<std::string> cells_of(const Outcomes& outcomes, int goals) {
  const auto share = [goals](int count) { return fmt::format("{:.1f}%", 100.0 * count / goals); };
  return {share(outcomes.planned),
          share(outcomes.arrived),
          share(outcomes.in_time),
          std::to_string(outcomes.fell),
          fmt::format("{:.2f}", outcomes.bake_seconds),
          std::to_string(outcomes.bytes / 1000),
          fmt::format("{:.0f}", outcomes.query_us)};
}

std::string measure_preset(const NavBenchOptions& options, const std::string& preset) {
  Table table{{"map", "navigation", "has a path", "arrives", "in time", "deaths", "bake (s)", "kB",
               "query (µs)", "coverage"}};
  const auto add_row = [&](const std::string& map, const char* name, const Outcomes& outcomes,
                           double coverage) {
    std::vector<std::string>& row = table.emplace_back(cells_of(outcomes, options.journeys.goals));
    row.insert(row.begin(), {map, name});
    row.push_back(coverage > 0 ? fmt::format("{:.1f}%", 100 * coverage) : "");
  };
  for (const std::string& map : options.maps) {
    fmt::print(stderr, "{} on {}\n", preset, map);
    const MapRun run = run_map(options.archive, map, preset, options.journeys);
    add_row(map, "Surefoot", run.outcomes, run.coverage);
#if defined(SUREFOOT_HAS_RECAST)
    if (!options.without_peer) {
      add_row("", "Detour", run_detour(run), 0);
    }
#endif
  }
  return fmt::format("`{}`\n\n{}\n", preset, to_markdown(table));
}

int run(int count, char** arguments) {
  NavBenchOptions options;
  CLI::App app{"Follows random goals on real maps, beside Recast and Detour."};
  app.add_option("--archive", options.archive, "The maps")->check(CLI::ExistingFile);
  app.add_option("--map", options.maps, "Default: ten of OpenArena's");
  app.add_option("--preset", options.presets, "Default: traversal_adventure and arena_shooter");
  app.add_option("--goals", options.journeys.goals, "On each map. Default: 1000")
      ->check(CLI::Range(1, 1'000'000));
  app.add_flag("--audit", options.journeys.audits,
               "Also compare the graph's ground with the audit's, which is slow");
  app.add_flag("--verbose", options.journeys.verbose, "Print each journey that fails");
  app.add_flag("--no-peer", options.without_peer, "Leave out Recast and Detour");
  app.add_flag("--no-load", options.without_load, "Leave out the large bake and the 1,000 followers");
  app.add_option("--write", options.page, "Also put the results in this page")->check(CLI::ExistingFile);
  CLI11_PARSE(app, count, arguments);
  std::string text = machine() + "\n\n";
  for (const std::string& preset : options.presets) {
    text += measure_preset(options, preset);
  }
  text += options.without_load ? "" : measure_load(options.archive);
  fmt::print("{}", text);
  if (!options.page.empty()) {
    replace_block(options.page, "figures", text);
  }
  return 0;
}

}  // namespace
}  // namespace surefoot::bench

int main(int count, char** arguments) {
  try {
    return surefoot::bench::run(count, arguments);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
