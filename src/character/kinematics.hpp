#pragma once

#include <cmath>

#include "surefoot/body.hpp"

// Small changes of state that both a tick and the host's calls make.
namespace surefoot::detail {

/// No real position, speed or angle comes near it, and products of such numbers stay finite in a float.
inline constexpr double largest_input = 1e12;

inline bool usable(double number) { return std::abs(number) <= largest_input; }
inline bool usable(Vec3 v) { return usable(v.x) && usable(v.y) && usable(v.z); }

SUREFOOT_INLINE Vec3 up_of(const CharacterState& state) { return rotate(state.frame, {0, 1, 0}); }
inline Quat frame_for(Vec3 up) { return up == Vec3{0, 1, 0} ? Quat{} : rotation_between({0, 1, 0}, up); }
inline Vec3 with_part(Vec3 v, Vec3 axis, double amount) { return without(v, axis) + axis * amount; }

/// Rounded up, so that a limit of exactly some ticks includes the last of them.
inline int milliseconds(double seconds) { return static_cast<int>(seconds * 1000 + 0.999); }

inline void wake(Body& body) { body.report.rest.sleep_dt = 0; }

inline void take_off(CharacterState& state) {
  state.foothold.grounded = false;
  state.air_age = long_ago;
}

inline void take_off_if_thrown(CharacterState& state, double leave_speed) {
  if (dot(state.velocity, up_of(state)) > 0 && dot(state.velocity, state.foothold.normal) > leave_speed) {
    take_off(state);
  }
}

inline void set_velocity(CharacterState& state, Vec3 velocity, double leave_speed) {
  state.velocity = state.momentum = velocity;
  take_off_if_thrown(state, leave_speed);
}

inline void add_velocity(CharacterState& state, Vec3 change, double leave_speed) {
  state.velocity += change;
  state.momentum += change;
  take_off_if_thrown(state, leave_speed);
}

inline void set_hull(CharacterState& state, const Hull& hull) {
  state.hull_shape = hull.shape;
  state.hull_radius = hull.radius;
  state.hull_height = hull.height;
}

/// Puts the feet elsewhere, knowing nothing yet of the ground there.
inline void place(CharacterState& state, Vec3 feet) {
  state.position = feet;
  state.foothold = {};
  state.ground_velocity = {};
  state.step_offset = 0;
  state.air_age = long_ago;
  state.mark(CharacterState::sensed, false);
  state.mark(CharacterState::stuck, false);
}

}  // namespace surefoot::detail
