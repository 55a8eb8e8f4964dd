// The figures are those of the original games, at 0.0254 m to their unit.
#include "presets/entries.hpp"

namespace surefoot::presets {
namespace {

Entries shooter_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"camera.distance", 0},
      {"camera.fov", 74},
      {"hull.shape", "box"},
      {"ground.footing", "flat"},
      {"motor.step_height", 0.4572},
      {"motor.snap_distance", 0.4572},
      {"motor.slope_limit", 45.57},
      {"motor.ramp_launch", true},
      {"motor.air_step", true},
      {"motor.gravity", 20.32},
      {"movement.model", "quake"},
      {"abilities.jump.type", "hop"},
      {"abilities.jump.coyote_time", 0},
      {"abilities.crouch.type", "height_change"},
      {"abilities.crouch.start", "button_held"},
      {"abilities.crouch.stop", "button_up"},
      {"abilities.crouch.allow_in_air", true},
      {"abilities.swim.type", "swim"},
      {"abilities.swim.speed", 4.064},
      {"abilities.swim.float_level", 0.6},
      {"abilities.underwater.type", "underwater"},
      {"abilities.underwater.speed", 4.064},
      // A jump from the water clears a pool's bank.
      {"abilities.swim.overlay", "swim"},
      {"overlays.swim.abilities.jump.speed", 8.89},
  });
  return with(bare_entries(), own);
}

/// What the competitive shooter and surf share.
Entries tactical_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"hull.radius", 0.4064},
      {"hull.height", 1.8288},
      {"view.eye_level", 0.89},
      {"motor.max_fall_speed", 88.9},
      {"movement.speed", 6.35},
      {"movement.air_wish_cap", 0.762},
      {"movement.friction", 5.2},
      {"movement.stop_speed", 2.032},
      {"abilities.jump.speed", 7.671},
      {"abilities.jump.buffer_time", 0.05},
      {"abilities.crouch.height_adjustment", -0.4572},
      {"abilities.crouch.speed_multiplier", 0.34},
      {"abilities.crouch.air_tuck", true},
      {"abilities.walk.type", "speed_change"},
      {"abilities.walk.inputs", "walk"},
      {"abilities.walk.overlay", "walk"},
      {"abilities.walk.multiplier", 0.52},
  });
  return with(shooter_entries(), own);
}

}  // namespace

Entries arena_shooter_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"hull.radius", 0.381},
      {"hull.height", 1.4224},
      {"view.eye_level", 0.89},
      {"motor.max_fall_speed", 0},
      {"movement.speed", 8.128},
      {"movement.acceleration", 10},
      {"movement.air_acceleration", 1},
      {"movement.friction", 6},
      {"movement.stop_speed", 2.54},
      {"abilities.jump.speed", 6.858},
      {"abilities.crouch.height_adjustment", -0.4064},
      {"abilities.crouch.speed_multiplier", 0.25},
      // This overlay is off until the game switches it on.
      {"overlays.cpm.movement.air_control", 121.92},
      {"overlays.cpm.movement.strafe_acceleration", 70},
      {"overlays.cpm.movement.strafe_wish_cap", 0.762},
      {"overlays.cpm.abilities.jump.ramp_boost", 1},
  });
  return with(shooter_entries(), own);
}

Entries competitive_shooter_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"movement.acceleration", 5.5},
      {"movement.air_acceleration", 12},
      {"abilities.jump.take_off_cap", 1.1},
      {"abilities.landing_slowdown.type", "landing_slowdown"},
      // At a crouch's speed 5.5 barely beats the friction, and getting under way would take 1.6 s.
      {"overlays.crouch.movement.acceleration", 10},
  });
  return with(tactical_entries(), own);
}

Entries surf_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"movement.acceleration", 10},
      {"movement.air_acceleration", 150},
      {"movement.top_speed", 88.9},
      {"abilities.jump.start", "button_held"},
  });
  return with(tactical_entries(), own);
}

}  // namespace surefoot::presets
