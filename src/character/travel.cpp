// The part of a tick that moves the character: steering, gravity, the motor, and landing.
#include <algorithm>
#include <new>

#include "character/compiled.hpp"
#include "character/kinematics.hpp"
#include "character/long_body/body.hpp"
#include "character/prefetch.hpp"
#include "character/steep_face.hpp"
#include "character/tick.hpp"
#include "collision/near_set.hpp"
#include "motor/long_body/move.hpp"
#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

/// A floating character uses this short ground probe, so that it does not snap to ground that it is not
/// touching (m).
constexpr double floating_probe_distance = 0.001;
/// A floating character leaves the ground at any upward speed above rounding error (m/s).
constexpr double floating_leave_speed = 1e-4;
/// A step offset under this is too small to see, and is dropped so that a state at rest stops changing (m).
constexpr double min_step_offset = 1e-5;

/// Computes the landing speed from the energy, so that it does not depend on when in the tick the ground was
/// hit.
double impact_speed(double start_speed, double drop, const Motion& motion) {
  const double speed = std::sqrt(std::max(0.0, start_speed * start_speed + 2 * motion.gravity * drop));
  return motion.max_fall_speed > 0 ? std::min(speed, motion.max_fall_speed) : speed;
}

/// Readies the last tick's result for another move. It leaves the room for contacts as it is, because that is
/// more than half of the result, and most ticks need not load it.
SUREFOOT_INLINE void start_again(const MoveRequest& request, MoveResult& result) {
  // This names every member, so a new one cannot be forgotten.
  auto& [position, velocity, momentum, ground, stepped, refused, limited, recovered, stuck, hit_wall,
         hit_ceiling, contact_count, contact_list, body_pitch] = result;
  position = request.position;
  velocity = request.velocity;
  momentum = request.momentum;
  ground = {};
  stepped = body_pitch = 0;
  refused = limited = recovered = stuck = hit_wall = hit_ceiling = false;
  contact_count = 0;
}

}  // namespace

/// Applies gravity to the velocity, and returns what it adds to the travel. It is exact for constant
/// acceleration up to the fall limit, so no height depends on the tick rate.
SUREFOOT_INLINE Vec3 Tick::fall(const Motion& motion) {
  const double dt = context_.dt();
  const Vec3 up = detail::up_of(state_);
  const double start = dot(state_.velocity, up);
  double gained = -motion.gravity * dt;
  double travel = gained * dt / 2;
  if (motion.gravity > 0 && motion.max_fall_speed > 0 && start + gained < -motion.max_fall_speed) {
    gained = -motion.max_fall_speed - start;
    travel = gained * (dt - std::max(0.0, -gained / motion.gravity) / 2);
  }
  context_.drive(state_.velocity + up * gained, state_.momentum + up * gained);
  return up * travel;
}

SUREFOOT_INLINE void Tick::run_motor(Vec3 travel, bool floats) {
  if (detail::has_fast_paths && next_ != nullptr) {
    next_->rest_of_tick();
  }
  Motor motor = context_.motor();
  if (floats) [[unlikely]] {
    // Otherwise the ground snap would undo a slow rise on every tick.
    motor.ground.leave_speed = floating_leave_speed;
    motor.ground.probe_distance = floating_probe_distance;
  }
  const MoveRequest request{state_.position,
                            travel,
                            state_.foothold,
                            state_.velocity,
                            state_.momentum,
                            context_.dt(),
                            state_.has(CharacterState::stuck),
                            state_.has(CharacterState::crushed),
                            state_.ground_velocity,
                            floats};
  MoveResult& result = body_.report.motor;
  if (detail::has_fast_paths && !detail::is_long(motor.hull)) [[likely]] {
    start_again(request, result);
    detail::move_rigid(motor, probe_, request, result);
  } else {
    // The result is constructed in place, because an assignment would copy 500 bytes.
    new (&result) MoveResult{motor.move(probe_, request)};
  }
  if (detail::has_prefetch) {
    body_.report.trail = probe_.set().trail();
  }
  body_.report.rest.fingerprint = 0;
  if (travel == Vec3{}) [[unlikely]] {
    record_rest();
  }
}

/// Lets the movement model set the velocity against a face that is too steep to walk on, and returns the
/// travel.
Vec3 Tick::steer_on_steep_face(const Motion& motion) {
  const Vec3 velocity = state_.velocity;
  const Vec3 momentum = state_.momentum;
  const Vec3 travel = context_.movement().steer(context_, motion);
  const Vec3 gained = state_.velocity - velocity;
  const double refused = 1 - detail::allowed_share(velocity, gained, state_.foothold.normal, context_.up(),
                                                   motion.gravity * context_.dt());
  context_.drive(state_.velocity - gained * refused,
                 state_.momentum - (state_.momentum - momentum) * refused);
  return travel - gained * (refused * context_.dt());
}

