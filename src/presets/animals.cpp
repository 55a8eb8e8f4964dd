#include "presets/entries.hpp"

namespace surefoot::presets {
namespace {

Entries four_legged_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"ground.footing", "round"},
      {"motor.gravity", 20},
      {"movement.model", "gait"},
      {"abilities.jump.type", "jump"},
      {"abilities.run.type", "speed_change"},
      {"abilities.run.multiplier", 3},
      {"abilities.crouch.type", "height_change"},
      {"abilities.crouch.speed_multiplier", 0.4},
      {"abilities.swim.type", "swim"},
      {"abilities.swim.speed", 2},
      {"abilities.ledge_grab.type", "ledge_grab"},
      {"abilities.ledge_grab.profiles.scramble.enter_status", 1},
      {"abilities.ledge_grab.profiles.scramble.only_grounded", false},
  });
  return with(bare_entries(), own);
}

}  // namespace

Entries horse_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"body.weight", 500},
      {"camera.distance", 5.5},
      {"camera.tilt", 12},
      {"hull.radius", 0.4},
      {"hull.height", 1.7},
      {"hull.length", 2.4},
      {"motor.step_height", 0.4},
      {"motor.snap_distance", 0.4},
      {"movement.air_turn_speed", 60},
      {"abilities.jump.speed", 7},
      {"abilities.crouch.height_adjustment", -0.4},
      {"abilities.ledge_grab.forward_length", 0.8},
      {"abilities.ledge_grab.min_ledge_depth", 1.2},
      {"abilities.ledge_grab.profiles.scramble.height", 1.3},
      {"abilities.ledge_grab.profiles.scramble.ledge_exit_distance", 0.85},
      {"abilities.ledge_grab.profiles.scramble.duration", 1.1},
      {"abilities.saddle.type", "saddle"},
  });
  return with(four_legged_entries(), own);
}

Entries wolf_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"body.weight", 45},
      {"camera.distance", 3},
      {"camera.tilt", 14},
      {"hull.radius", 0.2},
      {"hull.height", 0.85},
      {"hull.length", 1.3},
      {"movement.speed", 3.5},
      {"movement.walk_speed", 1.2},
      {"movement.acceleration", 14},
      {"movement.deceleration", 20},
      {"movement.air_acceleration", 5},
      {"movement.turn_speed", 300},
      {"movement.air_turn_speed", 150},
      {"movement.lateral_acceleration", 22},
      {"abilities.jump.speed", 7},
      {"abilities.crouch.height_adjustment", -0.25},
      {"abilities.ledge_grab.forward_length", 0.5},
      {"abilities.ledge_grab.wall_distance", 0.25},
      {"abilities.ledge_grab.min_ledge_depth", 0.65},
      {"abilities.ledge_grab.profiles.scramble.height", 1},
      {"abilities.ledge_grab.profiles.scramble.ledge_exit_distance", 0.65},
      {"abilities.ledge_grab.profiles.scramble.duration", 0.6},
  });
  return with(four_legged_entries(), own);
}

}  // namespace surefoot::presets
