#pragma once

#include <vector>

#include "audit/atlas.hpp"
#include "surefoot/character.hpp"
#include "surefoot/io/level.hpp"

namespace surefoot::io::auditing {

/// What a character's buttons do, found by trying them on open ground. The audit knows none by name.
struct Buttons {
  /// Those that take it off the ground, and the rest but for `sprint`.
  std::vector<ButtonMask> leaps;
  std::vector<ButtonMask> others;
  ButtonMask sprint = 0;
};

/// A level and a character: all that stays the same during an audit.
struct Site {
  Site(const Level& level, const Blueprint& blueprint, double rate);

  /// With the movers where they are at time 0.
  World world;
  /// The parts that move, and no others.
  Level movers;
  std::vector<Spawn> spawns;
  std::vector<Goal> goals;

  Character fresh;
  std::vector<Name> button_names;
  Buttons buttons;
  double hz;

  /// The sides of a place's cell (m).
  double cell_width;
  double cell_height;

  [[nodiscard]] int ticks(double seconds) const;
  [[nodiscard]] bool moves(ColliderId collider) const;
  [[nodiscard]] Filter filter() const { return {fresh.view().settings().solid_layers}; }
  /// The first solid under a point, at time 0. Nothing: it is over the void.
  [[nodiscard]] std::optional<Vec3> ground_under(Vec3 point) const;
};

}  // namespace surefoot::io::auditing
