#pragma once

#include <cstdint>
#include <optional>

#include "room_soak/promises.hpp"

namespace surefoot::room_soak {

/// Compiling settings takes as long as thousands of ticks, so this many episodes in a row share a cast.
inline constexpr std::uint64_t episodes_per_cast = 16;

/// How much of each kind of play an episode had, in ticks.
struct Coverage {
  std::uint64_t ticks = 0;
  std::uint64_t held = 0;
  std::uint64_t in_parkour = 0;
  std::uint64_t in_water = 0;
  std::uint64_t carried = 0;
  std::uint64_t pushed = 0;
  std::uint64_t crushed = 0;
  std::uint64_t misplaced = 0;
  std::uint64_t limited = 0;
  std::uint64_t calls = 0;
  /// The drawn frames in which the camera was checked.
  std::uint64_t frames = 0;
};

/// Plays one room until its time is up or a promise is broken, and adds to `coverage`. It depends on the seed
/// alone. `trace` prints the settings, the room, each call and each tick.
std::optional<Finding> run_episode(std::uint64_t seed, const Cast& cast, Coverage& coverage, bool trace);

}  // namespace surefoot::room_soak
