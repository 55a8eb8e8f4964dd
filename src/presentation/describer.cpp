#include "presentation/describer.hpp"

#include <array>

#include "character/compiled.hpp"
#include "character/riding/riding.hpp"

namespace surefoot::presentation {
namespace {

/// From `backflip` on, a state has the name of its kind of ability.
constexpr std::array state_names{"idle",         "locomotion", "jump",       "fall",       "swim",
                                 "underwater",   "fly",        "climb",      "ledge_grab", "slide",
                                 "death",        "hang",       "backflip",   "side_flip",  "long_jump",
                                 "ground_pound", "dash",       "wall_slide", "wall_jump",  "roll",
                                 "knockback",    "custom",     "vault",      "wall_run",   "sprint_slide",
                                 "swing",        "zip_line",   "glide",      "push",       "ride"};
constexpr auto state_kinds = [] {
  std::array<Name, state_names.size()> kinds{};
  std::copy(state_names.begin(), state_names.end(), kinds.begin());
  return kinds;
}();
constexpr Name clip_kind{"clip"};
constexpr Name chain_jump_kind{"chain_jump"};

/// The speeds at which a human-sized character starts to walk, to run and to sprint (m/s).
constexpr std::array gait_speeds{0.1, 2.2, 5.5};
/// A hull under these fractions of its standing height is crouching, or crawling.
constexpr double crouch_ratio = 0.9;
constexpr double crawl_ratio = 0.45;
constexpr double motion_smoothing = 12;
/// The lean for each m/s² of acceleration, and its limit (degrees).
constexpr double lean_per_acceleration = 1;
constexpr double max_lean = 12;
/// A standing body that turns faster than this is turning in place (degrees a second).
constexpr double min_turn_rate = 30;
constexpr double forecast_horizon = 1.5;
/// A forecast is renewed after the first time if the input has changed, and otherwise after the second (s).
constexpr double min_forecast_age = 0.15;
constexpr double max_forecast_age = 0.5;

std::optional<State> state_of(const Ability& ability) {
  if (ability.traits.family == detail::ride_family) {
    return State::ride;
  }
  // A game's own kind may have the name of a parkour move, and has not got that move's memory.
  const std::size_t count =
      ability.traits.family == parkour_family ? state_kinds.size() : static_cast<std::size_t>(State::vault);
  for (std::size_t i = 0; i < count; ++i) {
    if (state_kinds[i] == ability.links.kind) {
      return static_cast<State>(i);
    }
  }
  if (ability.keys.state == -1) {
    return ability.links.kind == clip_kind ? std::optional{State::custom} : std::nullopt;
  }
  return ability.keys.state <= animator_state::hang ? static_cast<State>(ability.keys.state) : State::custom;
}

/// The velocity relative to the reference frame, with any layered move.
Vec3 own_velocity(const Character& character, Vec3 up) {
  const CharacterState& state = character.state();
  if (!state.presentation.has(Presentation::layered)) {
    return state.velocity;
  }
  const Vec3 heading = normalized(without(state.position - character.previous_pose().position, up));
  return heading * state.presentation.layered_speed + up * dot(state.velocity, up);
}

}  // namespace

const char* to_string(State state) { return state_names[static_cast<std::size_t>(state)]; }
const char* to_string(Gait gait) {
  return std::array{"still", "walk", "run", "sprint"}[static_cast<std::size_t>(gait)];
}
const char* to_string(Stance stance) {
  return std::array{"stand", "crouch", "crawl"}[static_cast<std::size_t>(stance)];
}

const Ability* find_running(const Character& character, bool (*accepts)(const Ability&)) {
  const CharacterState& state = character.state();
  // A teleport ends a hold only in the next tick, and a frame can come before that.
  const bool is_teleported = state.has(CharacterState::teleported);
  for (const AbilityId id : detail::Each{state.active}) {
    if (const Ability& ability = character.blueprint().compiled().abilities[id].under(state.overlays);
        accepts(ability) && !(is_teleported && ability.traits.has_handhold)) {
      return &ability;
    }
  }
  return nullptr;
}

const Description& Describer::update(Stage& stage) {
  read_state(stage);
  read_motion(stage);
  read_turn(stage);
  look_ahead(stage);
  started_ = true;
  return now_;
}

void Describer::read_state(const Stage& stage) {
  const Character& character = stage.character;
  const Ability* ability =
      find_running(character, [](const Ability& one) { return state_of(one).has_value(); });
  const State state = ability != nullptr ? state_of(*ability).value_or(State::idle) : State::idle;
  const bool changed = state != now_.state || !started_;
  now_.time = changed ? 0 : now_.time + stage.dt;
  now_.state = state;
  now_.ability = ability != nullptr ? ability->links.name : Name{};
  const double ratio = stage.height / stage.standing_height;
  now_.stance = ratio < crouch_ratio ? Stance::crouch : Stance::stand;
  now_.stance = ratio < crawl_ratio ? Stance::crawl : now_.stance;

  Animator own;
  const Name kind = ability != nullptr ? ability->links.kind : Name{};
  if (ability != nullptr) {
    ability->animate(character.view(), own);
  }
  const bool is_timed = state == State::ledge_grab || state == State::roll || state == State::dash ||
                        state == State::knockback || state == State::vault || state == State::ride ||
                        kind == clip_kind;
  const double progress = is_timed ? std::clamp(own.ability_float_data, 0.0, 1.0) : 0;
  if (changed || character.state().time != tick_time_) {
    progress_before_ = changed ? progress : std::min(progress_, progress);
    progress_ = progress;
    tick_time_ = character.state().time;
  }
  now_.progress = mix(progress_before_, progress_, stage.fraction);

  if (ability != nullptr && state == State::jump) {
    now_.jump = kind == chain_jump_kind ? own.ability_int_data - ability->keys.int_data + 1 : 1;
  } else if (state != State::fall) {
    now_.jump = 0;
  }
}

void Describer::read_motion(const Stage& stage) {
  const Vec3 velocity = own_velocity(stage.character, stage.up);
  const Quat to_body = inverse(stage.root.rotation);
  const double share = stage.share(motion_smoothing);
  const Vec3 change = started_ ? (velocity - smooth_velocity_) * share : Vec3{};
  smooth_velocity_ = started_ ? smooth_velocity_ + change : velocity;
  now_.velocity = rotate(to_body, velocity);
  if (stage.dt > 0) {
    now_.acceleration = rotate(to_body, change / stage.dt);
  }
  const double speed = length(without(now_.velocity, body_up)) / stage.size;
  now_.gait = static_cast<Gait>(
      std::count_if(gait_speeds.begin(), gait_speeds.end(), [&](double least) { return speed >= least; }));

  const Vec3 push = stage.character.grounded() ? without(now_.acceleration, body_up) : Vec3{};
  const Vec3 lean = limited(push * (lean_per_acceleration / stage.size), max_lean);
  now_.lean_forward = mix(now_.lean_forward, -lean.z, share);
  now_.lean_right = mix(now_.lean_right, lean.x, share);
}

void Describer::read_turn(Stage& stage) {
  const ColliderId ground = stage.character.state().presentation.frame_collider;
  const Quat body = inverse(stage.rotation_of(ground)) * stage.root.rotation;
  if (started_ && ground == ground_ && stage.dt > 0) {
    const double rate = -yaw_along(rotate(inverse(body), forward_)) / stage.dt;
    now_.turn_rate = mix(now_.turn_rate, rate, stage.share(motion_smoothing));
  }
  forward_ = rotate(body, body_forward);
  ground_ = ground;
  now_.turning_in_place =
      stage.character.grounded() && now_.gait == Gait::still && std::abs(now_.turn_rate) > min_turn_rate;
}

void Describer::look_ahead(const Stage& stage) {
  const Character& character = stage.character;
  const CharacterState& state = character.state();
  const Move move{state.presentation.move_right, state.presentation.move_forward};
  const bool is_floating =
      now_.state == State::swim || now_.state == State::underwater || now_.state == State::fly;
  const bool may_land = !character.grounded() && !character.view().held() && !is_floating;
  const bool may_stop = character.grounded() && move == Move{} && now_.gait != Gait::still;
  if (!may_land && !may_stop) {
    now_.coming = {};
    has_forecast_ = false;
    return;
  }
  forecast_age_ += stage.dt;
  for (std::optional<Arrival>* arrival : {&now_.coming.landing, &now_.coming.stop}) {
    if (*arrival) {
      (*arrival)->time = std::max((*arrival)->time - stage.dt, 0.0);
    }
  }
  const bool is_steady = move == forecast_move_ && state.buttons == forecast_buttons_;
  const bool is_overtaken = may_stop ? now_.coming.landing.has_value() : now_.coming.stop.has_value();
  if (!has_forecast_ || is_overtaken || forecast_age_ > (is_steady ? max_forecast_age : min_forecast_age)) {
    now_.coming = forecast(character, stage.world, held_input(character), forecast_horizon);
    (may_stop ? now_.coming.landing : now_.coming.stop).reset();
    forecast_age_ = 0;
    forecast_move_ = move;
    forecast_buttons_ = state.buttons;
    has_forecast_ = true;
  }
}

}  // namespace surefoot::presentation
