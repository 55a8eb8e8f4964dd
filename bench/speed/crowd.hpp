#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace surefoot::bench {

struct CrowdFigures {
  std::string level;
  std::size_t characters = 0;
  /// The ground area per character (m²).
  double room = 0;
  unsigned threads = 1;
  double tick_ms = 0;
  /// The fraction of character-ticks with a collision between characters.
  double bumping = 0;
};

/// In this order: 1000 characters, 10,000, and 10,000 on two threads, all at one density; then 10,000 on two
/// threads at four times that. Those are on the terrain. The last is 10,000 on two threads, all over the
/// props.
std::vector<CrowdFigures> measure_crowds(std::size_t ticks);

/// The speed-up from a second thread, and the cost of ten times as many characters.
inline double thread_gain(const std::vector<CrowdFigures>& rows) { return rows[1].tick_ms / rows[2].tick_ms; }
inline double size_cost(const std::vector<CrowdFigures>& rows) { return rows[1].tick_ms / rows[0].tick_ms; }

}  // namespace surefoot::bench
