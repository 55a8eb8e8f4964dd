#include "presets/entries.hpp"

namespace surefoot::presets {
namespace {

/// A ledge profile for tops from `low` to `high` above the feet.
Entries ledge(const std::string& name, int clip, double low, double high, double seconds,
              const Settings::Entry& only) {
  const std::string prefix = "abilities.ledge_grab.profiles." + name + '.';
  return {
      {prefix + "enter_status", clip},
      {prefix + "height", high},
      {prefix + "ledge_exit_distance", high - low},
      {prefix + "duration", seconds},
      {prefix + only.key, only.value},
  };
}

Entries traversal_moves() {
  static constexpr auto own = std::to_array<Line>({
      {"abilities.ledge_grab.type", "ledge_grab"},
      {"abilities.ledge_grab.forward_length", 0.8},
      {"abilities.ledge_grab.wall_distance", 0.4},
      {"abilities.ledge_grab.min_ledge_depth", 0.3},
      {"abilities.ledge_grab.end_stance", "crouch"},
      {"abilities.ledge_grab.blocked_by", "crawl"},
      // Hang's priority is above Ledge Grab's, so that the character hangs from a high edge wherever there is
      // room.
      {"abilities.hang.type", "hang"},
      {"abilities.hang.priority", 72},
      {"abilities.hang.height", 2.3},
      {"abilities.hang.catch_range", 0.6},
      {"abilities.climb.type", "climb"},
      {"abilities.swim.type", "swim"},
      {"abilities.underwater.type", "underwater"},
      {"abilities.slide.type", "slide"},
  });
  Entries all = with({}, own);
  for (const Entries& profile : {
           ledge("step_up", 1, 0.4, 1, 0.5, {"only_grounded", true}),
           ledge("mantle", 2, 1, 1.7, 0.8, {"only_grounded", true}),
           ledge("high", 3, 1.7, 2.4, 1.2, {"only_grounded", true}),
           ledge("from_hang", 4, 2, 2.4, 1.1, {"last_state", "hang"}),
           ledge("catch", 5, 0.4, 1.7, 0.7, {"only_grounded", false}),
           ledge("high_catch", 6, 1.7, 2.4, 1.1, {"last_state", "fall"}),
       }) {
    all = with(all, profile);
  }
  return all;
}

}  // namespace

Entries traversal_adventure_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"camera.distance", 3},
      {"camera.shoulder", 0.4},
      {"ground.footing", "round"},
      {"motor.step_height", 0.4},
      {"motor.snap_distance", 0.4},
      {"motor.gravity", 20},
      {"movement.model", "momentum"},
      {"movement.speed", 3},
      {"movement.acceleration", 20},
      {"movement.deceleration", 24},
      {"movement.air_acceleration", 6},
      {"movement.turn_speed", 720},
      {"abilities.jump.type", "jump"},
      {"abilities.jump.speed", 6.5},
      {"abilities.run.type", "speed_change"},
      {"abilities.crouch.type", "height_change"},
      {"abilities.crouch.height_adjustment", -0.6},
      {"abilities.crouch.speed_multiplier", 0.6},
      {"abilities.crawl.type", "height_change"},
      {"abilities.crawl.inputs", "crawl"},
      {"abilities.crawl.overlay", "crawl"},
      {"abilities.crawl.height", 2},
      {"abilities.crawl.int_data", 2},
      {"abilities.crawl.height_adjustment", -1.15},
      {"abilities.crawl.speed_multiplier", 0.35},
      {"abilities.jump.blocked_by", "crawl"},
  });
  return with(with(bare_entries(), own), traversal_moves());
}

Entries action_rpg_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"camera.tilt", 16},
      {"hull.radius", 0.35},
      {"motor.step_height", 0.4},
      {"motor.snap_distance", 0.4},
      {"motor.gravity", 22},
      {"movement.model", "momentum"},
      {"movement.speed", 4},
      {"movement.acceleration", 10},
      {"movement.deceleration", 14},
      {"movement.air_acceleration", 2},
      {"movement.turn_speed", 540},
      {"movement.air_turn_speed", 90},
      {"abilities.jump.type", "jump"},
      {"abilities.jump.speed", 6},
      {"abilities.sprint.type", "speed_change"},
      {"abilities.sprint.inputs", "sprint"},
      {"abilities.sprint.overlay", "sprint"},
      {"abilities.sprint.multiplier", 1.75},
      {"abilities.roll.type", "roll"},
      {"abilities.knockback.type", "knockback"},
      {"abilities.knockback.zones", "hit"},
      {"abilities.stamina.type", "stamina"},
      {"abilities.stamina.costs.sprint.per_second", 15},
      {"abilities.stamina.costs.roll.to_start", 25},
  });
  return with(bare_entries(), own);
}

}  // namespace surefoot::presets
