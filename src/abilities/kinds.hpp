#pragma once

#include <vector>

#include "surefoot/ability.hpp"

namespace surefoot {

// The families of abilities that others veto or stop.
inline constexpr Name stance_family{"stance"};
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
AbilityKind speed_change_kind();
AbilityKind height_change_kind();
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
      speed_change_kind(),
      height_change_kind(),
      quick_start_kind(),
      quick_stop_kind(),
      quick_turn_kind(),
  };
  // clang-format on
}

}  // namespace surefoot
