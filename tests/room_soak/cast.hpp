#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/blueprint.hpp"
#include "surefoot/hull.hpp"

namespace surefoot::room_soak {

/// The settings that a character may have in an episode: those it starts with, and those it may change to.
struct Cast {
  Cast(std::uint64_t seed, bool hero, bool cylinders, bool long_bodies);

  /// The character has 60 abilities, and the game also gives it modifiers and layered moves.
  bool is_hero;
  /// Most of the room's props are cylinders.
  bool has_cylinders;
  /// Whether the episodes also draw frames, and check them.
  bool is_viewed = false;
  std::vector<Blueprint> blueprints;
  /// For each blueprint, its preset and what was changed, as text.
  std::vector<std::string> recipes;
  /// Every hull that some mix of stances has, under any of the blueprints.
  std::vector<Hull> hulls;
  /// Some ability takes the hull through low gaps.
  bool tucks = false;
  Vec3 up{0, 1, 0};
  /// Some setting was drawn from its whole range, so the character may be too weak to walk or fall.
  bool extreme = false;
};

}  // namespace surefoot::room_soak
