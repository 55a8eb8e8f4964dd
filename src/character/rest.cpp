// A character at rest would make the same move on every tick. While the world's fingerprint shows that
// nothing nearby has changed, the last move's result is reused. Once a whole tick with no input has changed
// nothing, the character sleeps: further such ticks only advance its clocks. Neither shortcut changes any
// result, so neither is part of the state.
#include <algorithm>
#include <array>
#include <cstring>

#include "character/compiled.hpp"
#include "character/input_checks.hpp"
#include "character/kinematics.hpp"
#include "character/modifiers.hpp"
#include "character/riding/riding.hpp"
#include "character/tick.hpp"
#include "math/bounds.hpp"

namespace surefoot {
namespace {

/// Unlike ==, this distinguishes 0 from -0, as the state's hash does.
template <class T>
bool same_bits(const T& a, const T& b) {
  static_assert(sizeof(T) % sizeof(std::uint64_t) == 0);
  std::uint64_t differences = 0;
  for (std::size_t at = 0; at < sizeof(T); at += sizeof differences) {
    std::array<std::uint64_t, 2> words;
    std::memcpy(words.data(), reinterpret_cast<const char*>(&a) + at, sizeof differences);
    std::memcpy(&words[1], reinterpret_cast<const char*>(&b) + at, sizeof differences);
    differences |= words[0] ^ words[1];
  }
  return differences == 0;
}

bool keeps_view(const Input& input, const CharacterState& state) {
  return (!input.yaw ||
          (detail::usable(*input.yaw) && same_bits(wrap_degrees(*input.yaw + input.turn), state.view_yaw))) &&
         (!input.pitch || same_bits(*input.pitch, state.pitch));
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

bool Tick::repeats_last_move() const {
  const MoveResult& last = body_.report.motor;
  return same_bits(state_.velocity, last.velocity) && same_bits(state_.momentum, last.momentum) &&
         undisturbed();
}

void Tick::record_rest() {
  const MoveResult& result = body_.report.motor;
  detail::Rest& rest = body_.report.rest;
  const bool stays_put =
      context_.grounded() && state_.foothold.slip == Vec3f{} && !result.stuck &&
      same_bits(result.position, state_.position) && same_bits(result.velocity, state_.velocity) &&
      same_bits(result.momentum, state_.momentum) && same_bits<Foothold>(result.ground, state_.foothold);
  // The move's rounding depends on where the tick began, so the next tick must begin at the same place.
  const bool began_here = stays_put && same_bits(state_.position, body_.report.previous_position) &&
                          same_bits(state_.frame, body_.report.previous_frame);
  // A conveyor that presses the character against a wall causes no motion, but must still be read on each
  // tick.
  if (!began_here || !movers_act_ || state_.ground_velocity != Vec3f{}) [[likely]] {
    return;
  }
  const Motor motor = context_.motor();
  const double reach = std::max(motor.hull.height, core().motor.hull.height) + motor.hull.radius +
                       motor.settings.step_height + motor.settings.snap_distance +
                       motor.ground.probe_distance + 3 * motor.hull.length;
  const Bounds surroundings = detail::grown({state_.position, state_.position}, reach);
  rest = {0, world_.fingerprint(surroundings), surroundings, &core(), motor.hull};
}

bool Tick::can_sleep(const Buttons& buttons) {
  return buttons.live() == 0 && detail::is_idle(context_.input()) && body_.debug == nullptr &&
         state_.layered_move_count == 0 && !detail::has_timed_modifier(state_) &&
         context_.movement().can_sleep(context_) && Scheduler{context_}.can_sleep() &&
         context_.hull() == detail::hull_for(body_, state_.active);
}

void Tick::act_and_try_to_sleep(const Buttons& buttons) {
  const CharacterState before = state_;
  act(buttons);
  detail::Report& report = body_.report;
  if (resting_ && report.rest.fingerprint != 0 && report.events.empty() && report.refused == 0 &&
      !report.ability_changed && same_bits(before, state_)) {
    report.rest.sleep_dt = context_.dt();
  }
}

bool Tick::sleep_through(detail::Body& body, const GeometrySource& world, const Input& input, double dt) {
  const detail::Rest& rest = body.report.rest;
  if (dt == 0 || dt != rest.sleep_dt || !detail::is_idle(input) || !keeps_view(input, body.state) ||
      world.fingerprint(rest.surroundings) != rest.fingerprint) {
    return false;
  }
  advance_clock(body, dt);
  body.state.air_age = 0;
  return true;
}

}  // namespace surefoot
