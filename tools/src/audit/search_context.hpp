#pragma once

#include <vector>

#include "audit/graph.hpp"
#include "surefoot/character.hpp"
#include "surefoot/io/level.hpp"

namespace surefoot::io::auditing {

/// A character's buttons, classified by trying them on open ground. The audit knows no button by name.
struct Buttons {
  /// `jumps` has the buttons that take the character off the ground. `others` has the rest, except for
  /// `sprint`.
  std::vector<ButtonMask> jumps;
  std::vector<ButtonMask> others;
  ButtonMask sprint = 0;
};

/// The level, the character and the other data that are constant during an audit.
struct SearchContext {
  SearchContext(const Level& level, const Blueprint& blueprint, double rate);

  /// The world, with the movers at their poses for time 0.
  World world;
  /// Only the parts that move.
  Level movers;
  std::vector<Spawn> spawns;
  std::vector<Goal> goals;

  Character fresh;
  std::vector<Name> button_names;
  Buttons buttons;
  double hz;

  /// The size of a cell of the search grid (m).
  double cell_width;
  double cell_height;

  [[nodiscard]] int ticks(double seconds) const;
  [[nodiscard]] bool moves(ColliderId collider) const;
  [[nodiscard]] Filter filter() const { return {fresh.view().settings().solid_layers}; }
  /// The first solid point below `point` at time 0, if there is one.
  [[nodiscard]] std::optional<Vec3> ground_under(Vec3 point) const;
};

}  // namespace surefoot::io::auditing
