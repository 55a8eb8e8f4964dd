#pragma once

#include "navigation/repertoire.hpp"

namespace surefoot::detail::nav {

/// What a character should do in one tick.
struct Intent {
  /// Its vertical part counts only in water.
  Vec3 velocity{};
  /// The direction to look in. If it is zero, the view does not turn.
  Vec3 facing{};
  std::size_t gait = 0;
  bool sprints = false;
};

bool is_floating(const Character& character);
/// Whether the character holds a ledge, a ladder or a wall.
bool is_clinging(const Character& character);
/// Whether the character stands or floats, and is free to go where it is steered.
bool is_supported(const Character& character);

/// The stick, the view and the buttons of the gait that carry out an intent.
Input steer(const Repertoire& repertoire, const Character& character, const Intent& intent, double dt);

}  // namespace surefoot::detail::nav
