#pragma once

#include <cmath>
#include <optional>

#include "boundary.hpp"
#include "surefoot/c/interop.hpp"

// Conversions between the C structs and the C++ types.
namespace surefoot::c {

/// Whether a number is finite, and no larger than a character accepts.
inline bool usable(double number) { return std::abs(number) <= 1e12; }
inline bool usable(const sf_vec3& v) { return usable(v.x) && usable(v.y) && usable(v.z); }
inline bool usable(const sf_quat& q) { return usable(q.x) && usable(q.y) && usable(q.z) && usable(q.w); }
inline bool usable(const sf_pose& pose) { return usable(pose.position) && usable(pose.rotation); }
bool usable(const sf_hull& hull);
inline bool is_action(std::int32_t action) { return action >= SF_ACTION_START && action <= SF_ACTION_REMOVE; }
inline bool is_stat(std::int32_t stat) { return stat >= SF_STAT_SPEED && stat <= SF_STAT_JUMP_SPEED; }
inline bool is_blend(std::int32_t blend) { return blend == SF_BLEND_REPLACE || blend == SF_BLEND_ADD; }

inline Name name_of(const char* text) { return text != nullptr ? Name{text} : Name{}; }
NameSet names_from_c(const sf_name* names);

inline Vec3 from_c(const sf_vec3& v) { return {v.x, v.y, v.z}; }
inline sf_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
Quat from_c(const sf_quat& q);
inline sf_quat to_c(const Quat& q) { return {q.x, q.y, q.z, q.w}; }
inline Pose from_c(const sf_pose& pose) { return {from_c(pose.position), from_c(pose.rotation)}; }
inline Hull from_c(const sf_hull& hull) {
  return {static_cast<HullShape>(hull.shape), hull.radius, hull.height};
}
inline sf_hull to_c(const Hull& hull) {
  return {static_cast<std::int32_t>(hull.shape), 0, hull.radius, hull.height};
}

Collider from_c(const sf_collider& collider);
sf_collider to_c(const Collider& collider);
/// `details` may be null. It fails for a number that is not one of its enum's.
sf_status from_c(std::int32_t action, Name target, const sf_request_details* details, Request& request);
sf_request_details details_to_c(const Request& request);
sf_input to_c(const Input& input);
Animator from_c(const sf_animator& animator);
sf_animator to_c(const Animator& animator);

sf_hit to_c(const std::optional<Hit>& hit);
sf_hit to_c(const std::optional<Overlap>& overlap);
sf_ground to_c(const Ground& ground);
sf_move to_c(const MoveResult& move);
sf_event to_c(const Event& event);
sf_refusal to_c(const Refusal& refusal);
sf_debug_shape to_c(const DebugShape& shape);

/// `custom` has a fixed number in C. Every other enumerator has the same number as in C++.
template <class Enum>
std::int32_t number_of(Enum value) {
  return value == Enum::custom ? SF_EVENT_CUSTOM : static_cast<std::int32_t>(value);
}

template <class Enum>
std::optional<Enum> enumerator(std::int32_t number, Enum last) {
  if (number >= 0 && number <= static_cast<std::int32_t>(last) &&
      number != static_cast<std::int32_t>(Enum::custom)) {
    return static_cast<Enum>(number);
  }
  return number == SF_EVENT_CUSTOM ? std::optional{Enum::custom} : std::nullopt;
}

}  // namespace surefoot::c
