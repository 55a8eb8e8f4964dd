#include "surefoot/refusal.hpp"

namespace surefoot {
namespace {

struct Wording {
  const char* name;
  const char* sentence;
};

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
    case Reason::custom:
      break;
  }
  return {"custom", "the ability says:"};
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
