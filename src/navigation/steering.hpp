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
/// The share of its usual braking that the ground under the character allows.
double grip_of(const Character& character);
/// A probe at the character's feet that finds what is solid to it.
class CharacterProbe final : public Probe {
 public:
  CharacterProbe(const Character& character, const GeometrySource& world);
};

/// The direction along a wall in which a hull that has snagged on it gets round soonest. It is zero if the
/// hull has not snagged, or if no short sidestep helps. `move` is the move that ended at the hull's position.
Vec3 sidestep(const Motor& motor, Probe& probe, const MoveResult& move, Vec3 heading, double cell);

/// The stick, the view and the buttons of the gait that carry out an intent.
Input steer(const Repertoire& repertoire, const Character& character, const Intent& intent, double dt);

}  // namespace surefoot::detail::nav
