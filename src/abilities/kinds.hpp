#pragma once

#include <vector>

#include "surefoot/ability.hpp"

namespace surefoot {

// The families of abilities that others veto or stop.
inline constexpr Name stance_family{"stance"};
inline constexpr Name hit_family{"hit"};
inline constexpr Name speed_change_family{"speed_change"};
inline constexpr Name stored_input_family{"stored_input"};

/// For a veto by an ability that runs in the air.
inline bool is_ground_stance(const Ability& ability) {
  return ability.traits.family == stance_family && ability.traits.needs_ground;
}

// Each is defined in its ability's file.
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

inline std::vector<AbilityKind> built_in_abilities() {
  // clang-format off
  return {
      idle_kind(),
      locomotion_kind(),
      jump_kind(),
      fall_kind(),
      death_kind(),
      ledge_grab_kind(),
      hang_kind(),
      climb_kind(),
      swim_kind(),
      underwater_kind(),
      fly_kind(),
      slide_kind(),
      clip_kind(),
      speed_change_kind(),
      height_change_kind(),
      hop_kind(),
      landing_slowdown_kind(),
      chain_jump_kind(),
      backflip_kind(),
      side_flip_kind(),
      long_jump_kind(),
      ground_pound_kind(),
      shaped_jump_kind(),
      fast_fall_kind(),
      corner_nudge_kind(),
      dash_kind(),
      wall_slide_kind(),
      wall_jump_kind(),
      stamina_kind(),
      roll_kind(),
      knockback_kind(),
      quick_start_kind(),
      quick_stop_kind(),
      quick_turn_kind(),
  };
  // clang-format on
}

}  // namespace surefoot
