#pragma once

#include "motor/move_state.hpp"

// The snap-down stage, which keeps a grounded hull on the ground over crests and down stairs.
namespace surefoot::detail {

/// Finds the support for a hull that has moved by `travel` in plan from `state.support`, and has been lifted
/// by `lift` on the way.
SUREFOOT_INLINE Support find_snap_target(const MotorBody& body, const MoveState& state, Float3 travel,
                                         float lift) {
  const Float3* rests_on = length_squared(travel) > 0 ? nullptr : &state.support.point;
  Support support = find_support(body, state.feet, {lift + body.probe_distance(), 0, true, rests_on});
  if (unlikely(!support.found) && rests_on == nullptr) {
    // The snap is measured from floor to floor, so a round base that has sunk over an edge gains nothing.
    const float lowest = state.support.point.y() - static_cast<float>(body.settings().snap_distance) -
                         length(travel) * body.max_gradient() - tolerance::step_margin;
    const float reach =
        min(state.feet.y() - lowest + body.radius(), static_cast<float>(tolerance::local_range));
    support = reach > 0 ? find_support(body, state.feet, {reach, 0, true}) : Support{};
    if (!support.walkable || max(support.point.y(), state.feet.y() - support.drop) < lowest) {
      support = {};
    }
  }
  return support;
}

/// Puts the feet on a walkable support. Any change of height since `start` that the slope of neither floor
/// explains is reported as a step.
SUREFOOT_INLINE void snap_down(MoveState& state, const Support& support, Float3 start) {
  const Float3 floor_before = state.support.floor;
  state.stand_on(support);
  const Float3 moved = state.feet - start;
  if (moved.y() == 0 && floor_before.y() == 1) {
    return;
  }
  const float before = rise_along(floor_before, moved);
  const float after = rise_along(support.floor, moved);
  const float stepped = moved.y() - clamp(moved.y(), min(before, after), max(before, after));
  if (abs(stepped) > 4 * tolerance::touch) {
    state.result.stepped += stepped;
  }
}

}  // namespace surefoot::detail
