// A server and four clients on a ship, in one process, over UDP on loopback. The exit status is 0 if they
// meet the targets below.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client.hpp"
#include "server.hpp"

namespace {

using namespace game;

constexpr const char* usage = "usage: multiplayer [DELAY_MS [LOSS_PERCENT [PRESET [SEED [JITTER_MS]]]]]";
/// The players join and settle on the deck in this time, and are measured for a minute after it.
constexpr int joining_seconds = 5;
constexpr int seconds = 60;
constexpr int ticks_between_knocks = 7 * hz;

// The targets.
constexpr double max_drawn_error = 0.01;
constexpr double max_corrected_share = 0.05;
constexpr double max_client_bytes_a_second = 6000;

struct Options {
  double delay_ms = 150;
  double loss_percent = 10;
  std::string preset = "default";
  std::uint32_t seed = 1;
  double jitter_ms = 30;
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
  if (given.size() > 5) {
    throw std::runtime_error{std::string{"too many arguments, from '"} + given[5] + "' on\n" + usage};
  }
  Options options;
  options.delay_ms = !given.empty() ? number_from(given[0], "the delay", 400) : options.delay_ms;
  options.loss_percent = given.size() > 1 ? number_from(given[1], "the loss", 100) : options.loss_percent;
  options.preset = given.size() > 2 ? given[2] : options.preset;
  options.seed = given.size() > 3 ? static_cast<std::uint32_t>(number_from(given[3], "the seed", 1'000'000))
                                  : options.seed;
  options.jitter_ms = given.size() > 4 ? number_from(given[4], "the jitter", 200) : options.jitter_ms;
  return options;
}

double bytes_a_second(const Link& link) {
  return static_cast<double>(link.traffic().bytes) / (joining_seconds + seconds);
}

double corrected_share(const Score& score) {
  return score.corrected / std::max<double>(score.agreed + score.corrected, 1);
}

/// Measures how far the clients draw the lookout from where it stands. They draw the ship ahead of the
/// server, so each drawing waits until the server reaches its tick.
class DrawnError {
 public:
  void measure(const Server& server, const std::vector<Client>& clients) {
    for (const Client& client : std::span{clients}.subspan(1)) {
      drawings_.emplace(client.next_tick(), client.drawn_at(lookout));
    }
    const surefoot::Character* standing = server.character(lookout);
    for (; !drawings_.empty() && drawings_.begin()->first <= server.next_tick();
         drawings_.erase(drawings_.begin())) {
      const std::optional<surefoot::Vec3>& drawn = drawings_.begin()->second;
      worst_ = std::max(worst_, drawn && standing != nullptr ? length(*drawn - standing->position())
                                                             : std::numeric_limits<double>::infinity());
    }
  }
  [[nodiscard]] double worst() const { return worst_; }

 private:
  std::multimap<std::uint32_t, std::optional<surefoot::Vec3>> drawings_;
  double worst_ = 0;
};

bool run(const Options& options) {
  const surefoot::Blueprint blueprint = make_blueprint(options.preset);
  const auto weather = [&](std::uint32_t sender) {
    return Weather{options.delay_ms, options.jitter_ms, options.loss_percent / 100,
                   5 * options.seed + sender};
  };
  Server server{blueprint, weather(player_count)};
  std::vector<Client> clients;
  clients.reserve(player_count);
  for (std::uint8_t player = 0; player < player_count; ++player) {
    clients.emplace_back(player, blueprint, server.link().address(), weather(player));
  }

  int knocks = 0;
  DrawnError drawn_error;
  // The clock is simulated too, so a minute of play takes a moment.
  for (int tick = 1 - joining_seconds * hz; tick <= seconds * hz; ++tick) {
    if (tick > 0 && tick % ticks_between_knocks == 0) {
      server.knock_back(victim);
      ++knocks;
    }
    server.tick();
    for (Client& client : clients) {
      client.frame();
      if (tick == 0) {
        client.clear_score();
      }
    }
    if (tick > 0) {
      drawn_error.measure(server, clients);
    }
  }

  double client_bytes = 0;
  std::size_t largest_display = 0;
  for (const Client& client : clients) {
    client_bytes = std::max(client_bytes, bytes_a_second(client.link()));
    largest_display = std::max(largest_display, client.score().largest_display);
  }
  const Score& bumping = clients[bumper].score();
  const Score& running = clients[runner].score();
  const Score& knocked = clients[victim].score();
  std::printf("%s for %d s, with %.0f ms of drifting delay, %.0f ms of jitter and %.0f%% loss each way\n",
              options.preset.c_str(), seconds, options.delay_ms, options.jitter_ms, options.loss_percent);
  std::printf("the server sent %.1f kB/s to each client, and missed %u inputs\n",
              bytes_a_second(server.link()) / 1000 / player_count, server.missed_inputs());
  std::printf("a client sent at most %.1f kB/s, and a display update took at most %zu bytes\n",
              client_bytes / 1000, largest_display);
  std::printf("standing: drawn within %.1f mm of its spot on the deck\n", drawn_error.worst() * 1000);
  std::printf("walking into it for %d ticks: %d snapshots agreed, %d corrections\n", bumping.bumps,
              bumping.agreed, bumping.corrected);
  std::printf("running alone: %d snapshots agreed, %d corrections\n", running.agreed, running.corrected);
  std::printf("knocked back %d times: told of %d, with %d corrections of up to %.2f m\n", knocks,
              knocked.knockbacks, knocked.corrected, knocked.longest_correction);
  const auto meets = [](bool holds, const char* target) {
    if (!holds) {
      std::printf("missed the target: %s\n", target);
    }
    return holds;
  };
  const std::array results{
      meets(drawn_error.worst() < max_drawn_error, "a standing player is drawn within 1 cm"),
      meets(client_bytes < max_client_bytes_a_second, "a client sends under 6 kB/s"),
      meets(bumping.bumps > 0 && corrected_share(bumping) < max_corrected_share,
            "walking into a friend corrects under 5% of snapshots"),
      meets(running.agreed > 0 && corrected_share(running) < max_corrected_share,
            "running alone corrects under 5% of snapshots"),
      meets(knocked.knockbacks == knocks, "the client is told of each knockback once")};
  return std::ranges::count(results, false) == 0;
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
