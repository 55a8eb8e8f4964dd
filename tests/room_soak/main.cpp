#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <map>

#include "room_soak/episode.hpp"

namespace surefoot::room_soak {
namespace {

struct Options {
  std::uint64_t ticks = 1'000'000;
  std::uint64_t first = 0;
  std::int64_t episode = -1;
  std::size_t repros = 3;
  bool hero = false;
  bool cylinders = false;
  bool view = false;
  bool long_bodies = false;
};

void print_coverage(const Coverage& coverage) {
  const auto percent = [&](std::uint64_t ticks) {
    return 100.0 * static_cast<double>(ticks) / static_cast<double>(coverage.ticks);
  };
  fmt::print(
      "{} calls between ticks. Of the ticks, {:.1f}% were held, {:.1f}% in a parkour move, {:.1f}% in water, "
      "{:.1f}% carried, {:.1f}% within a mover's reach, {:.1f}% crushed, {:.1f}% put inside a solid and "
      "{:.3f}% limited\n",
      coverage.calls, percent(coverage.held), percent(coverage.in_parkour), percent(coverage.in_water),
      percent(coverage.carried), percent(coverage.pushed), percent(coverage.crushed),
      percent(coverage.misplaced), percent(coverage.limited));
}

int soak(const Options& options) {
  constexpr std::uint64_t progress_ticks = 10'000'000;
  const bool trace = options.episode >= 0;
  const std::uint64_t first = trace ? static_cast<std::uint64_t>(options.episode) : options.first;
  Coverage coverage;
  std::map<std::string, std::size_t> faults;
  std::optional<Cast> cast;
  std::uint64_t seed = first;
  for (; trace ? seed == first : coverage.ticks < options.ticks; ++seed) {
    if (!cast || seed % episodes_per_cast == 0) {
      cast.emplace(seed / episodes_per_cast, options.hero, options.cylinders, options.long_bodies);
      cast->is_viewed = options.view;
    }
    const std::uint64_t before = coverage.ticks;
    const std::optional<Finding> finding = run_episode(seed, *cast, coverage, trace);
    if (finding && ++faults[finding->kind] <= options.repros) {
      fmt::print("{} {}\n  ./run soak-rooms --episode {}{}{}{}{}\n", finding->kind, finding->detail, seed,
                 options.hero ? " --hero" : "", options.cylinders ? " --cylinders" : "",
                 options.view ? " --view" : "", options.long_bodies ? " --long" : "");
    }
    if (before / progress_ticks != coverage.ticks / progress_ticks) {
      fmt::print("{} ticks, to episode {}\n", coverage.ticks, seed);
    }
    std::fflush(stdout);
  }
  print_coverage(coverage);
  if (options.view) {
    fmt::print("{} frames were checked\n", coverage.frames);
  }
  fmt::print("{} ticks in {} episodes:{}", coverage.ticks, seed - first, faults.empty() ? " no fault" : "");
  for (const auto& [kind, count] : faults) {
    fmt::print(" {} {}", count, kind);
  }
  fmt::print("\n");
  return faults.empty() ? 0 : 1;
}

}  // namespace
}  // namespace surefoot::room_soak

int main(int argc, char** argv) {
  surefoot::room_soak::Options options;
  CLI::App app{
      "Plays random characters in generated rooms, with random calls, under the independent checker."};
  app.option_defaults()->always_capture_default();
  app.add_option("--ticks", options.ticks, "At least this many in all")->check(CLI::PositiveNumber);
  app.add_option("--first", options.first, "The first episode's number. Another one gives other rooms");
  app.add_option("--episode", options.episode, "Run only this episode, and print its room, calls and ticks");
  app.add_option("--repros", options.repros, "Faults of one kind to describe");
  app.add_flag("--hero", options.hero, "Give each character 60 abilities, and modifiers and layered moves");
  app.add_flag("--cylinders", options.cylinders, "Make most props cylinders, which take longer to check");
  app.add_flag("--long", options.long_bodies, "Make the characters long bodies")->excludes("--hero");
  app.add_flag("--view", options.view, "Also draw frames at another rate, and check the camera and the pose");
  try {
    app.parse(argc, argv);
    return surefoot::room_soak::soak(options);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "soak: {}\n", error.what());
    return 2;
  }
}
