#include "presets/entries.hpp"

namespace surefoot::presets {

/// It sets no key that only a parkour kind has, so it still compiles if a game replaces one of those kinds.
Entries parkour_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"camera.distance", 3.6},
      {"movement.speed", 3.5},
      {"movement.acceleration", 24},
      {"movement.air_acceleration", 8},
      {"abilities.crouch.stand_when_clear", true},
      {"abilities.crawl.stand_when_clear", true},
      {"abilities.roll.type", "roll"},
      {"abilities.roll.blocked_by", "crawl"},
      {"abilities.vault.type", "vault"},
      {"abilities.wall_run.type", "wall_run"},
      {"abilities.sprint_slide.type", "sprint_slide"},
      {"abilities.swing.type", "swing"},
      {"abilities.zip_line.type", "zip_line"},
      {"abilities.glide.type", "glide"},
      {"abilities.push.type", "push"},
      {"abilities.drop_through.type", "drop_through"},
  });
  return with(traversal_adventure_entries(), own);
}

}  // namespace surefoot::presets
