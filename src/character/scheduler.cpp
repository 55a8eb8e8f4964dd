// Whether an ability may start or stop, and what happens when it does. scheduler_tick.cpp decides when to
// try.
#include "character/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "character/compiled.hpp"
#include "character/input_checks.hpp"
#include "character/kinematics.hpp"
#include "character/layered_moves.hpp"
#include "character/modifiers.hpp"
#include "math/hints.hpp"

namespace surefoot {

using detail::bit;
using detail::Each;

Refusal Scheduler::blocked_by(AbilityId id) const {
  return {Reason::blocked_by, no_collider, body_.compiled->ability_names.texts[id].c_str()};
}

AbilityMask Scheduler::displaced_by(const Ability& next) const {
  return state_.active & (next.links.rivals | next.links.stops | bit(next.links.id));
}

bool Scheduler::is_cooling_down(const Ability& next) const {
  return next.keys.cooldown > 0 &&
         state_.ability_ages[next.links.id] < detail::milliseconds(next.keys.cooldown);
}

Refusal Scheduler::unmet_need(const Ability& next) const {
  const AbilityTraits& traits = next.traits;
  if (traits.needs_ground && !context_.grounded()) {
    return {Reason::not_grounded};
  }
  if (traits.needs_air && context_.grounded()) {
    return {Reason::not_airborne};
  }
  if (traits.needs_move && !context_.has_move_input()) {
    return {Reason::no_move_input};
  }
  if (traits.needs_zone && !context_.in_zone(traits.needs_zone)) {
    return {Reason::not_in_zone};
  }
  if (is_cooling_down(next)) {
    return {Reason::cooldown};
  }
  return {};
}

/// The running abilities that have not finished. A request can come before the tick's stops, and an ability
/// that is about to stop, such as Fall on landing, must not block it.
AbilityMask Scheduler::unfinished() const {
  AbilityMask found = state_.active;
  for (const AbilityId id : Each{state_.active & body_.compiled->exclusive}) {
    found &= ability(id).keys.stop != Stop::manual && ability(id).finished(context_) ? ~bit(id) : found;
  }
  return found;
}

Refusal Scheduler::find_blocker(const Ability& next) const {
  const AbilityLinks& links = next.links;
  if (const AbilityMask blockers = state_.active & links.blocking_abilities) {
    return blocked_by(detail::highest(blockers));
  }
  if (const OverlayMask blockers = state_.overlays & links.blocking_overlays) {
    return {Reason::blocked_by, no_collider,
            body_.compiled->overlay_names.texts[detail::highest(blockers)].c_str()};
  }
  const AbilityMask opponents = context_.cause() == Cause::request ? unfinished() : state_.active;
  const AbilityMask higher = opponents & (bit(links.id) - 1);
  // Only exclusive abilities wait for each other. Within a group, the new ability wins whatever its priority.
  const AbilityMask waits_for =
      next.keys.concurrent ? 0 : higher & body_.compiled->exclusive & ~links.automatic_in;
  for (const AbilityId id : Each{waits_for}) {
    if (!ability(id).allows_exit(context_, next)) {
      return blocked_by(id);
    }
  }
  for (const AbilityId id : Each{next.traits.insists ? higher : opponents & ~bit(links.id)}) {
    if (ability(id).vetoes(context_, next)) {
      return blocked_by(id);
    }
  }
  return {};
}

namespace {

/// A hold positions the hull without depenetration, so it must not start inside a solid.
Refusal room_to_hold_on(const Context& context, const Ability& next) {
  const std::optional<Overlap> inside =
      next.traits.has_handhold ? context.probe().overlap(context.hull(), context.position()) : std::nullopt;
  return inside ? Refusal{Reason::no_clearance, inside->surface.collider} : Refusal{};
}

}  // namespace

Refusal Scheduler::evaluate_start(AbilityId id, Cause cause, bool forced) {
  const Ability& next = ability(id);
  if (!next.keys.enabled) [[unlikely]] {
    return {Reason::disabled};
  }
  if (context_.running(next) && !next.traits.restartable) [[unlikely]] {
    return {Reason::already_active};
  }
  const AbilityMask leaving = displaced_by(next);
  context_.cause_ = cause;
  context_.active_after_ = (state_.active & ~leaving) | bit(id);
  if (forced) [[unlikely]] {
    const Refusal refusal = next.can_be_forced(context_);
    return refusal ? refusal : room_to_hold_on(context_, next);
  }
  if (const Refusal refusal = unmet_need(next)) {
    return refusal;
  }
  if (const Refusal refusal = find_blocker(next)) {
    return refusal;
  }
  if (const Refusal refusal = next.can_start(context_)) {
    return refusal;
  }
  for (const AbilityId other : Each{leaving & (next.traits.insists ? bit(id) - 1 : ~bit(id))}) {
    if (const Refusal refusal = ability(other).can_stop(context_)) {
      return refusal;
    }
  }
  return room_to_hold_on(context_, next);
}

/// Nearly every automatic start is refused, and the reason is never reported. So the likeliest to refuse is
/// asked first: the running ability that outranks this one, or else this ability itself.
SUREFOOT_INLINE bool Scheduler::is_surely_refused(AbilityId id) {
  const Ability& next = ability(id);
  const AbilityLinks& links = next.links;
  if ((state_.active & links.blocking_abilities) != 0 || (state_.overlays & links.blocking_overlays) != 0 ||
      next.traits.needs_zone || is_cooling_down(next) || body_.debug != nullptr) {
    return false;
  }
  context_.cause_ = Cause::automatic;
  context_.active_after_ = (state_.active & ~displaced_by(next)) | bit(id);
  if (const AbilityMask higher =
          state_.active & (bit(id) - 1) & body_.compiled->exclusive & ~links.automatic_in;
      detail::unlikely(higher != 0)) {
    return detail::has_fast_paths && !next.keys.concurrent &&
           !ability(detail::highest(higher)).allows_exit(context_, next);
  }
  return static_cast<bool>(next.can_start(context_));
}

AbilityMask Scheduler::start_first_of(AbilityMask automatic) {
  for (const AbilityId id : Each{automatic}) {
    if (detail::unlikely(!is_surely_refused(id)) && !evaluate_start(id, Cause::automatic, false)) {
      switch_abilities(displaced_by(ability(id)), &ability(id));
      return bit(id);
    }
  }
  return 0;
}

Refusal Scheduler::start(AbilityId id, Cause cause, bool forced) {
  const Refusal refusal = evaluate_start(id, cause, forced);
  if (!refusal) {
    switch_abilities(displaced_by(ability(id)), &ability(id));
  }
  return refusal;
}

Refusal Scheduler::stop(AbilityId id) {
  context_.active_after_ = state_.active & ~bit(id);
  const Refusal refusal = ability(id).can_stop(context_);
  if (!refusal) {
    switch_abilities(bit(id), nullptr);
  }
  return refusal;
}

void Scheduler::force_stop(AbilityMask abilities) { switch_abilities(abilities & state_.active, nullptr); }

void Scheduler::switch_abilities(AbilityMask leaving, const Ability* next) {
  const AbilityMask entering = next != nullptr ? bit(next->links.id) : 0;
  const bool resizes = ((leaving | entering) & body_.resolved.resizers) != 0;
  const Vec3 old_centre = resizes ? detail::free_centre_of(state_) : Vec3{};
  const auto forget = [this](const Ability& one) {
    if (one.traits.memory_while_running) {
      std::fill_n(state_.memory.data() + one.links.memory_offset, one.traits.memory, std::uint8_t{0});
    }
  };
  context_.active_after_ = (state_.active & ~leaving) | entering;
  bool was_tucked = false;
  for (const AbilityId id : Each{leaving}) {
    was_tucked = was_tucked || ability(id).traits.tucks;
    ability(id).stop(context_);
    forget(ability(id));
    if (ability(id).traits.holds) {
      state_.mark(CharacterState::let_go, !context_.grounded());
    }
    state_.active &= ~bit(id);
    state_.ability_ages[id] = 0;
    state_.last_ability = ability(id).keys.concurrent ? state_.last_ability : id;
    context_.raise({EventType::ability_stopped, ability(id).links.name});
  }
  if (next != nullptr) {
    forget(*next);
    state_.active |= entering;
    state_.ability_ages[next->links.id] = 0;
    context_.raise({EventType::ability_started, next->links.name});
    next->start(context_);
    if ((entering & (body_.resolved.with_handhold | body_.resolved.floaters)) != 0) {
      context_.adopt_frame_of(*next);
    }
  }
  state_.stopping &= ~leaving;
  body_.report.switched = true;
  if (AbilityId& animated = state_.presentation.animated;
      animated < max_abilities && (leaving & bit(animated)) != 0) {
    animated = Presentation::outdated;
  }
  body_.report.rest.fingerprint = 0;
  if (((leaving | entering) & body_.compiled->with_overlay) != 0) {
    switch_overlays();
  }
  // With end caps, the pose decides the hull instead.
  if (resizes && !context_.input().end_caps) {
    const Hull hull = context_.hull_after();
    const bool grows = !detail::fits_inside(hull, context_.hull());
    if (grows && was_tucked && context_.probe().overlap(hull, state_.position)) {
      return;  // Each tick lets the hull grow into whatever room there is.
    }
    if (grows && !context_.grown_from_) {
      context_.grown_from_ = old_centre;  // The switch may have been forced, so the tick must find room.
    }
    detail::set_hull(state_, hull);
  }
}

void Scheduler::switch_overlays() {
  const detail::Compiled& compiled = *body_.compiled;
  const OverlayMask on = compiled.overlays_for(state_.active, state_.requested_overlays);
  const OverlayMask switched = on ^ state_.overlays;
  for (const std::size_t overlay : Each{switched}) {
    context_.raise({(on & bit(overlay)) != 0 ? EventType::overlay_on : EventType::overlay_off,
                    compiled.overlay_names.names[overlay]});
  }
  state_.overlays = on;
  if ((switched & compiled.effective_overlays) != 0) {
    body_.resolved = compiled.resolve(on);
    body_.report.switched = true;
  }
}

Refusal Scheduler::request(const Request& request) {
  if (!detail::is_usable(request)) {
    return {Reason::bad_request, no_collider, "a number is not finite, or is too large"};
  }
  if (request.action > Action::react) {
    return request_control(request);
  }
  const Request* outer = std::exchange(context_.request_, &request);
  const Refusal refusal = request_by_name(request);
  context_.request_ = outer;
  return refusal;
}

/// Carries out a request for a modifier or a layered move.
Refusal Scheduler::request_control(const Request& request) {
  if (!request.target || request.seconds < 0 || request.radius < 0) {
    return {Reason::bad_request, no_collider,
            request.target ? "`seconds` or `radius` is negative" : "it has no name"};
  }
  LayeredMoves moves{context_, state_};
  if (request.action == Action::remove) {
    const bool had_modifier = detail::remove_modifiers(state_, request.target);
    return moves.remove(request.target) || had_modifier
               ? Refusal{}
               : Refusal{Reason::bad_request, no_collider, "no modifier or layered move has that name"};
  }
  return request.action <= Action::add ? detail::apply_modifier(context_, state_, request)
                                       : moves.start(request);
}

/// Carries out a request for an ability, an overlay or a reaction.
Refusal Scheduler::request_by_name(const Request& request) {
  const detail::Compiled& compiled = *body_.compiled;
  if (request.action == Action::react) {
    for (const detail::Reaction& reaction : compiled.reactions) {
      if (reaction.name == request.target) {
        return request_by_name(reaction.request);
      }
    }
    return {Reason::unknown_name};
  }
  const bool of_overlay = request.action >= Action::overlay_on;
  const auto place = (of_overlay ? compiled.overlay_names : compiled.ability_names).find(request.target);
  if (!place) {
    return {Reason::unknown_name};
  }
  const auto id = static_cast<AbilityId>(*place);
  if (of_overlay) {
    const OverlayMask others = state_.requested_overlays & ~bit<OverlayMask>(id);
    state_.requested_overlays = request.action == Action::overlay_on ? others | bit<OverlayMask>(id) : others;
    switch_overlays();
    return {};
  }
  if (request.action == Action::start || request.action == Action::force_start) {
    return start(id, Cause::request, request.action == Action::force_start);
  }
  if ((state_.active & bit(id)) == 0) {
    return {Reason::not_active};
  }
  if (request.action == Action::force_stop) {
    force_stop(bit(id));
    return {};
  }
  const Refusal refusal = stop(id);
  const bool retries = ability(id).traits.retries_stop || ability(id).keys.stop == Stop::button_up;
  state_.stopping |= refusal && retries ? bit(id) : 0;
  return refusal;
}

void Scheduler::request_and_record(const Request& request) {
  const Refusal refusal = this->request(request);
  if (refusal.reason == Reason::unknown_name) {
    context_.raise({EventType::unknown_request, request.target});
  } else if (request.action > Action::react) {
    if (refusal) {
      context_.raise({EventType::request_refused, request.target, static_cast<double>(refusal.reason),
                      refusal.collider});
    }
  } else if (const auto id = body_.compiled->ability_names.find(request.target)) {
    record(static_cast<AbilityId>(*id), refusal);
  }
}

void Scheduler::record(AbilityId id, const Refusal& refusal) {
  if (refusal) {
    body_.report.refused |= bit(id);
    body_.report.refusals[id] = refusal;
  }
}

void Scheduler::react() {
  while (context_.reactions_fired_ < context_.reactions_queued_) {
    const std::size_t next = context_.reaction_queue_[context_.reactions_fired_++];
    request_and_record(body_.compiled->reactions[next].request);
  }
}

}  // namespace surefoot
