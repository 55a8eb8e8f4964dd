#pragma once

#include <cmath>
#include <utility>

#include "collision/batch.hpp"
#include "math/bounds.hpp"
#include "surefoot/body.hpp"
#include "surefoot/limits.hpp"

// Small changes of state that both a tick and the host's calls make.
namespace surefoot::detail {

/// The largest number that a host may pass in. No real position, speed or angle comes near it, and the
/// product of two such numbers is still finite in a float.
inline constexpr double largest_input = 1e12;

inline bool usable(double number) { return std::abs(number) <= largest_input; }
inline bool usable(Vec3 v) { return usable(v.x) && usable(v.y) && usable(v.z); }

SUREFOOT_INLINE Vec3 up_of(const CharacterState& state) { return rotate(state.frame, {0, 1, 0}); }
inline Quat frame_for(Vec3 up) { return up == Vec3{0, 1, 0} ? Quat{} : rotation_between({0, 1, 0}, up); }
inline Vec3 with_part(Vec3 v, Vec3 axis, double amount) { return without(v, axis) + axis * amount; }

/// Converts seconds to milliseconds. It rounds up, so that a limit of a whole number of ticks includes the
/// last tick.
inline int milliseconds(double seconds) { return static_cast<int>(seconds * 1000 + 0.999); }

/// Ticks that should sum to a duration may fall short of it by rounding (s).
inline constexpr double duration_rounding = 1e-7;

/// Removes entries from the first `count` of a list, and keeps the order of the rest. Unused entries are
/// reset, so that equal states have equal bytes. Returns whether any entry was removed.
template <class T, std::size_t Capacity, class Test>
bool erase_entries(std::array<T, Capacity>& list, std::uint8_t& count, Test should_erase) {
  std::uint8_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const T entry = std::exchange(list[i], T{});
    if (!should_erase(entry)) {
      list[kept++] = entry;
    }
  }
  return std::exchange(count, kept) != kept;
}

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

inline Vec3 outside_velocity(const CharacterState& state) {
  return state.has(CharacterState::thrown) ? without(state.momentum, up_of(state)) : Vec3{};
}

inline void forget_throw(CharacterState& state) {
  state.mark(CharacterState::thrown, false);
  state.mark(CharacterState::thrown_up, false);
}

/// Sets the whole velocity, as the character's own.
inline void set_velocity(CharacterState& state, Vec3 velocity, double leave_speed) {
  state.velocity = state.momentum = velocity;
  forget_throw(state);
  take_off_if_thrown(state, leave_speed);
}

/// Sets the whole velocity, as external velocity.
void throw_at(Body& body, Vec3 velocity);
/// Adds external velocity.
void throw_by(Body& body, Vec3 change);
/// Clears the flags of a throw when its velocity is used up, or can no longer be told from the character's
/// own.
void update_throw(CharacterState& state, bool is_steering);

/// Changes the reference frame, and keeps the velocity in the world.
inline void change_frame(CharacterState& state, Vec3 frame_velocity) {
  const Vec3 before = state.ground_velocity;
  state.ground_velocity = narrow(frame_velocity);
  const Vec3 change = before - state.ground_velocity;
  state.velocity += change;
  state.momentum += change;
}

/// Makes a velocity the reference frame of a character that nothing carries.
inline void drift_with(CharacterState& state, Vec3 frame_velocity) {
  state.ground_velocity = narrow(frame_velocity);
  state.mark(CharacterState::drifting, state.ground_velocity != Vec3f{});
}

inline Vec3 centre_of(const CharacterState& state) {
  return state.position + up_of(state) * (state.hull_height / 2);
}

/// A point of the hull that is known to be on the character's side of every surface. The centre of a stuck
/// hull may be beyond a roof, so a point near the feet stands in for it.
inline Vec3 free_centre_of(const CharacterState& state) {
  return state.has(CharacterState::stuck) ? state.position + up_of(state) * limits::min_hull_height
                                          : centre_of(state);
}

SUREFOOT_INLINE bool is_long(const CharacterState& state) {
  return has_long_bodies && unlikely(state.hull_length > 0);
}

/// Makes a probe point a long body as the character's own body points.
SUREFOOT_INLINE void face(Probe& probe, const CharacterState& state) {
  if (is_long(state)) {
    probe.set_attitude(state.attitude());
  }
}

inline bool fits_inside(const Hull& inner, const Hull& outer) {
  // A long body that is shorter or thinner has its legs and its underside where the larger one has none.
  const bool is_alike = !has_long_bodies ||
                        (inner.length == outer.length && (inner.length == 0 || inner.radius == outer.radius));
  return is_alike && inner.shape == outer.shape && inner.radius <= outer.radius &&
         inner.height <= outer.height;
}

inline void set_hull(CharacterState& state, const Hull& hull) {
  state.hull_shape = hull.shape;
  state.hull_radius = hull.radius;
  state.hull_height = hull.height;
  if (has_long_bodies) {
    state.hull_length = static_cast<float>(hull.length);
    state.body_pitch = hull.length > 0 ? state.body_pitch : 0;
  }
}

/// Moves the feet, and clears everything that was known about the ground.
inline void place(CharacterState& state, Vec3 feet) {
  state.position = feet;
  state.foothold = {};
  state.ground_velocity = state.has(CharacterState::drifting) ? state.ground_velocity : Vec3f{};
  state.step_offset = 0;
  state.air_age = long_ago;
  state.mark(CharacterState::sensed, false);
  state.mark(CharacterState::stuck, false);
  state.mark(CharacterState::turn_wait, false);
}

}  // namespace surefoot::detail
