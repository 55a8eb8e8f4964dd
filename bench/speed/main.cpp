#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "speed/report.hpp"

namespace surefoot::bench {
namespace {

constexpr Size quick_size{100, 120};

struct Options {
  std::vector<std::string> levels;
  std::vector<std::string> only;
  std::vector<std::string> parts{"moving", "rest", "tail", "scaling", "streaming", "build", "crowd"};
  std::string maps = workload::default_maps;
  std::string page;
  std::string chart;
  Size size;
  bool json = false;

  [[nodiscard]] bool wants(const char* part) const {
    return std::count(parts.begin(), parts.end(), part) > 0;
  }
};

std::vector<Contender> contenders_of(const Options& options) {
  std::vector<Contender> contenders;
  for (const std::string& name : options.only) {
    contenders.push_back(workload::require(find_contender(name)));
  }
  return contenders.empty()
             ? available_contenders({"motor", "character", "traversal_adventure", "arena_shooter",
                                     "motor_over_jolt", "character_over_jolt", "jolt", "bullet"})
             : contenders;
}

/// The Quake maps come first.
std::vector<std::string> all_levels(const std::string& maps) {
  std::vector<std::string> names = workload::default_arenas(maps);
  std::erase(names, "terrain");
  names.insert(names.end(), workload::generated_arenas.begin(), workload::generated_arenas.end());
  return names;
}

Report measure(const Options& options) {
  std::vector<Contender> contenders = contenders_of(options);
  Report report{options.size};
  if (options.wants("moving") || options.wants("rest") || options.wants("tail")) {
    for (const std::string& name : options.levels.empty() ? all_levels(options.maps) : options.levels) {
      fmt::print(stderr, "measuring {}\n", name);
      report.levels.push_back(measure_level(workload::load_arena(name, options.maps), contenders,
                                            options.size, {options.wants("rest"), options.wants("tail")}));
    }
  }
  // Only controllers that build their own collision structure have a size to measure.
  std::erase_if(contenders, [](const Contender& contender) { return !contender.build_mesh; });
  if (options.wants("scaling") && !contenders.empty()) {
    fmt::print(stderr, "measuring ten times the triangles\n");
    report.scaling = measure_scaling(contenders, options.size);
    fmt::print(stderr, "measuring ten times the props\n");
    report.prop_scaling = measure_prop_scaling(contenders, options.size);
  }
  if (options.wants("streaming")) {
    report.streaming = measure_streaming();
  }
  if (options.wants("build")) {
    report.build = measure_build(contenders);
  }
  if (options.wants("crowd")) {
    fmt::print(stderr, "measuring crowds\n");
    report.crowds = measure_crowds(options.size.ticks / 3);
  }
  return report;
}

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  using namespace surefoot::bench;
  Options options;
  CLI::App app{"Times Surefoot beside Jolt's and Bullet's character controllers."};
  app.add_flag_callback(
      "--quick", [&] { options.size = quick_size; }, "Fewer characters and ticks");
  app.add_flag("--json", options.json, "Print JSON");
  app.add_option("--level", options.levels,
                 "terrain, bumpy_20cm, bumpy_10cm, bare_floor, props, town, a map's name, or FILE[@SCALE]. "
                 "Default: those six and six maps");
  app.add_option("--only", options.only,
                 "These controllers alone: motor, character, a preset's name, jolt, bullet, "
                 "motor_over_jolt, character_over_jolt");
  app.add_option("--part", options.parts, "These measurements alone")
      ->check(CLI::IsMember(std::vector{options.parts}));
  app.add_option("--characters", options.size.characters, "Default: 1000")->check(CLI::Range(1, 100'000));
  app.add_option("--ticks", options.size.ticks, "Default: 600")->check(CLI::Range(1, 100'000));
  app.add_option("--maps", options.maps, "The archive of maps");
  app.add_option("--write", options.page, "Also put the main tables in this page, and a chart beside it")
      ->check(CLI::ExistingFile);
  app.add_option("--chart", options.chart, "Put the chart in this SVG file instead")->needs("--write");
  try {
    app.parse(argc, argv);
    const Report report = measure(options);
    fmt::print("{}", options.json ? to_json(report) : to_text(report));
    if (!options.page.empty()) {
      write_page(options.page, options.chart, report);
    }
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench: {}\n", error.what());
    return 2;
  }
}
