#include "surefoot/character.hpp"

#include <algorithm>
#include <utility>

#include "character/compiled.hpp"
#include "character/input_checks.hpp"
#include "character/kinematics.hpp"
#include "character/layered_moves.hpp"
#include "character/prefetch.hpp"
#include "character/tick.hpp"
#include "collision/batch.hpp"
#include "math/float_mode.hpp"

namespace surefoot {
namespace {

using detail::is_usable;
using detail::StandardFloatMode;
using detail::usable;

/// A tick longer than an hour must be a mistake of units (s).
constexpr double max_tick_length = 3600;

/// Attaches a blueprint, and clears every part of the state whose layout depends on one.
void adopt(detail::Body& body, const Blueprint& blueprint) {
  CharacterState& state = body.state;
  state.active = state.stopping = 0;
  state.overlays = state.requested_overlays = state.buttons = 0;
  state.ability_ages.fill(long_ago);
  state.button_ages.fill(long_ago);
  state.button_users.fill(Buttons::spent);
  state.last_ability = state.presentation.jumper = state.presentation.animated = no_ability;
  state.memory = {};
  body.compiled = &blueprint.compiled();
  body.resolved = body.compiled->resolve(0);
  body.report.refused = 0;
  body.report.rest = {};
}

/// Copies cooldowns, and memory with `memory_outlasts_change`, to the new abilities of the same name and
/// kind.
void inherit_memory(detail::Body& body, const CharacterState& old_state, const detail::Compiled& old) {
  for (const detail::Variants<Ability>& variants : old.abilities) {
    const Ability* from = variants.objects[0].get();
    const Ability* to = View{body}.ability(from->links.name);
    if (to == nullptr || to->links.kind != from->links.kind) {
      continue;
    }
    if (to->keys.cooldown > 0) {
      body.state.ability_ages[to->links.id] = old_state.ability_ages[from->links.id];
    }
    if (to->traits.memory_outlasts_change) {
      const std::span memory{body.state.memory.data() + to->links.memory_offset, to->traits.memory};
      std::copy_n(old_state.memory.data() + from->links.memory_offset,
                  std::min(memory.size(), from->traits.memory), memory.data());
      if (!to->retune(memory, old.tunings[from->links.id])) {
        std::fill(memory.begin(), memory.end(), 0);
      }
    }
  }
}

SUREFOOT_INLINE bool sleep_if_idle(detail::Body& body, const GeometrySource& world, const Input& input,
                                   double dt) {
  // The floating-point mode is still the host's here, so the bits are compared.
  using Bits = std::uint64_t;
  if ((__builtin_bit_cast(Bits, input.move.right) | __builtin_bit_cast(Bits, input.move.forward)) << 1U !=
      0) {
    return false;
  }
  const StandardFloatMode float_mode;
  return Tick::sleep_through(body, world, input, dt);
}

/// `next` is the character that will most likely be stepped after this one, or null.
const Events& run_tick(detail::Body& body, const GeometrySource& world, const Input& input, double dt,
                       const detail::CharacterPrefetch* next) {
  // The tick wakes the character, and its probe sets the standard floating-point mode.
  Tick tick{body, world, input, dt};
  detail::Report& report = body.report;
  if (!report.events.empty()) {
    report.events.drop_first(report.delivered);
  }
  report.refused = 0;
  report.ability_changed = false;
  if (!(dt >= 0 && dt <= max_tick_length) || !is_usable(input)) [[unlikely]] {
    report.events.add({EventType::input_refused});
  } else if (dt > 0) {
    if (report.marks.hit || report.marks.aim || report.marks.root) [[unlikely]] {
      report.marks = {};
    }
    forget_previous_pose(body);
    tick.prefetch_midway(next);
    tick.run();
  }
  report.delivered = static_cast<std::uint8_t>(report.events.size());
  return report.events;
}

}  // namespace

Character::Character(Blueprint blueprint, Vec3 spawn, double yaw) : blueprint_{std::move(blueprint)} {
  const StandardFloatMode float_mode;
  adopt(body_, blueprint_);
  CharacterState& state = body_.state;
  const CoreSettings& core = *body_.resolved.core;
  detail::set_hull(state, core.motor.hull);
  state.frame = detail::frame_for(core.up);
  if (set_spawn(spawn, yaw)) {
    state.position = spawn;
    state.yaw = state.view_yaw = wrap_degrees(yaw);
  } else {
    body_.report.events.add({EventType::input_refused});
  }
  forget_previous_pose(body_);
}

const Events& Character::step(const GeometrySource& world, const Input& input, double dt) {
  if (sleep_if_idle(body_, world, input, dt)) {
    return body_.report.events;
  }
  // The rest of the game evicts the character from the caches between ticks. Most games keep their characters
  // in an array, so the memory after this one is most likely needed next.
  const detail::CharacterPrefetch next{*this, 1};
  detail::CharacterPrefetch{*this}.for_tick();
  detail::prefetch_trail(body_.report.trail);
  next.state();
  return run_tick(body_, world, input, dt, detail::has_fast_paths ? &next : nullptr);
}

const Events& detail::CharacterPrefetch::step_loaded(Character& character, const GeometrySource& world,
                                                     const Input& input, double dt) {
  return sleep_if_idle(character.body_, world, input, dt) ? character.events()
                                                          : character.step_awake(world, input, dt);
}

const Events& Character::step_awake(const GeometrySource& world, const Input& input, double dt) {
  return run_tick(body_, world, input, dt, nullptr);
}

void Character::sense(const GeometrySource& world) {
  const StandardFloatMode float_mode;
  const Input none;
  Tick tick{body_, world, none, 0};
  tick.sense();
  tick.react();
}

void Character::restore(const CharacterState& state) {
  const detail::Compiled& compiled = *body_.compiled;
  const OverlayMask before = body_.state.overlays;
  body_.state = state;
  // A state from other settings is meaningless, but it must not index outside this character's tables.
  body_.state.active &= detail::first_bits(compiled.abilities.size());
  body_.state.modifier_count = std::min<std::uint8_t>(state.modifier_count, max_modifiers);
  body_.state.layered_move_count = std::min<std::uint8_t>(state.layered_move_count, max_layered_moves);
  const auto overlays = static_cast<OverlayMask>(detail::first_bits(compiled.overlay_blockers.size()));
  body_.state.overlays &= overlays;
  body_.state.requested_overlays &= overlays;
  if (((before ^ body_.state.overlays) & compiled.effective_overlays) != 0) {
    body_.resolved = compiled.resolve(body_.state.overlays);
  }
  body_.report = {};
  restore_presentation(body_);
  Ground& ground = body_.report.motor.ground;
  static_cast<Foothold&>(ground) = body_.state.foothold;
  ground.point = position() + ground.offset;
  ground.surface.collider = ground.collider;
  ground.friction = body_.state.ground_friction;
  forget_previous_pose(body_);
}

void Character::change(const GeometrySource& world, Blueprint blueprint) {
  const StandardFloatMode float_mode;
  CharacterState& state = body_.state;
  const CharacterState before = state;
  const Hull old_hull = hull();
  const Footing old_footing = body_.resolved.core->motor.ground.footing;
  const Name old_model = body_.resolved.movement->kind;
  const bool was_placed = (state.active & body_.resolved.kinematic) != 0;
  const Input none;
  Tick{body_, world, none, 0}.stop_all();
  const CharacterState stopped = state;
  // The old settings stay alive until their abilities have handed on their memory.
  const Blueprint old_blueprint = std::exchange(blueprint_, std::move(blueprint));
  adopt(body_, blueprint_);
  inherit_memory(body_, stopped, old_blueprint.compiled());
  // A kinematic ability may have moved the character into free space as it stopped.
  state.position = was_placed ? state.position : before.position;
  state.velocity = before.velocity;
  const bool keeps_split = body_.resolved.movement->kind == old_model;
  state.momentum = keeps_split ? before.momentum : before.velocity;
  state.mark(CharacterState::thrown, keeps_split && before.has(CharacterState::thrown));
  detail::set_hull(state, old_hull);
  Tick tick{body_, world, none, 0};
  tick.choose_hull();
  if (body_.resolved.core->motor.ground.footing != old_footing) {
    tick.renew_foothold();
  }
}

Refusal Character::request(const GeometrySource& world, const Request& request, const Input& input) {
  const StandardFloatMode float_mode;
  const Input none;
  return Tick{body_, world, is_usable(input) ? input : none, 0}.request(request);
}

Refusal Character::why_not(const GeometrySource& world, Name ability, const Input& input) const {
  const auto id = blueprint_.ability(ability);
  const Input none;
  const StandardFloatMode float_mode;
  detail::Body copy = body_;
  return id ? Tick{copy, world, is_usable(input) ? input : none, 0}.evaluate_start(*id)
            : Refusal{Reason::unknown_name};
}

void Character::respawn(const GeometrySource& world) {
  const Input none;
  Tick tick{body_, world, none, 0};
  tick.respawn();
  tick.react();
}

bool Character::teleport(Vec3 feet, std::optional<double> yaw) {
  const StandardFloatMode float_mode;
  if (!usable(feet) || !usable(yaw.value_or(0))) {
    return false;
  }
  detail::wake(body_);
  detail::place(body_.state, feet);
  body_.state.mark(CharacterState::teleported, true);
  body_.state.body_pitch = 0;
  ++body_.state.presentation.teleports;
  if (yaw) {
    body_.state.yaw = body_.state.view_yaw = wrap_degrees(*yaw);
  }
  detail::erase_entries(
      body_.state.layered_moves, body_.state.layered_move_count, [&](const LayeredMove& move) {
        body_.report.events.add({EventType::move_ended, move.name, distance_left(move, body_.state)});
        return true;
      });
  body_.report.motor = {};
  forget_previous_pose(body_);
  return true;
}

bool Character::nudge(const GeometrySource& world, Vec3 displacement) {
  CharacterState& state = body_.state;
  if (!usable(displacement) || (state.active & (body_.resolved.holders | body_.resolved.kinematic)) != 0) {
    return false;
  }
  if (displacement == Vec3{}) {
    return true;
  }
  Probe probe{world, state.position, state.frame, {body_.resolved.core->solid_layers, ignored()}};
  detail::face(probe, state);
  const MoveResult result = view().motor().move(probe, {.position = state.position,
                                                        .displacement = displacement,
                                                        .foothold = state.foothold,
                                                        .velocity = state.velocity,
                                                        .was_stuck = state.has(CharacterState::stuck),
                                                        .crushed = state.has(CharacterState::crushed)});
  detail::wake(body_);
  const Vec3 travelled = result.position - std::exchange(state.position, result.position);
  state.body_pitch = static_cast<float>(result.body_pitch);
  // A landing is left for the next tick to find, with its event and its impact speed.
  if (state.foothold.grounded) {
    state.foothold = static_cast<const Foothold&>(result.ground);
  }
  // A shorter move cannot skip a trigger, so the next tick finds whatever it has entered.
  if (length(travelled) > state.hull_radius) {
    const StandardFloatMode float_mode;
    const Input none;
    Tick{body_, world, none, 0}.visit_triggers_along(travelled);
  }
  return true;
}

bool Character::add_impulse(Vec3 change) {
  const StandardFloatMode float_mode;
  if (!usable(change)) {
    return false;
  }
  detail::wake(body_);
  detail::throw_by(body_, change);
  return true;
}

bool Character::set_velocity(Vec3 velocity) {
  const StandardFloatMode float_mode;
  if (!usable(velocity)) {
    return false;
  }
  detail::wake(body_);
  CharacterState& state = body_.state;
  if (state.has(CharacterState::drifting)) {
    // In the air the velocity is the world's. The character keeps its frame unless it is now nearer to rest.
    const bool keeps_frame = length(velocity - state.ground_velocity) <= length(velocity);
    detail::change_frame(state, keeps_frame ? state.ground_velocity : Vec3f{});
    state.mark(CharacterState::drifting, keeps_frame);
    velocity -= state.ground_velocity;
  }
  detail::throw_at(body_, velocity);
  return true;
}

bool Character::set_up(Vec3 up) {
  const StandardFloatMode float_mode;
  if (!usable(up)) {
    return false;
  }
  detail::wake(body_);
  const Vec3f chosen = narrow(normalized(up));
  if (std::exchange(body_.state.chosen_up, chosen) != chosen) {
    body_.state.mark(CharacterState::turn_wait, false);
  }
  return true;
}

bool Character::set_spawn(Vec3 feet, double yaw) {
  const StandardFloatMode float_mode;
  if (!usable(feet) || !usable(yaw)) {
    return false;
  }
  body_.state.spawn = feet;
  body_.state.spawn_yaw = static_cast<float>(wrap_degrees(yaw));
  return true;
}

void Character::set_debug(const DebugSink* sink) {
  detail::wake(body_);
  body_.debug = sink;
}

bool Character::ignore(ColliderId collider, bool ignored) {
  body_.report.rest = {};
  ColliderId* first = body_.ignored.data();
  body_.ignored_count =
      static_cast<std::size_t>(std::remove(first, first + body_.ignored_count, collider) - first);
  if (ignored && body_.ignored_count == body_.ignored.size()) {
    return false;
  }
  if (ignored) {
    body_.ignored[body_.ignored_count++] = collider;
  }
  return true;
}

}  // namespace surefoot
