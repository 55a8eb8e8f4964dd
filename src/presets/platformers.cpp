#include "presets/entries.hpp"

namespace surefoot::presets {

Entries retro_platformer_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"camera.distance", 7},
      {"camera.tilt", 20},
      {"hull.radius", 0.37},
      {"hull.height", 1.6},
      {"ground.footing", "point"},
      {"motor.gravity", 36},
      {"motor.max_fall_speed", 22.5},
      {"movement.model", "momentum"},
      {"movement.speed", 9.6},
      {"movement.acceleration", 12},
      {"movement.deceleration", 24},
      {"movement.air_acceleration", 13.5},
      {"movement.air_deceleration", 3},
      {"movement.turning_circle", true},
      {"movement.turn_speed", 337.5},
      {"movement.air_turn_speed", 0},
      {"abilities.jump.type", "chain_jump"},
      {"abilities.jump.speed", 12.6},
      {"abilities.jump.second_speed", 15.6},
      {"abilities.jump.third_speed", 20.7},
      {"abilities.crouch.type", "height_change"},
      {"abilities.crouch.start", "button_held"},
      {"abilities.crouch.stop", "button_up"},
      {"abilities.crouch.height_adjustment", -0.6},
      {"abilities.crouch.speed_multiplier", 0.2},
      // A crouch at speed is a slide.
      {"overlays.crouch.movement.deceleration", 8},
      {"abilities.backflip.type", "backflip"},
      {"abilities.side_flip.type", "side_flip"},
      {"abilities.long_jump.type", "long_jump"},
      {"abilities.ground_pound.type", "ground_pound"},
      {"abilities.wall_kick.type", "wall_jump"},
      {"abilities.wall_kick.speed", 18.6},
      {"abilities.wall_kick.push", 7.2},
      {"abilities.wall_kick.lock_time", 0.4},
      {"abilities.wall_kick.must_face", true},
      {"abilities.slide.type", "slide"},
      {"abilities.swim.type", "swim"},
      {"abilities.swim.speed", 4.8},
      {"abilities.underwater.type", "underwater"},
      {"abilities.underwater.speed", 4.8},
      {"abilities.ledge_grab.type", "ledge_grab"},
      {"abilities.ledge_grab.start", "manual"},
      {"abilities.ledge_grab.forward_length", 0.6},
      {"abilities.ledge_grab.wall_distance", 0.4},
      {"abilities.ledge_grab.profiles.falling.last_state", "fall"},
      {"abilities.ledge_grab.profiles.falling.height", 1.6},
      {"abilities.ledge_grab.profiles.falling.ledge_exit_distance", 1.3},
      {"abilities.ledge_grab.profiles.falling.duration", 0.5},
      // At up to 7.5 m/s it has under 0.8 m left to rise, so it grabs only what it would not clear.
      {"abilities.ledge_grab.profiles.slow.max_vertical_speed", 7.5},
      {"abilities.ledge_grab.profiles.slow.height", 1.6},
      {"abilities.ledge_grab.profiles.slow.ledge_exit_distance", 0.8},
      {"abilities.ledge_grab.profiles.slow.duration", 0.5},
  });
  const Entries lists{
      // Ledge Grab has no button, so pressing jump beside a ledge makes a jump.
      {"abilities.ledge_grab.inputs", Value::list()},
      {"abilities.ledge_grab.automatic_in", Value::list({"fall", "side_flip", "swim"})},
  };
  return with(with(bare_entries(), own), lists);
}

Entries modern_platformer_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"camera.distance", 7},
      {"camera.tilt", 20},
      {"hull.radius", 0.35},
      {"hull.height", 1.4},
      {"ground.footing", "flat"},
      // This is close to the jump's own gravity, so that every arc looks alike.
      {"motor.gravity", 40},
      {"motor.max_fall_speed", 25},
      {"movement.model", "momentum"},
      {"movement.speed", 8},
      {"movement.acceleration", 80},
      {"movement.deceleration", 80},
      {"movement.air_acceleration", 52},
      {"movement.air_deceleration", 35},
      {"movement.turn_speed", 1080},
      {"abilities.jump.type", "shaped_jump"},
      {"abilities.jump.height", 2.5},
      {"abilities.jump.time_to_apex", 0.4},
      {"abilities.jump.release_factor", 0.45},
      {"abilities.jump.coyote_time", 0.1},
      {"abilities.jump.buffer_time", 0.1},
      {"abilities.jump.air_jumps", 1},
      {"abilities.fast_fall.type", "fast_fall"},
      {"abilities.corner_nudge.type", "corner_nudge"},
      {"abilities.dash.type", "dash"},
      {"abilities.wall_slide.type", "wall_slide"},
      {"abilities.wall_jump.type", "wall_jump"},
      {"abilities.wall_jump.speed", 13},
      {"abilities.wall_jump.push", 8},
      {"abilities.wall_jump.lock_time", 0.25},
      {"abilities.swim.type", "swim"},
      {"abilities.swim.speed", 4},
  });
  return with(bare_entries(), own);
}

}  // namespace surefoot::presets
