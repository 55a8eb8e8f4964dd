#pragma once

#include <optional>
#include <string>
#include <vector>

#include "speed/script.hpp"

namespace surefoot::bench {

/// The results of one controller on one level. Times are in microseconds per character-tick.
struct Figures {
  std::string name;
  /// The mean of all ticks.
  double moving_us = 0;
  /// The horizontal distance travelled per character.
  double metres = 0;
  std::optional<double> rest_us{};
  /// The 99.9th percentile of single ticks.
  std::optional<double> tail_us{};
};

struct LevelFigures {
  std::string name;
  std::size_t triangles = 0;
  /// In the order of the contenders, but without those that are not measured on this level.
  std::vector<Figures> rows{};
};

struct BuildFigures {
  std::string name;
  double seconds = 0;
  double bytes_per_triangle = 0;
};

/// The CPU time to add or remove a chunk of 1,000 props whose shapes are already built (ms).
struct StreamingFigures {
  double add_ms = 0;
  double slowest_add_ms = 0;
  double remove_ms = 0;
  double slowest_remove_ms = 0;
};

struct Parts {
  bool rest = true;
  bool tail = true;
};

LevelFigures measure_level(const Arena& arena, const std::vector<Contender>& contenders, Size size,
                           Parts parts);

/// The terrain, and one with ten times its triangles at the same density, interleaved.
std::vector<LevelFigures> measure_scaling(const std::vector<Contender>& contenders, Size size);

/// The same for the props.
std::vector<LevelFigures> measure_prop_scaling(const std::vector<Contender>& contenders, Size size);

/// Adds 20 chunks beside the props, and then removes them.
StreamingFigures measure_streaming();

/// Measures the time and memory needed to build a mesh of a million triangles.
std::vector<BuildFigures> measure_build(const std::vector<Contender>& contenders);

}  // namespace surefoot::bench
