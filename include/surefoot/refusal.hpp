#pragma once

#include <cstdint>
#include <string>

#include "surefoot/collider.hpp"

namespace surefoot {

/// Why an ability did not start or stop. `explain` turns it into a sentence.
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
  // The reasons for refusing a ledge, in the order of the checks.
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
  // The reasons of other traversal abilities.
  not_deep_enough,
  leaving_water,
  no_slope,
  /// For a game's own abilities: `detail` says what is wrong.
  custom,
  // The reasons for refusing a modifier or a layered move.
  bad_request,
  limit_reached,
  // The reasons of the parkour moves.
  no_obstacle,
  too_high,
  too_deep,
  out_of_reach,
  obstructed,
  not_pushable,
  not_one_way,
  // The reasons for refusing a ride.
  no_mount,
  mount_taken,
  too_large,
};

/// The answer to a request. It converts to true if the request was refused, and `{}` means that it was
/// allowed. For a result that is true on success, use `Character::try_start` and the calls beside it.
struct Refusal {
  Reason reason = Reason::none;
  /// The collider that is in the way, if any.
  ColliderId collider = no_collider;
  /// For `blocked_by`, the name of the ability or overlay. It must live as long as the Blueprint.
  const char* detail = nullptr;

  [[nodiscard]] bool refused() const { return reason != Reason::none; }
  explicit operator bool() const { return refused(); }
};

/// The enumerator's name, such as "no_clearance".
const char* to_string(Reason reason);
/// The refusal as a sentence, such as "there is no room for the hull (collider 7)".
std::string explain(const Refusal& refusal);

}  // namespace surefoot
