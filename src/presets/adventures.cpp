#include "presets/entries.hpp"

namespace surefoot::presets {

Entries traversal_adventure_entries() {
  const Entries own{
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
  };
  return with(bare_entries(), own);
}

Entries action_rpg_entries() {
  const Entries own{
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
  };
  return with(bare_entries(), own);
}

}  // namespace surefoot::presets
