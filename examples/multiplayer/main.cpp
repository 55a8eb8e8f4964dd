// A server and two clients in one process, over UDP on loopback. The server leaves one client alone, and
// knocks the other back. The exit status is 0 if the first needs no correction and the second converges.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

#include "client.hpp"
#include "server.hpp"

namespace {

using namespace game;

constexpr const char* usage = "usage: multiplayer [DELAY_MS [LOSS_PERCENT [PRESET [SEED]]]]";
constexpr int seconds = 60;
constexpr int ticks_between_knocks = 7 * hz;
/// A drawn position this near the true one has converged (m).
constexpr double converged = 0.001;

struct Options {
  double delay_ms = 150;
  double loss_percent = 10;
  std::string preset = "default";
  std::uint32_t seed = 1;
};

double number_from(const char* text, const std::string& what, int most) {
  char* end = nullptr;
  const double number = std::strtod(text, &end);
  if (end == text || *end != '\0' || !(number >= 0 && number <= most)) {
    throw std::runtime_error{what + " must be a number from 0 to " + std::to_string(most) + "\n" + usage};
  }
  return number;
}

Options options_from(std::span<char*> given) {
  if (given.size() > 4) {
    throw std::runtime_error{std::string{"too many arguments, from '"} + given[4] + "' on\n" + usage};
  }
  Options options;
  options.delay_ms = !given.empty() ? number_from(given[0], "the delay", 400) : options.delay_ms;
  options.loss_percent = given.size() > 1 ? number_from(given[1], "the loss", 100) : options.loss_percent;
  options.preset = given.size() > 2 ? given[2] : options.preset;
  options.seed = given.size() > 3 ? static_cast<std::uint32_t>(number_from(given[3], "the seed", 1'000'000))
                                  : options.seed;
  return options;
}

void print_traffic(const char* who, const Traffic& traffic) {
  std::printf("%s sent %.0f packets, of which %.1f%% were lost: %.1f kB/s\n", who,
              static_cast<double>(traffic.packets),
              100 * static_cast<double>(traffic.lost) /
                  static_cast<double>(std::max<std::uint64_t>(traffic.packets, 1)),
              static_cast<double>(traffic.bytes) / 1000 / seconds);
}

bool run(const Options& options) {
  const surefoot::Blueprint blueprint = must(must(surefoot::presets::find(options.preset)).compile());
  const auto weather = [&](std::uint32_t sender) {
    return Weather{static_cast<std::uint32_t>(std::lround(options.delay_ms * hz / 1000)),
                   options.loss_percent / 100, 3 * options.seed + sender};
  };
  Server server{blueprint, weather(0)};
  Client calm{0, blueprint, server.link().address(), weather(1)};
  Client knocked{1, blueprint, server.link().address(), weather(2)};

  int knocks = 0;
  int slowest_recovery = 0;
  // The clock is simulated too, so a minute of play takes a moment.
  for (int tick = 1; tick <= seconds * hz; ++tick) {
    Server::Player* victim = server.player(1);
    if (tick % ticks_between_knocks == 0 && victim != nullptr) {
      victim->character.add_impulse(victim->character.view().forward() * -6 + surefoot::Vec3{0, 5, 0});
      ++knocks;
    }
    server.tick();
    calm.tick();
    knocked.tick();
    if (knocks > 0 && (!knocked.score().agreeing || knocked.score().drawn_error > converged)) {
      slowest_recovery = std::max(slowest_recovery, tick % ticks_between_knocks + 1);
    }
  }

  const Score& a = calm.score();
  const Score& b = knocked.score();
  std::printf("%s for %d s, with %.0f ms of delay and %.0f%% loss each way\n", options.preset.c_str(),
              seconds, options.delay_ms, options.loss_percent);
  print_traffic("the server", server.link().traffic());
  print_traffic("a client", calm.link().traffic());
  std::printf("left alone: %d snapshots agreed, %d corrections\n", a.agreed, a.corrected);
  std::printf("knocked back %d times: %d snapshots agreed, %d corrections of up to %.2f m\n", knocks,
              b.agreed, b.corrected, b.longest_correction);
  std::printf("  drawn in steps of up to %.2f m, and within 1 mm again %.2f s after a knock at the latest\n",
              b.largest_drawn_step, slowest_recovery * dt);
  return a.agreed > 0 && a.corrected == 0 && b.corrected > 0 && b.agreeing && slowest_recovery < 2 * hz &&
         b.largest_drawn_step < b.longest_correction / 2;
}

}  // namespace

int main(int count, char** arguments) {
  const std::span<char*> given{arguments + 1, arguments + count};
  if (std::ranges::any_of(given, [](std::string_view word) { return word == "--help" || word == "-h"; })) {
    std::puts(usage);
    return 0;
  }
  if (enet_initialize() != 0) {
    std::fputs("error: cannot start ENet\n", stderr);
    return 2;
  }
  std::atexit(enet_deinitialize);
  try {
    return run(options_from(given)) ? 0 : 1;
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
