#pragma once

#include <cstddef>
#include <vector>

#include "walkers/walkers.hpp"

namespace surefoot::bench {

inline constexpr double tick_seconds = 1.0 / 60;

struct Size {
  std::size_t characters = 1000;
  std::size_t ticks = 600;
};

/// Each character's start, and its input on each tick. The script is the same for every controller.
struct Script {
  std::vector<Vec3> starts;
  /// By tick, then by character.
  std::vector<std::vector<Command>> commands;
};

/// The characters start all over the arena, walk at 5 m/s, turn about once a second, and jump about every
/// three seconds.
Script wandering(const Arena& arena, Size size);

/// The same starting positions, with no input.
Script resting(Script script, std::size_t ticks);

}  // namespace surefoot::bench
