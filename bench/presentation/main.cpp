// Times the presentation layer beside the tick of the characters that it shows.
#include <fmt/core.h>

#include <array>
#include <ctime>
#include <string>

#include "speed/script.hpp"
#include "support/mannequin.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::bench {
namespace {

struct Actor {
  Character character;
  presentation::Rig rig;
  presentation::Presenter presenter{};
  presentation::Camera camera{};
};

/// The mean processor time of `work` for one actor (microseconds).
template <class Work>
double time_each(std::vector<Actor>& actors, Work work) {
  const std::clock_t start = std::clock();
  for (std::size_t i = 0; i < actors.size(); ++i) {
    work(actors[i], i);
  }
  return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC /
         static_cast<double>(actors.size());
}

void measure(const workload::Arena& arena) {
  const Script script = wandering(arena, {.characters = 100, .ticks = 300});
  const Blueprint blueprint = presets::traversal_adventure();
  const presentation::Rig rig = test::animated_mannequin();
  std::vector<Actor> actors;
  actors.reserve(script.starts.size());
  for (const Vec3 start : script.starts) {
    actors.push_back({Character{blueprint, start}, rig});
  }
  const presentation::Frame frame{tick_seconds, 0.5};
  const World& world = arena.world;
  std::array<double, 4> sums{};
  for (const auto& commands : script.commands) {
    sums[0] += time_each(actors, [&](Actor& actor, std::size_t i) {
      Input input{.move = {0, 1}, .yaw = commands[i].yaw};
      input.hold("jump", commands[i].jump);
      actor.character.step(world, input, tick_seconds);
    });
    sums[1] += time_each(
        actors, [&](Actor& actor, std::size_t) { actor.camera.update(actor.character, world, frame); });
    sums[2] += time_each(
        actors, [&](Actor& actor, std::size_t) { actor.presenter.update(actor.character, world, frame); });
    sums[3] += time_each(actors,
                         [&](Actor& actor, std::size_t) { actor.rig.update(actor.character, world, frame); });
  }
  const auto ticks = static_cast<double>(script.commands.size());
  fmt::print("| {} | {:.1f} ", arena.name, sums[0] / ticks);
  for (std::size_t part = 1; part < sums.size(); ++part) {
    fmt::print("| {:.1f} ({:.1f}) ", sums[part] / ticks, sums[part] / sums[0]);
  }
  fmt::print("|\n");
}

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  using namespace surefoot;
  try {
    const std::vector<std::string> given{argv + 1, argv + argc};
    fmt::print(
        "Microseconds for one character, and in brackets the ratio to its tick.\n\n"
        "| level | tick | camera | presenter | rig |\n|---|---|---|---|---|\n");
    for (const std::string& name : given.empty() ? workload::default_arenas(workload::default_maps) : given) {
      bench::measure(workload::load_arena(name, workload::default_maps));
    }
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench: {}\n", error.what());
    return 2;
  }
}
