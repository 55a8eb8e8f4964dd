// A character at rest asks the motor the same question on every tick. While the world vouches that nothing
// near it has changed, the last answer is used again. That is exact, so it is no part of the state.
#include <array>
#include <cstring>

#include "character/tick.hpp"
#include "math/bounds.hpp"

namespace surefoot {
namespace {

/// Unlike ==, it tells 0 from -0, as the state's hash does.
template <class T>
bool same_bits(const T& a, const T& b) {
  std::array<std::uint64_t, sizeof(T) / 8> first;
  std::array<std::uint64_t, sizeof(T) / 8> second;
  static_assert(sizeof first == sizeof(T));
  std::memcpy(first.data(), &a, sizeof a);
  std::memcpy(second.data(), &b, sizeof b);
  std::uint64_t differences = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    differences |= first[i] ^ second[i];
  }
  return differences == 0;
}

}  // namespace

bool Tick::undisturbed() const {
  const detail::Rest& rest = body_.report.rest;
  return rest.fingerprint != 0 && rest.core == &core() && rest.hull == context_.hull() &&
         same_bits(state_.position, body_.report.motor.position) &&
         same_bits<Foothold>(state_.foothold, body_.report.motor.ground) &&
         same_bits(state_.frame, body_.report.previous_frame);
}

bool Tick::world_is_unchanged() const {
  const detail::Rest& rest = body_.report.rest;
  return rest.fingerprint != 0 && world_.fingerprint(rest.surroundings) == rest.fingerprint;
}

bool Tick::repeats_last_move(Vec3 travel) const {
  const MoveResult& last = body_.report.motor;
  return resting_ && travel == Vec3{} && same_bits(state_.velocity, last.velocity) &&
         same_bits(state_.momentum, last.momentum) && undisturbed();
}

void Tick::note_rest(Vec3 travel) {
  const MoveResult& result = body_.report.motor;
  detail::Rest& rest = body_.report.rest;
  rest.fingerprint = 0;
  const bool stays_put =
      travel == Vec3{} && context_.grounded() && state_.foothold.slip == Vec3f{} && !result.stuck &&
      same_bits(result.position, state_.position) && same_bits(result.velocity, state_.velocity) &&
      same_bits(result.momentum, state_.momentum) && same_bits<Foothold>(result.ground, state_.foothold);
  // A belt that holds it against a wall moves nothing, and still has to be read on each tick.
  if (!stays_put || !rode_ || state_.ground_velocity != Vec3f{}) [[likely]] {
    return;
  }
  const Motor motor = context_.motor();
  const double reach = motor.hull.height + motor.hull.radius + motor.settings.step_height +
                       motor.settings.snap_distance + motor.ground.probe_distance;
  const Bounds surroundings = detail::grown({state_.position, state_.position}, reach);
  rest = {world_.fingerprint(surroundings), surroundings, &core(), motor.hull};
}

}  // namespace surefoot
