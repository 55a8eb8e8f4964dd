#pragma once

#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/nav_graph.hpp"

namespace surefoot::detail::nav {

/// A way to leave the ground, with what it achieves from a full run on level ground.
struct Technique {
  Name button{};
  Name second_button{};
  bool thrusts = false;
  double rise = 0;
  double range = 0;
  double air_seconds = 0;
};

/// What a character can do. It is found by pressing its buttons, so it includes a game's own abilities.
struct Repertoire {
  Blueprint blueprint;
  /// The tick rate of the trials, and the length of one tick.
  double hz = 0;
  double dt = 0;
  double cell = 0;
  std::vector<NavGait> gaits{};
  /// For each gait, its ability's bit and the state of a character at rest in it.
  std::vector<AbilityMask> gait_masks{};
  std::vector<CharacterState> rest_states{};

  Name sprint{};
  double top_speed = 0;
  /// The steady rates that match the distances of a start and of a stop (m/s²).
  double acceleration = 0;
  double braking = 0;
  /// On the ground, the stick is pushed further by this many times the error in velocity.
  double ground_gain = 0;
  std::vector<Technique> techniques{};
  /// How far above the feet the hands may catch something (m). It is 0 if no ability holds on.
  double grab_height = 0;
  /// Whether the level itself can carry a leap further, as a wall run, a rope or a zip line does.
  bool does_parkour = false;

  /// How far the feet of a floating character are below the surface (m).
  double draught = 0;
  bool dives = false;

  /// The gaits of a long body have the hull of one end, so places and edges do not depend on its yaw. This is
  /// the distance from its middle to that end (m).
  double overhang = 0;
  /// The time that a body with gaits takes to turn round on the spot (s). It is 0 for other movement models.
  double turning_time = 0;

  [[nodiscard]] const Hull& hull() const { return gaits[0].hull; }
  [[nodiscard]] double height() const { return full_height(hull()); }
  [[nodiscard]] bool swims() const { return gaits.back().swims; }
  [[nodiscard]] double speed_in(std::size_t gait) const { return gait == 0 ? top_speed : gaits[gait].speed; }
};

/// One end of a long body. An upright hull is unchanged.
inline Hull upright(const Hull& hull) { return {hull.shape, hull.radius, hull.height}; }

Result<Repertoire> measure_repertoire(const Blueprint& blueprint, double hz);

}  // namespace surefoot::detail::nav
