// The built-in kinds of ability and movement model. They are listed here so that the character layer knows
// none of them by name.
#include <algorithm>
#include <array>

#include "abilities/kinds.hpp"
#include "abilities/parkour/kinds.hpp"
#include "character/riding/kinds.hpp"
#include "movement/kinds.hpp"

namespace surefoot {
namespace {

constexpr std::array built_in_abilities{
    idle_kind,
    locomotion_kind,
    jump_kind,
    fall_kind,
    death_kind,
    ledge_grab_kind,
    hang_kind,
    climb_kind,
    swim_kind,
    underwater_kind,
    fly_kind,
    slide_kind,
    clip_kind,
    speed_change_kind,
    height_change_kind,
    hop_kind,
    landing_slowdown_kind,
    chain_jump_kind,
    backflip_kind,
    side_flip_kind,
    long_jump_kind,
    ground_pound_kind,
    shaped_jump_kind,
    fast_fall_kind,
    corner_nudge_kind,
    dash_kind,
    wall_slide_kind,
    wall_jump_kind,
    stamina_kind,
    roll_kind,
    knockback_kind,
    quick_start_kind,
    quick_stop_kind,
    quick_turn_kind,
#ifndef SUREFOOT_WEB_CORE
    vault_kind,
    wall_run_kind,
    sprint_slide_kind,
    swing_kind,
    zip_line_kind,
    glide_kind,
    push_kind,
    constraint_kind,
    drop_through_kind,
    ride_kind,
    saddle_kind,
#endif
};
constexpr std::array built_in_movement{
    direct_kind,
    quake_kind,
    momentum_kind,
#ifndef SUREFOOT_WEB_CORE
    gait_kind,
#endif
};

/// Appends each built-in kind that none of the game's own kinds replaces.
template <class AnyKind, std::size_t Count>
std::vector<AnyKind> with_built_in(std::vector<AnyKind> kinds,
                                   const std::array<AnyKind (*)(), Count>& built_in) {
  const std::size_t own = kinds.size();
  kinds.reserve(own + Count);
  for (const auto describe : built_in) {
    AnyKind kind = describe();
    if (std::none_of(kinds.data(), kinds.data() + own,
                     [&kind](const AnyKind& other) { return other.name == kind.name; })) {
      kinds.push_back(std::move(kind));
    }
  }
  return kinds;
}

}  // namespace

std::vector<AbilityKind> Settings::ability_kinds() const {
  return with_built_in(ability_kinds_, built_in_abilities);
}

std::vector<MovementKind> Settings::movement_kinds() const {
  return with_built_in(movement_kinds_, built_in_movement);
}

}  // namespace surefoot
