// Which starts and stops a tick tries, and in what order.
#include "character/compiled.hpp"
#include "character/scheduler.hpp"

namespace surefoot {
namespace {

using detail::bit;
using detail::Each;

bool stops_on_release(const Ability& ability) {
  return ability.keys.stop == Stop::button_up || ability.keys.stop == Stop::axis;
}

}  // namespace

AbilityMask Scheduler::automatic_starts() const {
  const detail::Resolved& resolved = body_.resolved;
  AbilityMask tried = resolved.automatic;
  for (const AbilityId id : Each{resolved.automatic_in_others}) {
    tried |= (ability(id).links.automatic_in & state_.active) != 0 ? bit(id) : 0;
  }
  const AbilityMask unmet = (context_.grounded() ? resolved.need_air : resolved.need_ground) |
                            (context_.has_move_input() ? 0 : resolved.need_move) |
                            (state_.triggers[0].collider != no_collider ? 0 : resolved.need_zone);
  return tried & resolved.enabled & ~state_.active & ~unmet;
}

AbilityMask Scheduler::zone_starts() const {
  AbilityMask tried = 0;
  for (const TriggerVisit& visit : state_.visits()) {
    for (const AbilityId id : Each{visit.zone ? body_.resolved.by_zone : 0}) {
      tried |= ability(id).links.zones.contains(visit.zone) ? bit(id) : 0;
    }
  }
  return tried & ~state_.active;
}

AbilityMask Scheduler::button_starts(const Buttons& buttons) const {
  const detail::Resolved& resolved = body_.resolved;
  AbilityMask tried = 0;
  for (const AbilityId id :
       Each{buttons.live() != 0 ? resolved.by_button & (~state_.active | resolved.restartable) : 0}) {
    tried |=
        (ability(id).links.buttons & buttons.live()) != 0 && buttons.starting(ability(id)) != 0 ? bit(id) : 0;
  }
  return tried;
}

bool Scheduler::can_sleep() const {
  const AbilityMask tried = automatic_starts() | zone_starts();
  for (const AbilityId id : Each{state_.active | body_.resolved.observers | tried}) {
    if (((tried & bit(id)) != 0 && is_cooling_down(ability(id))) || !ability(id).can_sleep(context_)) {
      return false;
    }
  }
  return state_.stopping == 0;
}

void Scheduler::read_release(const Ability& running, const Buttons& buttons) {
  const AbilityMask own = bit(running.links.id);
  if (!context_.down(running)) {
    state_.stopping |= (buttons.released() & running.links.buttons) != 0 ? own : 0;
  } else if ((state_.stopping & own) != 0 && context_.pressed(running)) {
    state_.stopping &= ~own;
    context_.use_press(running);
  }
}

void Scheduler::stop_by_press(AbilityId id, const Buttons& buttons) {
  const Ability& running = ability(id);
  const ButtonMask asking = buttons.stopping(running);
  if (asking == 0 || !context_.running(running)) {
    return;
  }
  const Refusal refusal = stop(id);
  record(id, refusal);
  state_.stopping |= refusal && running.traits.retries_stop ? bit(id) : 0;
  if (!refusal || running.keys.stop != Stop::button_down) {
    Buttons::use(state_, asking, Buttons::spent);
  }
}

AbilityMask Scheduler::run_stops(const Buttons& buttons) {
  AbilityMask waiting = 0;
  for (const AbilityId id : Each{state_.active}) {
    const Ability& running = ability(id);
    const bool touched = (running.links.buttons & buttons.live()) != 0;
    if (touched && stops_on_release(running)) [[unlikely]] {
      read_release(running, buttons);
    }
    if (const ButtonMask asking = touched ? buttons.stopping(running) : ButtonMask{0}) [[unlikely]] {
      for (const AbilityId higher : Each{button_starts(buttons) & (bit(id) - 1)}) {
        waiting |= (ability(higher).links.buttons & asking) != 0 ? bit(id) : 0;
      }
      if ((waiting & bit(id)) == 0) {
        stop_by_press(id, buttons);
      }
    }
    if ((state_.active & bit(id)) == 0) {
      continue;
    }
    if ((state_.stopping & bit(id)) != 0 || !running.keys.enabled) [[unlikely]] {
      record(id, stop(id));
    } else if (detail::likely(running.keys.stop != Stop::manual) &&
               detail::unlikely(running.finished(context_))) {
      stop(id);
    }
  }
  return waiting;
}

void Scheduler::try_start(AbilityId id, const Buttons& buttons, AbilityMask by_zone, AbilityMask automatic) {
  const Ability& next = ability(id);
  if (const ButtonMask asking =
          (next.links.buttons & buttons.live()) != 0 ? buttons.starting(next) : ButtonMask{0}) {
    const Refusal refusal = start(id, Cause::button);
    record(id, refusal);
    if (!refusal) {
      Buttons::use(state_, asking, id);
      // After a tap or a buffered press, the button is up already.
      state_.stopping |= stops_on_release(next) && !context_.down(next) ? bit(id) : 0;
      return;
    }
  }
  if ((by_zone & bit(id)) != 0) {
    record(id, start(id, Cause::zone));
  } else if ((automatic & bit(id)) != 0) {
    start(id, Cause::automatic);
  }
}

void Scheduler::run(const Buttons& buttons) {
  // Read before the stops, so that a zone does not undo a stop in the same tick.
  const AbilityMask by_zone = state_.triggers[0].collider != no_collider ? zone_starts() : 0;
  const AbilityMask waiting = run_stops(buttons);
  const AbilityMask by_button = button_starts(buttons);
  const AbilityMask asked = by_button | by_zone | waiting;
  AbilityMask automatic = automatic_starts();
  AbilityMask left = asked | automatic;
  if (asked == 0) [[likely]] {
    // In most ticks nothing is asked for and nothing starts.
    const AbilityMask started = start_first_of(automatic);
    automatic = started != 0 ? automatic_starts() : 0;
    left = automatic & ~(2 * started - 1);
  }
  while (left != 0) {
    const AbilityId id = detail::highest(left);
    const AbilityMask before = state_.active;
    if ((waiting & bit(id)) != 0) {
      stop_by_press(id, buttons);
    } else {
      try_start(id, buttons, by_zone, automatic);
    }
    automatic = state_.active != before ? automatic_starts() : automatic;
    left = (asked | automatic) & ~detail::first_bits(id + 1U);
  }
  // A disabled ability's refusal is not reported if another ability used the same press.
  for (const AbilityId id : Each{by_button & ~body_.resolved.enabled}) {
    body_.report.refused &= buttons.starting(ability(id)) != 0 ? ~AbilityMask{0} : ~bit(id);
  }
}

}  // namespace surefoot
