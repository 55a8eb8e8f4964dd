// External velocity, such as that from a jump pad, a spring or an explosion. While `thrown` is set, the
// horizontal part of the state's momentum is the external velocity. The rest of the horizontal velocity is
// the character's own.
#include <algorithm>

#include "character/kinematics.hpp"
#include "surefoot/movement.hpp"

namespace surefoot::detail {
namespace {

/// A smaller speed is rounding (m/s).
constexpr double min_throw_speed = 1e-6;

bool is_speed(Vec3 velocity) { return length_squared(velocity) > min_throw_speed * min_throw_speed; }

}  // namespace

void throw_at(Body& body, Vec3 velocity) {
  CharacterState& state = body.state;
  const Vec3 up_axis = up_of(state);
  // If only the upward speed changes, as on a spring, the horizontal velocity remains the character's own.
  const bool keeps_horizontal = !is_speed(without(velocity - state.velocity, up_axis));
  const bool keeps_split = keeps_horizontal && body.resolved.movement->inertial;
  state.momentum = keeps_split ? with_part(state.momentum, up_axis, dot(velocity, up_axis)) : velocity;
  state.velocity = velocity;
  if (!keeps_split) {
    state.mark(CharacterState::thrown, is_speed(without(velocity, up_axis)));
  }
  state.mark(CharacterState::thrown_up, dot(velocity, up_axis) > min_throw_speed);
  take_off_if_thrown(state, body.resolved.core->motor.ground.leave_speed);
}

void throw_by(Body& body, Vec3 change) {
  CharacterState& state = body.state;
  const Vec3 up_axis = up_of(state);
  const Vec3 horizontal = without(change, up_axis);
  const Vec3 outside = outside_velocity(state) + horizontal;
  state.velocity += change;
  state.momentum += change;
  if (is_speed(horizontal)) {
    state.mark(CharacterState::thrown, true);
    if (body.resolved.movement->inertial) {
      // What a throw spends on stopping the character's own run is gone from both. Only a run has momentum:
      // a move that sets its own velocity, such as a roll, would go on as before, so it takes nothing.
      const Vec3 direction = normalized(outside);
      const double left = std::clamp(dot(state.momentum, direction), 0.0, length(outside));
      state.momentum = direction * left + up_axis * dot(state.momentum, up_axis);
    }
  }
  if (dot(change, up_axis) > min_throw_speed && dot(state.velocity, up_axis) > 0) {
    state.mark(CharacterState::thrown_up, true);
  }
  take_off_if_thrown(state, body.resolved.core->motor.ground.leave_speed);
}

void update_throw(CharacterState& state, bool is_steering) {
  const Vec3 up_axis = up_of(state);
  const Vec3 outside = outside_velocity(state);
  const bool is_merged = is_steering && !is_speed(without(state.velocity, up_axis) - outside);
  if (!is_speed(outside) || is_merged) {
    state.mark(CharacterState::thrown, false);
  }
  if (state.foothold.grounded || dot(state.velocity, up_axis) <= 0) {
    state.mark(CharacterState::thrown_up, false);
  }
}

}  // namespace surefoot::detail
