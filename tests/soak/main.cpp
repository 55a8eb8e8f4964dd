#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <future>
#include <map>
#include <thread>

#include "soak/episode.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::soak {
namespace {

struct Options {
  std::vector<std::string> levels;
  std::vector<std::string> presets{"motor"};
  std::vector<std::string> hulls{"capsule", "sphere", "box"};
  std::vector<std::string> footings{"round", "flat", "point"};
  std::string maps = workload::default_maps;
  std::string out = "build/soak";
  std::uint64_t ticks = 100'000;
  double tilt = 0;
  std::uint32_t seed = 1;
  std::int64_t episode = -1;
  std::size_t repros = 3;
  unsigned threads = std::max(std::thread::hardware_concurrency(), 1U);
};

struct Tally {
  std::uint64_t ticks = 0;
  double metres = 0;
  std::map<checker::FaultKind, std::size_t> faults;

  void add(const Outcome& outcome) {
    ticks += outcome.ticks;
    metres += outcome.metres;
    if (outcome.finding) {
      ++faults[outcome.finding->fault.kind];
    }
  }

  void print(const std::string& name) const {
    std::string found;
    for (const auto& [kind, count] : faults) {
      found += fmt::format(" {} {}", count, to_string(kind));
    }
    fmt::print("{:<20} {:>11} ticks {:>9.1f} km {}\n", name, ticks, metres / 1000,
               found.empty() ? " no fault" : found);
    std::fflush(stdout);
  }
};

void replace_all(std::vector<std::string>& names, const std::function<std::vector<std::string>()>& every) {
  if (std::erase(names, "all") > 0) {
    const std::vector<std::string> all = every();
    names.insert(names.begin(), all.begin(), all.end());
  }
}

std::vector<Variant> variants_of(const Options& options) {
  std::vector<Variant> variants;
  for (const std::string& preset : options.presets) {
    for (const std::string& hull : options.hulls) {
      for (const std::string& footing : options.footings) {
        variants.emplace_back(preset, hull, footing);
      }
    }
  }
  return variants;
}

/// Each outcome is at the place of its episode's number, unless one episode was asked for.
std::vector<Outcome> wander(Episode episode, const Options& options) {
  if (options.episode >= 0) {
    episode.number = static_cast<std::uint64_t>(options.episode);
    return {run(episode, true)};
  }
  std::vector<Outcome> outcomes;
  for (std::uint64_t ticks = 0; ticks < options.ticks; ++episode.number) {
    ticks += outcomes.emplace_back(run(episode)).ticks;
  }
  return outcomes;
}

/// The variants share the threads. The report is the same for any number of them.
void soak_level(const Stage& stage, const std::vector<Variant>& variants, const Options& options,
                Tally& total) {
  std::vector<std::vector<Outcome>> outcomes(variants.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(options.threads);
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t index = next++; index < variants.size(); index = next++) {
        outcomes[index] = wander({&stage, &variants[index], options.seed}, options);
      }
    });
  }
  for (auto& worker : workers) {
    worker.get();
  }

  Tally tally;
  for (std::size_t index = 0; index < variants.size(); ++index) {
    Episode episode{&stage, &variants[index], options.seed,
                    static_cast<std::uint64_t>(std::max<std::int64_t>(options.episode, 0))};
    for (const Outcome& outcome : outcomes[index]) {
      tally.add(outcome);
      total.add(outcome);
      if (outcome.finding && tally.faults[outcome.finding->fault.kind] <= options.repros) {
        fmt::print("{}", write_repro(episode, outcome, options.out));
      }
      ++episode.number;
    }
  }
  tally.print(stage.arena.name);
}

int soak(Options options) {
  if (options.levels.empty()) {
    options.levels = workload::default_arenas(options.maps);
  }
  replace_all(options.levels, [&] { return workload::require(io::list_maps(options.maps)); });
  replace_all(options.presets, presets::names);
  const std::vector<Variant> variants = variants_of(options);
  Tally total;
  for (const std::string& level : options.levels) {
    soak_level(Stage{workload::load_arena(level, options.maps), options.tilt}, variants, options, total);
  }
  total.print("total");
  return total.faults.empty() ? 0 : 1;
}

}  // namespace
}  // namespace surefoot::soak

int main(int argc, char** argv) {
  surefoot::soak::Options options;
  CLI::App app{"Wanders at random under the independent checker, for each level, preset, hull and footing."};
  app.option_defaults()->always_capture_default();
  app.add_option("--level", options.levels,
                 "terrain, a map's name, all (every map), or FILE[@SCALE]. Default: terrain and six maps");
  app.add_option("--preset", options.presets, "motor (the bare motor), a preset's name, or all");
  app.add_option("--hull", options.hulls,
                 "Hull shapes, or the bodies long and small_long; own keeps the preset's");
  app.add_option("--footing", options.footings, "Footings; own keeps the preset's");
  app.add_option("--ticks", options.ticks, "At least this many for each combination")
      ->check(CLI::PositiveNumber);
  app.add_option("--tilt", options.tilt, "Lean the level by these degrees, so that nothing is quite square")
      ->check(CLI::Range(-45.0, 45.0));
  app.add_option("--seed", options.seed, "Another seed gives other wanders");
  app.add_option("--episode", options.episode, "Run only this wander, and print each tick");
  app.add_option("--threads", options.threads, "The report does not depend on it")
      ->check(CLI::Range(1, 1024));
  app.add_option("--maps", options.maps, "The archive of maps");
  app.add_option("--out", options.out, "The folder for the scenes of faults");
  app.add_option("--repros", options.repros, "Faults of one kind to describe in each level");
  try {
    app.parse(argc, argv);
    return surefoot::soak::soak(options);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "soak: {}\n", error.what());
    return 2;
  }
}
