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

/// Where each character starts and what it is asked on each tick. It is the same for every controller.
struct Script {
  std::vector<Vec3> starts;
  /// By tick, then by character.
  std::vector<std::vector<Command>> commands;
};

/// From places all over the arena, walk at 5 m/s, turn every second or so, and jump about every three.
Script wandering(const Arena& arena, Size size);

/// The same places, with no input.
Script resting(Script script, std::size_t ticks);

}  // namespace surefoot::bench
