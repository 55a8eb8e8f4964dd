// The reference frame is what the character holds, swims in or stands on. In the air it is the velocity
// inherited at take-off. The frame carries the hull at the start of each tick. The rest of the tick is
// relative to the frame, so no ability or movement model needs to know whether the level moves.
#include <algorithm>

#include "character/compiled.hpp"
#include "character/kinematics.hpp"
#include "character/long_body/body.hpp"
#include "character/tick.hpp"
#include "collision/collider_motion.hpp"
#include "collision/in_id_order.hpp"

namespace surefoot {
namespace {

using detail::same_frame_speed;

/// A character lets go if static geometry keeps its hull this far behind its moving handhold (m).
constexpr double max_handhold_lag = 1e-3;

/// The projection of `velocity` on `other`, clamped to lie between zero and `other`.
Vec3 shared_with(Vec3 velocity, Vec3 other) {
  const Vec3 direction = normalized(other);
  return direction * std::clamp(dot(velocity, direction), 0.0, length(other));
}

std::optional<Collider> collider_of(Probe& probe, const Handhold& hold) {
  const std::optional<Collider> solid = probe.collider(hold.collider, hold.point);
  return solid ? solid : probe.trigger(hold.collider, hold.point);
}

/// The first trigger of a kind that the character was in when the last tick ended.
std::optional<Collider> visited_zone(const Context& context, Name kind) {
  for (const TriggerVisit& visit : context.state().visits()) {
    if (visit.zone != kind) {
      continue;
    }
    std::optional<Collider> found;
    detail::NearSet& set = context.probe().set();
    set.describe(detail::volume_of(context.hull(), set.start_at(context.position())).swept_bounds({}),
                 {.triggers = true, .only = visit.collider}, [&](const Collider& zone) { found = zone; });
    if (found) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

void Context::adopt_frame_of(const Ability& ability) {
  CharacterState& own = body_->state;
  if (ability.traits.has_handhold) {
    const auto hold = ability.recall<Handhold>(*this);
    const std::optional<Collider> held = collider_of(*probe_, hold);
    own.ground_velocity = held ? narrow(detail::velocity_at(*held, hold.point, dt_)) : Vec3f{};
  } else if (const std::optional<Collider> fluid = visited_zone(*this, ability.traits.floats_in);
             fluid && (dt_ > 0 || !fluid->moved)) {
    // Water does not stop a body at once, as a handhold does.
    detail::change_frame(own, detail::velocity_at(*fluid, detail::centre_of(own), dt_));
  }
  own.mark(CharacterState::drifting, false);
}

/// Finds the ground and the reference frame after a spawn or a teleport. The character was placed before this
/// tick's movers moved, so the test follows each mover's motion.
void Tick::find_first_frame() {
  const Vec3 feet = state_.position;
  Vec3 over_ground = feet;
  if (world_.may_have_movers()) {
    const Motor motor = context_.motor();
    const auto reach = static_cast<float>(motor.ground.probe_distance);
    const detail::Box around = detail::volume_of(motor.hull, {}).swept_bounds(detail::vertical(-reach));
    detail::for_each_in_id_order(probe_.set(), feet, around, {.movers = true}, [&](const Collider& mover) {
      const Vec3 carried = detail::carried_by(mover, feet);
      const Ground ground = motor.sense(probe_, carried, state_.velocity);
      const bool is_under_it = !mover.teleported && ground.found && ground.collider == mover.id;
      over_ground = is_under_it ? carried : feet;
      return !is_under_it;
    });
    for (const AbilityId id : detail::Each{body_.resolved.floaters & body_.resolved.enabled}) {
      const auto fluid = probe_.zone(body_.resolved.abilities[id]->traits.floats_in, motor.hull, feet);
      if (fluid && !state_.has(CharacterState::drifting)) {
        detail::drift_with(state_, detail::velocity_at(*fluid, detail::centre_of(state_), context_.dt()));
      }
    }
  }
  read_ground(over_ground);
}

/// A single query that lets most characters skip the whole ride.
bool Tick::is_near_a_mover() {
  return detail::is_near_a_mover(probe_.set(), context_.hull(), state_.position, state_.foothold.collider,
                                 static_cast<float>(core().motor.ground.probe_distance));
}

void Tick::ride(bool just_landed) {
  const AbilityMask carriers =
      body_.resolved.holders | body_.resolved.with_handhold | body_.resolved.floaters;
  if (state_.ground_velocity == Vec3f{} && !state_.has(CharacterState::crushed) &&
      (state_.active & carriers) == 0 && !is_near_a_mover()) {
    return;
  }
  leave_frame();
  const AbilityMask gripping = state_.active & body_.resolved.with_handhold;
  const AbilityMask floating = state_.active & body_.resolved.floaters;
  const std::optional<Collider> fluid =
      floating != 0
          ? visited_zone(context_, body_.resolved.abilities[detail::highest(floating)]->traits.floats_in)
          : std::nullopt;
  const bool on_ground = gripping == 0 && !fluid && context_.grounded();
  const bool drifts = gripping == 0 && !fluid && !on_ground && !is_held_in_place();
  const double yaw = state_.yaw;
  if (detail::is_long(state_) && on_ground && movers_act_) {
    detail::turn_with_the_ground(body_, probe_);
  }
  RideResult carried;
  if (gripping != 0) {
    carried = ride_handhold(*body_.resolved.abilities[detail::highest(gripping)]);
  } else if (fluid) {
    carried = ride_zone(*fluid);
  } else if (on_ground) {
    carried = ride_ground();
  } else {
    carried = drifts ? drift() : carry({});
  }
  for (const AbilityId id : detail::Each{state_.active & body_.resolved.holders}) {
    body_.resolved.abilities[id]->ride_along(context_, carried);
  }

  if (on_ground && (just_landed || state_.has(CharacterState::drifting))) {
    land_in_frame(carried.ground_velocity);
  }
  // What the ride's velocity and obstacles do not explain is a teleport, which must not be interpolated.
  const Vec3 jump =
      carried.position - state_.position - carried.ground_velocity * context_.dt() - carried.deflection;
  if (!drifts && length(jump) > state_.hull_radius) {
    body_.report.previous_position += jump;
  }
  state_.position = carried.position;
  state_.ground_velocity = narrow(carried.ground_velocity);
  state_.mark(CharacterState::drifting, drifts && state_.ground_velocity != Vec3f{});
  travelled_ = carried.ground_velocity * context_.dt() + (drifts ? Vec3{} : carried.deflection);
  if (carried.yaw != 0) {
    context_.set_yaw(yaw + carried.yaw);
    state_.view_yaw = wrap_degrees(state_.view_yaw + carried.yaw);
  }
  const auto [mover, other] = carried.crushed_between;
  if (state_.mark(CharacterState::crushed, mover != no_collider)) {
    context_.raise({.type = EventType::crushed, .collider = mover, .other = other});
  }
}

RideResult Tick::carry(Vec3 displacement, bool teleported) {
  const Vec3 jump = teleported ? displacement : Vec3{};
  RideResult carried = context_.motor().carry(probe_, {.position = state_.position + jump,
                                                       .displacement = displacement - jump,
                                                       .dt = context_.dt(),
                                                       .was_stuck = state_.has(CharacterState::stuck),
                                                       .was_crushed = state_.has(CharacterState::crushed),
                                                       .pushable = movers_act_});
  carried.ground_velocity = (displacement - jump) / context_.dt();
  return carried;
}

RideResult Tick::ride_ground() {
  if (!movers_act_) {
    return {.position = state_.position};
  }
  const Foothold& foothold = state_.foothold;
  const RideResult carried =
      context_.motor().ride(probe_, state_.position, foothold, context_.dt(),
                            state_.has(CharacterState::stuck), state_.has(CharacterState::crushed));
  // A plank that is removed from a ship leaves the character with the ship's velocity.
  const bool is_gone = carried.ground_velocity == Vec3{} && state_.ground_velocity != Vec3f{} &&
                       !probe_.collider(foothold.collider, state_.position + foothold.offset);
  return is_gone ? carry(context_.frame_velocity() * context_.dt()) : carried;
}

RideResult Tick::ride_zone(const Collider& zone) {
  const Vec3 centre = detail::centre_of(state_);
  RideResult carried = carry(detail::carried_by(zone, centre) - centre, zone.teleported);
  carried.yaw = detail::yaw_change_of(zone, context_.up());
  return carried;
}

/// The hull stays upright, so it keeps its place relative to the handhold and turns only about up.
RideResult Tick::ride_handhold(const Ability& holder) {
  auto hold = holder.recall<Handhold>(context_);
  const std::optional<Collider> found = collider_of(probe_, hold);
  if (!found) {
    return carry(context_.frame_velocity() * context_.dt());
  }
  const Collider& held = *found;
  const Vec3 up = context_.up();
  const double yaw = detail::yaw_change_of(held, up);
  const Vec3 offset = state_.position - hold.point;
  const Vec3 point = detail::carried_by(held, hold.point);
  const Vec3 swing = yaw != 0 ? rotate(rotation_about(up, yaw), offset) - offset : Vec3{};
  RideResult carried = carry(point - hold.point + swing, held.teleported);
  const bool is_blocked = carried.pushed_by == no_collider && length(carried.deflection) > max_handhold_lag;
  if (is_blocked && !movers_act_) {
    // A kinematic hold ends here, so what it held pushes the hull after all, and may crush it.
    movers_act_ = true;
    carried = carry(point - hold.point + swing, held.teleported);
  }
  carried.yaw = yaw;
  // A box does not turn with what it holds, so a turn about up swings the wall into its corners.
  const bool turns_past_box = yaw != 0 && context_.hull().shape == HullShape::box;
  context_.tilted_ = held.teleported || turns_past_box || detail::tilts(held, up);
  hold.point = point;
  hold.yaw = yaw != 0 ? static_cast<float>(wrap_degrees(hold.yaw + yaw)) : hold.yaw;
  holder.remember(context_, hold);

  // Contact with another part of the same moving structure does not count as a push.
  if (const auto pusher = probe_.collider(carried.pushed_by, carried.position)) {
    const Vec3 difference = detail::carried_by(*pusher, point) - detail::carried_by(held, point);
    if (length(difference) < same_frame_speed * context_.dt()) {
      carried.pushed_by = no_collider;
    }
  }
  if (is_blocked || carried.crushed_between[0] != no_collider) {
    Scheduler{context_}.force_stop(detail::bit(holder.links.id));
  }
  return carried;
}

/// Carries an airborne character by its inherited velocity. An obstacle that stops or pushes the hull
/// replaces the frame's velocity along that direction. The character's own velocity then points into the
/// obstacle, and the move that follows deflects it.
RideResult Tick::drift() {
  // Sweeps do not see the solids that a stuck hull is in, so it would drift on through them.
  if (state_.has(CharacterState::stuck) && !state_.has(CharacterState::crushed) && !is_near_a_mover()) {
    return {.position = state_.position};
  }
  RideResult carried = carry(context_.frame_velocity() * context_.dt());
  const Vec3 push = carried.deflection / context_.dt();
  if (length(push) > same_frame_speed) {
    const Vec3 frame = context_.frame_velocity() + push;
    detail::change_frame(state_, length(frame) > same_frame_speed ? frame : Vec3{});
  }
  // A mover that has knocked the hull aside and gone past would not stop it from flying straight back.
  const double radius = state_.hull_radius;
  if (const Vec3 way = normalized(push); length(carried.deflection) > radius &&
                                         !probe_.sweep(context_.hull(), carried.position, way * -radius)) {
    context_.drive(without(state_.velocity, way), without(state_.momentum, way));
  }
  carried.ground_velocity = context_.frame_velocity();
  return carried;
}

/// Whether an ability holds the character to something that only the ability's `ride_along` can follow. A
/// hold on a steep slope, such as a slide, does not count: it keeps the frame that the character arrived
/// with.
bool Tick::is_held_in_place() const {
  const bool on_slope = state_.foothold.found && !state_.foothold.walkable;
  return (state_.active & body_.resolved.holders & ~body_.resolved.floaters) != 0 && !on_slope;
}

/// Once nothing carries the character, it keeps as much of its frame as `inherit_velocity` says.
void Tick::leave_frame() {
  const AbilityMask carriers = body_.resolved.with_handhold | body_.resolved.floaters;
  if (state_.ground_velocity == Vec3f{} || context_.grounded() || state_.has(CharacterState::drifting) ||
      (state_.active & carriers) != 0 || is_held_in_place()) [[likely]] {
    return;
  }
  Vec3 kept = core().inherit_velocity == Inherit::all ? context_.frame_velocity() : Vec3{};
  if (core().inherit_velocity == Inherit::up) {
    kept = context_.up() * std::max(0.0, dot(context_.frame_velocity(), context_.up()));
  }
  detail::drift_with(state_, kept);
}

/// Makes the ground the reference frame. Where the old frame was faster than the ground, the difference
/// becomes a skid. Where the ground is faster, the difference is taken from the momentum, but never reverses
/// it.
void Tick::land_in_frame(Vec3 ground_velocity) {
  const Vec3 old_frame = without(context_.frame_velocity(), context_.up());
  const Vec3 new_frame = without(ground_velocity, context_.up());
  if (length(old_frame - new_frame) > same_frame_speed) {
    const Vec3 common = shared_with(old_frame, new_frame);
    const Vec3 skid = state_.momentum + (old_frame - common);
    const Vec3 kept = skid - shared_with(skid, new_frame - common);
    context_.drive(state_.velocity + (kept - state_.momentum), kept);
  }
  state_.ground_velocity = narrow(ground_velocity);
  state_.mark(CharacterState::drifting, false);
}

/// Updates the reference frame after a move through the air. `momentum` is the momentum from before the move.
/// The motor treated every obstacle as at rest in the character's frame. An obstacle that is moving away in
/// that frame must not stop the character dead, or bounce it.
void Tick::follow_contacts(const MoveResult& result, Vec3 momentum) {
  const double dt = context_.dt();
  if (context_.grounded()) {
    const Collider ground = probe_.collider(result.ground.collider, result.ground.point).value_or(Collider{});
    land_in_frame(rotate(ground.pose.rotation, ground.conveyor) +
                  detail::velocity_at(ground, state_.position, dt));
    return;
  }
  leave_frame();
  if ((state_.active & (body_.resolved.holders | body_.resolved.floaters)) != 0 &&
      !state_.has(CharacterState::drifting)) {
    return;
  }
  for (const Contact& contact : result.contacts()) {
    const Collider obstacle = probe_.collider(contact.collider, contact.point).value_or(Collider{});
    const Vec3 relative = detail::velocity_at(obstacle, contact.point, dt) - context_.frame_velocity();
    const double receding = -std::max(dot(relative, contact.normal), dot(momentum, contact.normal));
    if (receding > same_frame_speed) {
      detail::drift_with(state_, context_.frame_velocity() - contact.normal * receding);
      momentum += contact.normal * receding;
    }
  }
}

/// Gives back the speed that a dynamic body took, up to the speed at which the body is moving away. Otherwise
/// a character with momentum would stop at each touch, and surge after the body. The host pushes after the
/// tick, so the first touch takes no speed at all. `velocity` and `momentum` are from before the move.
void Tick::keep_pace_with_bodies(const MoveResult& result, Vec3 velocity, Vec3 momentum) {
  for (const Contact& contact : result.contacts()) {
    if (!contact.dynamic) {
      continue;
    }
    const Vec3 way = -normalized(without(contact.normal, context_.up()));
    double pace = dot(velocity, way);
    if (state_.has(CharacterState::at_wall)) {
      const Collider body = probe_.collider(contact.collider, contact.point).value_or(Collider{});
      pace = dot(detail::velocity_at(body, contact.point, context_.dt()) - context_.frame_velocity(), way);
    }
    const auto restored = [&](Vec3 now, Vec3 before) {
      return now + way * std::max(0.0, std::min(dot(before, way), pace) - dot(now, way));
    };
    context_.drive(restored(state_.velocity, velocity), restored(state_.momentum, momentum));
  }
}

}  // namespace surefoot
