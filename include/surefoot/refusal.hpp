#pragma once

#include <cstdint>
#include <string>

#include "surefoot/collider.hpp"

namespace surefoot {

/// Why an ability did not start or stop. src/character/refusal.cpp has each one's sentence.
enum class Reason : std::uint8_t {
  none,
  unknown_name,
  disabled,
  already_active,
  not_active,
  cooldown,
  not_grounded,
  not_airborne,
  no_move_input,
  not_in_zone,
  blocked_by,
  no_clearance,
  no_sudden_input,
  too_slow,
  too_fast,
  not_crouched,
  not_rising,
  not_falling,
  no_wall_near,
  used_up,
  // A ledge's, in the order of its checks.
  wrong_last_state,
  over_vertical_speed,
  no_ledge,
  top_ray_blocked,
  roof_above,
  top_too_steep,
  no_wall,
  not_facing_wall,
  wrong_layer,
  wrong_tag,
  depth_blocked,
  too_shallow,
  too_narrow,
  no_landing,
  moving_away,
  just_let_go,
  // Other traversal.
  not_deep_enough,
  leaving_water,
  no_slope,
  /// For a game's own abilities: `detail` says what is wrong.
  custom,
};

/// True when something was refused. `{}` is consent.
struct Refusal {
  Reason reason = Reason::none;
  /// What is in the way, if anything.
  ColliderId collider = no_collider;
  /// For `blocked_by`, the name of the ability or overlay. It must live as long as the Blueprint.
  const char* detail = nullptr;

  explicit operator bool() const { return reason != Reason::none; }
};

/// The enumerator's own name.
const char* to_string(Reason reason);
/// A sentence: "there is no room for the hull (collider 7)".
std::string explain(const Refusal& refusal);

}  // namespace surefoot