void Tick::move(const Motion& motion) {
  const double dt = context_.dt();
  const Vec3 up = detail::up_of(state_);
  const bool floats = motion.airborne || motion.gravity < 0;
  state_.foothold.grounded = state_.foothold.grounded && !floats;
  if (motion.turn) {
    context_.movement().turn(context_, motion);
  }
  Vec3 travel = motion.displacement + (motion.steer ? steer(motion) : state_.velocity * dt);
  resting_ = resting_ && travel == Vec3{} && repeats_last_move();
  if (resting_) {
    report_ground(0);
    return;
  }
  const bool on_ground = context_.grounded();
  const double start_speed = dot(state_.velocity, up);
  if (!on_ground) {
    travel += fall(motion);
  }

  run_motor(travel, floats);
  MoveResult& result = body_.report.motor;
  if (result.refused) [[unlikely]] {
    // An ability made a velocity that is not finite. Dropping it lets the character go on.
    context_.drive({}, {});
    context_.raise({EventType::input_refused});
    return;
  }
  const Vec3 velocity = state_.velocity;
  const Vec3 momentum = state_.momentum;
  const double drop = -dot(result.position - state_.position, up);
  travelled_ += result.position - state_.position;
  state_.position = result.position;
  if (detail::is_long(state_)) {
    detail::set_attitude(body_, probe_, {state_.yaw, result.body_pitch});
  }
  context_.drive(result.velocity, result.momentum);
  store_ground(result.ground);
  if (motion.airborne) [[unlikely]] {
    state_.foothold.grounded = result.ground.grounded = false;
  }
  if (!context_.grounded() && (on_ground || result.hit_ceiling)) [[unlikely]] {
    // Upward speed from walking up a ramp persists in the air. A ceiling ends a rise, whatever its slope.
    const double rise = dot(state_.velocity, up);
    const double kept = result.hit_ceiling && !motion.airborne ? std::min(rise, 0.0) : rise;
    context_.drive(detail::with_part(state_.velocity, up, kept),
                   detail::with_part(state_.momentum, up, kept));
  }
  if (result.hit_wall && on_ground) [[unlikely]] {
    keep_pace_with_bodies(result, velocity, momentum);
  }
  if (!on_ground && (context_.grounded() || result.contact_count > 0) &&
      (!detail::is_zero(state_.ground_velocity) || world_.may_have_movers())) [[unlikely]] {
    follow_contacts(result, momentum);
  }
  if (!detail::is_zero(state_.ground_velocity)) [[unlikely]] {
    leave_frame();
  }
  report_ground(on_ground ? 0 : impact_speed(start_speed, drop, motion));
  if (state_.mark(CharacterState::stuck, result.stuck)) [[unlikely]] {
    context_.raise({EventType::stuck});
  }
}

void Tick::place(const Motion& motion) {
  Vec3 feet = motion.position && detail::usable(*motion.position) ? *motion.position : state_.position;
  if (detail::is_long(state_)) {
    feet = detail::free_place_toward(context_, feet);
  }
  if ((state_.active & body_.resolved.with_handhold) != 0) {
    travelled_ += feet - state_.position;
  } else {
    // An ability without a handhold may have teleported the character, so its path does not count as travel.
    detail::drift_with(state_, {});
  }
  state_.position = feet;
  // The ability may have changed the stance on its way there.
  find_room();
  body_.report.rest = {};
  resting_ = false;
  MoveResult& result = body_.report.motor;
  result = {.position = state_.position,
            .velocity = state_.velocity,
            .momentum = state_.momentum,
            .body_pitch = state_.body_pitch};
  if (!motion.airborne) {
    result.ground = context_.motor().sense(probe_, state_.position);
  }
  store_ground(result.ground);
  report_ground(0);
}

void Tick::store_ground(const Ground& ground) {
  state_.foothold = static_cast<const Foothold&>(ground);
  state_.ground_friction = static_cast<float>(ground.friction);
}

void Tick::report_ground(double impact_speed) {
  const bool was_grounded = state_.has(CharacterState::was_grounded);
  if (state_.mark(CharacterState::was_grounded, context_.grounded())) [[unlikely]] {
    state_.mark(CharacterState::just_landed, true);
    context_.raise({.type = EventType::landed, .value = impact_speed, .collider = state_.foothold.collider});
  } else if (was_grounded && !context_.grounded()) {
    context_.raise({EventType::left_ground});
  }

  state_.mark(CharacterState::at_wall, body_.report.motor.hit_wall);
  const double stepped = body_.report.motor.stepped;
  if (stepped != 0 || state_.step_offset != 0) [[unlikely]] {
    const double limit =
        core().step_smoothing > 0 ? std::max(core().motor.settings.step_height, std::abs(stepped)) : 0;
    const double offset = std::clamp(state_.step_offset - stepped, -limit, limit) *
                          decay(core().step_smoothing * context_.dt());
    state_.step_offset = std::abs(offset) > min_step_offset ? static_cast<float>(offset) : 0;
  }
}

}  // namespace surefoot
