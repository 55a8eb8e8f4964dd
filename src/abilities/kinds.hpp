#pragma once

#include "surefoot/ability.hpp"

namespace surefoot {

/// Whether an ability is a stance that needs the ground. Abilities that run in the air veto such stances.
inline bool is_ground_stance(const Ability& ability) {
  return ability.traits.family == stance_family && ability.traits.needs_ground;
}

// Each is defined in its ability's file, and listed in presets/registry.cpp.
AbilityKind idle_kind();
AbilityKind locomotion_kind();
AbilityKind jump_kind();
AbilityKind fall_kind();
AbilityKind death_kind();
AbilityKind ledge_grab_kind();
AbilityKind hang_kind();
AbilityKind climb_kind();
AbilityKind swim_kind();
AbilityKind underwater_kind();
AbilityKind fly_kind();
AbilityKind slide_kind();
AbilityKind clip_kind();
AbilityKind speed_change_kind();
AbilityKind height_change_kind();
AbilityKind hop_kind();
AbilityKind landing_slowdown_kind();
AbilityKind chain_jump_kind();
AbilityKind backflip_kind();
AbilityKind side_flip_kind();
AbilityKind long_jump_kind();
AbilityKind ground_pound_kind();
AbilityKind shaped_jump_kind();
AbilityKind fast_fall_kind();
AbilityKind corner_nudge_kind();
AbilityKind dash_kind();
AbilityKind wall_slide_kind();
AbilityKind wall_jump_kind();
AbilityKind stamina_kind();
AbilityKind roll_kind();
AbilityKind knockback_kind();
AbilityKind quick_start_kind();
AbilityKind quick_stop_kind();
AbilityKind quick_turn_kind();

}  // namespace surefoot
