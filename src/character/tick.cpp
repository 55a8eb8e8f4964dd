#include "character/tick.hpp"

#include <algorithm>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

#include "character/compiled.hpp"
#include "character/gravity_zones.hpp"
#include "character/kinematics.hpp"
#include "character/layered_moves.hpp"
#include "character/long_body/body.hpp"
#include "character/modifiers.hpp"
#include "character/riding/riding.hpp"
#include "math/hints.hpp"

namespace surefoot {
namespace {

using detail::bit;
using detail::Each;

/// The time in whole milliseconds. The small bias stops rounding from making a sum of ticks fall just short.
std::int64_t clock_reading(double time) { return static_cast<std::int64_t>(time * 1000 + 0.01); }

Age older(Age age, Age elapsed) {
  const auto sum = static_cast<Age>(age + elapsed);
  return sum < age ? long_ago : sum;
}

/// Works in blocks that fill a vector register. Ages that are not in use are `long_ago`, and stay so.
template <std::size_t Capacity>
SUREFOOT_INLINE void advance_ages(std::array<Age, Capacity>& ages, std::size_t count, Age elapsed) {
  constexpr std::size_t block = 8;
  static_assert(Capacity % block == 0);
  for (Age* first = ages.data(); first < ages.data() + count; first += block) {
#if defined(__SSE2__) || defined(_M_X64)
    auto* lanes = reinterpret_cast<__m128i*>(first);
    _mm_storeu_si128(lanes,
                     _mm_adds_epu16(_mm_loadu_si128(lanes), _mm_set1_epi16(static_cast<short>(elapsed))));
#else
    for (std::size_t i = 0; i < block; ++i) {
      first[i] = older(first[i], elapsed);
    }
#endif
  }
}

}  // namespace

AbilityId animated_ability(const detail::Body& body) {
  for (const AbilityId id : Each{body.state.active}) {
    if (body.resolved.abilities[id]->keys.index != -1) {
      return id;
    }
  }
  return no_ability;
}

void forget_previous_pose(detail::Body& body) {
  body.report.previous_position = body.state.position;
  body.report.previous_frame = body.state.frame;
  body.report.previous_yaw = body.state.yaw;
  body.report.previous_step_offset = body.state.step_offset;
  // The pitch of any other hull is 0, and is in a cache line that its tick need not load.
  body.report.previous_body_pitch = detail::is_long(body.state) ? body.state.body_pitch : 0;
}

Tick::Tick(detail::Body& body, const GeometrySource& world, const Input& input, double dt)
    : body_{body},
      state_{body.state},
      world_{world},
      context_{body, probe_, input, dt},
      probe_{world,
             body.state.position,
             body.state.frame,
             {body.resolved.core->solid_layers, {body.ignored.data(), body.ignored_count}}} {
  detail::wake(body);
  detail::face(probe_, state_);
}

/// Brings the character up to date with the world. The world is at the end of the tick already, so nothing
/// can be measured against it before the ride.
SUREFOOT_INLINE void Tick::follow_world() {
  if (detail::has_long_bodies && body_.mounts != nullptr) [[unlikely]] {
    if (const std::optional<Vec3> carried = detail::Riding::follow_mount(context_)) {
      travelled_ = *carried;
      reset_probe(state_.position, state_.frame);
      return;
    }
  }
  const bool was_placed = !state_.has(CharacterState::sensed);
  if (was_placed) [[unlikely]] {
    turn_upright();
    if (detail::is_long(state_)) {
      detail::pitch_to_the_ground(body_, probe_);
    }
    find_first_frame();
  }
  const bool just_landed = state_.has(CharacterState::just_landed);
  state_.mark(CharacterState::just_landed, false);
  resting_ = world_is_unchanged() && undisturbed();
  movers_act_ = (state_.active & body_.resolved.kinematic) == 0;
  if ((!resting_ && world_.may_have_movers()) || !detail::is_zero(state_.ground_velocity) ||
      state_.has(CharacterState::crushed)) [[unlikely]] {
    ride(just_landed);
  }
  if (state_.has(CharacterState::turn_wait)) [[unlikely]] {
    detail::count_down_turn_wait(state_, context_.dt());
    resting_ = false;
  }
  constexpr Vec3 usual_up{0, 1, 0};
  if (!is_identity(state_.frame) || core().up != usual_up || !detail::is_zero(state_.chosen_up) ||
      (state_.triggers[0].collider != no_collider && context_.in_zone(detail::gravity_zone))) [[unlikely]] {
    turn_upright();
  }
  // A large turn of up has lost the ground.
  if (const bool turned = !state_.has(CharacterState::sensed); turned || was_placed) [[unlikely]] {
    if (turned) {
      read_ground(state_.position);
    }
    visit_triggers();
  }
  if ((state_.active & body_.resolved.with_handhold) != 0) [[unlikely]] {
    keep_hold_clear();
  }
}

void Tick::run() {
  if (state_.has(CharacterState::teleported)) [[unlikely]] {
    // An ability may move the character as it stops, and the teleport must win.
    const Vec3 destination = state_.position;
    Scheduler{context_}.force_stop(body_.resolved.holders | body_.resolved.kinematic);
    state_.position = destination;
    context_.grown_from_.reset();
    state_.mark(CharacterState::teleported, false);
  }
  const int elapsed = advance_clock(body_, context_.dt());
  follow_world();
  if ((state_.modifier_count | state_.layered_move_count) != 0) [[unlikely]] {
    detail::expire_modifiers(context_, state_);
    LayeredMoves{context_, state_}.follow_movers();
  }
  read_view();
  if (context_.grounded() || context_.held()) {
    state_.air_age = 0;
  }
  const Buttons buttons{context_, elapsed};
  if (resting_ && can_sleep(buttons)) [[unlikely]] {
    act_and_try_to_sleep(buttons);
  } else {
    act(buttons);
  }
}

SUREFOOT_INLINE void Tick::make_move(const Motion& motion) {
  if (motion.position) [[unlikely]] {
    place(motion);
  } else {
    find_room();
    move(motion);
  }
  if ((state_.flags & (CharacterState::thrown | CharacterState::thrown_up)) != 0) [[unlikely]] {
    detail::update_throw(state_, motion.wish != Vec3{} && (context_.grounded() || motion.airborne));
  }
}

void Tick::act(const Buttons& buttons) {
  if (state_.presentation.flags != 0) [[unlikely]] {
    clear_presentation(state_.presentation);
  }
  Scheduler scheduler{context_};
  SUREFOOT_UNROLL
  for (const Request& asked : context_.input().requests) {
    if (asked.target) [[unlikely]] {
      scheduler.request_and_record(asked);
    }
  }
  LayeredMoves layered{context_, state_};
  const std::optional<Vec3> wish = state_.layered_move_count != 0 ? layered.wish() : std::nullopt;
  if (wish) [[unlikely]] {
    context_.wish_ = *wish;
  }
  scheduler.run(buttons);
  fit_hull();

  Motion motion = build_motion();
  if (wish) [[unlikely]] {
    state_.presentation.move_right = dot(*wish, context_.from_local({1, 0, 0}, state_.view_yaw));
    state_.presentation.move_forward = dot(*wish, context_.from_local({0, 0, -1}, state_.view_yaw));
    state_.presentation.speed_scale = 1;
  }
  if (state_.layered_move_count != 0) [[unlikely]] {
    layered.apply(motion);
  }
  const Vec3 start = state_.position;
  make_move(motion);
  if (state_.layered_move_count != 0) [[unlikely]] {
    layered.finish(state_.position - start);
  }
  finish();
}

int Tick::advance_clock(detail::Body& body, double dt) {
  CharacterState& state = body.state;
  const std::int64_t before = clock_reading(state.time);
  state.time += dt;
  const auto elapsed = static_cast<Age>(std::min<std::int64_t>(clock_reading(state.time) - before, long_ago));
  advance_ages(state.ability_ages, body.resolved.ability_count, elapsed);
  advance_ages(state.button_ages, body.resolved.button_count, elapsed);
  state.air_age = older(state.air_age, elapsed);
  return elapsed;
}

void Tick::read_view() {
  const Input& input = context_.input();
  if (detail::likely(input.yaw.has_value()) || input.turn != 0) {
    state_.view_yaw = wrap_degrees(input.yaw.value_or(state_.view_yaw) + input.turn);
  }
  if (input.pitch) {
    state_.pitch = std::clamp(*input.pitch, -90.0, 90.0);
  }
  context_.read_wish();
}

Motion Tick::build_motion() {
  Motion motion{.wish = context_.wish(), .gravity = core().gravity, .max_fall_speed = core().max_fall_speed};
  if (state_.modifier_count != 0) [[unlikely]] {
    motion.speed_scale = context_.speed_factor();
    motion.gravity = context_.gravity();
    motion.max_fall_speed = context_.modified(Stat::max_fall_speed, motion.max_fall_speed);
  }
  const Input& input = context_.input();
  if (input.root_motion && context_.movement().keys.root_motion) [[unlikely]] {
    motion.wish = {};
    motion.displacement = context_.from_local(input.root_motion->translation, state_.yaw);
    if (input.root_motion->yaw != 0) {
      motion.turn = false;
      context_.set_yaw(state_.yaw + input.root_motion->yaw);
    }
  }
  for (AbilityMask left = state_.active; left != 0; left &= state_.active) {
    const AbilityId id = detail::lowest(left);
    left &= ~bit(id);
    body_.resolved.abilities[id]->update(context_, motion);
  }
  // Adding 0 turns -0 into 0, so that a tick gives the same state whether or not it is slept through.
  state_.presentation.move_right = input.move.right + 0;
  state_.presentation.move_forward = input.move.forward + 0;
  state_.presentation.speed_scale = detail::usable(motion.speed_scale) ? motion.speed_scale : 1;
  return motion;
}

void Tick::finish() {
  detail::Report& report = body_.report;
  for (const AbilityId id : Each{state_.active}) {
    if ((state_.active & bit(id)) != 0) {
      body_.resolved.abilities[id]->after_move(context_, report.motor);
    }
  }
  for (const AbilityId id : Each{body_.resolved.observers}) {
    body_.resolved.abilities[id]->observe(context_);
  }
  if (const DebugSink* debug = body_.debug) [[unlikely]] {
    const Ground& ground = report.motor.ground;
    const Vec3 from = ground.found ? ground.point : state_.position;
    const Vec3 line = ground.found ? ground.normal * state_.hull_radius
                                   : context_.up() * -core().motor.ground.probe_distance;
    (*debug)({"ground", DebugShape::Form::line, ground.grounded ? Colour::green : Colour::red, ground.found,
              from, from + line});
    draw_contacts(report.motor, *debug, state_.hull_radius);
  }
  visit_triggers();
  check_kill_height();
  if (context_.reactions_queued_ != 0 || context_.grown_from_) [[unlikely]] {
    react();
  }
  if (std::exchange(report.switched, false)) [[unlikely]] {
    const AbilityId animated = animated_ability(body_);
    report.ability_changed = std::exchange(state_.presentation.animated, animated) != animated;
  }
  store_presentation();
}

void Tick::react() {
  const double yaw = state_.yaw;
  Scheduler{context_}.react();
  if (detail::is_long(state_) && state_.yaw != yaw && state_.has(CharacterState::sensed)) {
    visit_triggers();  // A reaction has swung the ends to other places.
  }
  find_room();
  // Finding no room raises `stuck`.
  Scheduler{context_}.react();
}

void Tick::sense() {
  if (!state_.has(CharacterState::sensed)) {
    turn_upright();
  }
  read_ground(state_.position);
  visit_triggers();
}

void Tick::read_ground(Vec3 feet) {
  const Ground ground = context_.motor().sense(probe_, feet, state_.velocity);
  body_.report.motor.ground = ground;
  body_.report.rest = {};
  store_ground(ground);
  state_.mark(CharacterState::sensed, true);
  state_.mark(CharacterState::was_grounded, ground.grounded);
}

void Tick::renew_foothold() {
  if (const Ground ground = context_.motor().sense(probe_, state_.position);
      context_.grounded() && ground.grounded) {
    store_ground(ground);
  }
}

Refusal Tick::request(const Request& request) {
  context_.read_wish();
  if (!state_.has(CharacterState::sensed)) {
    sense();
  }
  Scheduler scheduler{context_};
  const Hull base = core().motor.hull;
  const Refusal refusal = scheduler.request(request);
  react();
  if (core().motor.hull != base) {
    fit_hull();
  }
  return refusal;
}

Refusal Tick::evaluate_start(AbilityId id) {
  context_.read_wish();
  if (!state_.has(CharacterState::sensed)) {
    sense();
  }
  return Scheduler{context_}.evaluate_start(id, Cause::request);
}

void Tick::stop_all() { Scheduler{context_}.force_stop(state_.active); }

void Tick::respawn() {
  stop_all();
  LayeredMoves{context_, state_}.end_all();
  context_.grown_from_.reset();
  detail::drift_with(state_, {});
  detail::place(state_, state_.spawn);
  state_.velocity = state_.momentum = travelled_ = {};
  detail::forget_throw(state_);
  // The spawn's yaw is measured in the frame that the character was created with.
  state_.frame = detail::frame_for(core().up);
  state_.yaw = state_.view_yaw = state_.spawn_yaw;
  state_.body_pitch = 0;
  detail::face(probe_, state_);
  state_.mark(CharacterState::fell_out, false);
  record_visits({});
  forget_previous_pose(body_);
  body_.report.motor = {};
  context_.raise({EventType::respawned});
}

}  // namespace surefoot
