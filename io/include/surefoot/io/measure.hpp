#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "surefoot/blueprint.hpp"

namespace surefoot::io {

/// The most that any mix of a character's moves gave, and the abilities that gave it, in order.
struct Feat {
  double metres = 0;
  std::vector<std::string> moves;
};

/// What a character can do, found by simulation. Metres, and metres a second. docs/getting-started/presets.md
/// says how each is taken. A figure is absent when it has no end, as a jump has none without gravity.
struct Measurements {
  std::optional<double> jump_height;
  std::optional<double> gap;
  double step = 0;
  std::optional<double> ledge;
  /// The lowest of the stances, or the standing height when there is none.
  double crouch_height = 0;
  double top_speed = 0;
  std::optional<double> stopping_distance;

  double height = 0;
  double width = 0;
  /// With no button held.
  double walk_speed = 0;
  /// The hull's height under each button that lowers it.
  std::vector<std::pair<std::string, double>> stances;
  std::optional<Feat> best_jump_height;
  std::optional<Feat> best_gap;
};

/// An error if the tick rate is not from 10 to 1000 Hz, or the character cannot stand on a floor.
Result<Measurements> measure(const Blueprint& character, double hz = 60);

}  // namespace surefoot::io
