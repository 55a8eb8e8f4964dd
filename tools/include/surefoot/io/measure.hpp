#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "surefoot/blueprint.hpp"

namespace surefoot::io {

/// The best result of any combination of a character's moves, and the abilities that it used, in order.
struct Feat {
  double metres = 0;
  std::vector<std::string> moves;
};

/// What a character can do, found by simulation, in m and m/s. docs/getting-started/presets.md says how each
/// figure is measured. A figure is absent if it is unbounded, such as a jump height without gravity.
struct Measurements {
  std::optional<double> jump_height;
  std::optional<double> gap;
  double step = 0;
  std::optional<double> ledge;
  /// The height of the lowest stance, or the standing height if there are no stances.
  double crouch_height = 0;
  double top_speed = 0;
  std::optional<double> stopping_distance;

  double height = 0;
  double width = 0;
  /// The top speed with no button held.
  double walk_speed = 0;
  /// The hull's height under each button that lowers it.
  std::vector<std::pair<std::string, double>> stances;
  std::optional<Feat> best_jump_height;
  std::optional<Feat> best_gap;

  // Each of these is absent if the character has no such move.
  /// The highest and the deepest obstacle that one press of jump vaults.
  std::optional<double> vault_height;
  std::optional<double> vault_depth;
  /// The widest gap with a wall along one side, if the wall helps.
  std::optional<double> wall_gap;
  /// The hull's height in a slide from top speed, and the slide's length on level ground.
  std::optional<double> slide_height;
  std::optional<double> slide_distance;
  /// The distance that a steady glide covers for each metre that it sinks.
  std::optional<double> glide_ratio;
};

/// Returns an error if the tick rate is not from 10 to 1000 Hz, or if the character cannot stand on a floor.
Result<Measurements> measure(const Blueprint& character, double hz = 60);

}  // namespace surefoot::io
