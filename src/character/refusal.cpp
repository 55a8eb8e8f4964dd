#include "surefoot/refusal.hpp"

namespace surefoot {
namespace {

struct Wording {
  const char* name;
  const char* sentence;
};

/// The reasons of the abilities that the web core module leaves out.
Wording extra_wording(Reason reason) {
  switch (reason) {
#ifndef SUREFOOT_WEB_CORE
    case Reason::no_obstacle:
      return {"no_obstacle", "there is no obstacle within reach that is at least `min_height` high"};
    case Reason::too_high:
      return {"too_high", "the obstacle is higher than `max_height`"};
    case Reason::too_deep:
      return {"too_deep", "the obstacle is deeper than `max_depth`"};
    case Reason::out_of_reach:
      return {"out_of_reach", "what the character would hold is out of reach"};
    case Reason::obstructed:
      return {"obstructed", "a solid is between the character and the point"};
    case Reason::not_pushable:
      return {"not_pushable", "the solid is not dynamic, and does not have the ability's tag"};
    case Reason::not_one_way:
      return {"not_one_way", "the ground is not a one-way platform"};
    case Reason::no_mount:
      return {"no_mount", "the character is not beside anything that it can ride"};
    case Reason::mount_taken:
      return {"mount_taken", "the mount has a rider already"};
    case Reason::too_large:
      return {"too_large", "the rider is wider than the mount, or its hull is a box"};
#endif
    default:
      return {"custom", "the ability says:"};
  }
}

Wording traversal_wording(Reason reason) {
  switch (reason) {
    case Reason::wrong_last_state:
      return {"wrong_last_state", "it is not coming from the ability that the profile's `last_state` names"};
    case Reason::over_vertical_speed:
      return {"over_vertical_speed", "the character rises or falls faster than `max_vertical_speed` allows"};
    case Reason::no_ledge:
      return {"no_ledge", "there is no top within reach and inside the height window"};
    case Reason::top_ray_blocked:
      return {"top_ray_blocked", "something stands in the way at the height of the top ray"};
    case Reason::roof_above:
      return {"roof_above", "there is a roof between the head and the top ray"};
    case Reason::top_too_steep:
      return {"top_too_steep", "the top is not flatter than `min_terrain_angle`"};
    case Reason::no_wall:
      return {"no_wall", "there is no wall where one is needed"};
    case Reason::not_facing_wall:
      return {"not_facing_wall", "the wall is not faced squarely enough"};
    case Reason::wrong_layer:
      return {"wrong_layer", "the surface is on none of the ability's layers"};
    case Reason::wrong_tag:
      return {"wrong_tag", "the surface has none of the ability's tags"};
    case Reason::depth_blocked:
      return {"depth_blocked", "a wall stands within the ledge's minimum depth"};
    case Reason::too_shallow:
      return {"too_shallow", "the top ends before the ledge's minimum depth"};
    case Reason::too_narrow:
      return {"too_narrow", "the top ends before the ledge's minimum width"};
    case Reason::no_landing:
      return {"no_landing", "the top has no place to stand"};
    case Reason::moving_away:
      return {"moving_away", "the move input points away from the wall"};
    case Reason::just_let_go:
      return {"just_let_go", "the character let go a moment ago"};
    case Reason::not_deep_enough:
      return {"not_deep_enough", "the water is not deep enough here"};
    case Reason::leaving_water:
      return {"leaving_water", "the character is jumping out of the water"};
    case Reason::no_slope:
      return {"no_slope", "the character is not on a slope that it slides on"};
    default:
      return extra_wording(reason);
  }
}

Wording wording(Reason reason) {
  switch (reason) {
    case Reason::none:
      return {"none", "nothing was refused"};
    case Reason::unknown_name:
      return {"unknown_name", "the character has no ability, overlay or reaction of that name"};
    case Reason::disabled:
      return {"disabled", "the ability is disabled"};
    case Reason::already_active:
      return {"already_active", "the ability is running already"};
    case Reason::not_active:
      return {"not_active", "the ability is not running"};
    case Reason::cooldown:
      return {"cooldown", "its cooldown is not over"};
    case Reason::not_grounded:
      return {"not_grounded", "the character is not on the ground"};
    case Reason::not_airborne:
      return {"not_airborne", "the character is not in the air"};
    case Reason::no_move_input:
      return {"no_move_input", "there is no move input"};
    case Reason::not_in_zone:
      return {"not_in_zone", "the character is not in the zone that it needs"};
    case Reason::blocked_by:
      return {"blocked_by", "it is blocked by"};
    case Reason::no_clearance:
      return {"no_clearance", "there is no room for the hull"};
    case Reason::no_sudden_input:
      return {"no_sudden_input", "the move input made no sudden change of the kind that it needs"};
    case Reason::too_slow:
      return {"too_slow", "the character is moving too slowly"};
    case Reason::too_fast:
      return {"too_fast", "the character is moving too fast"};
    case Reason::not_crouched:
      return {"not_crouched", "the character is not crouched"};
    case Reason::not_rising:
      return {"not_rising", "the character is not rising"};
    case Reason::not_falling:
      return {"not_falling", "the character is not falling"};
    case Reason::no_wall_near:
      return {"no_wall_near", "there is no wall within reach"};
    case Reason::used_up:
      return {"used_up", "it has been used up since the character last had ground or a hold"};
    case Reason::bad_request:
      return {"bad_request", "the request is not valid:"};
    case Reason::limit_reached:
      return {"limit_reached", "the character has no room for more"};
    default:
      return traversal_wording(reason);
  }
}

}  // namespace

const char* to_string(Reason reason) { return wording(reason).name; }

std::string explain(const Refusal& refusal) {
  std::string sentence = wording(refusal.reason).sentence;
  if (refusal.detail != nullptr) {
    sentence += std::string{" "} + refusal.detail;
  }
  if (refusal.collider != no_collider) {
    sentence += " (collider " + std::to_string(refusal.collider) + ")";
  }
  return sentence;
}

}  // namespace surefoot
