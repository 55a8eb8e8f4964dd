// A correction replaces the predicted ticks with a new story: the events that the server's states show,
// followed by those of the replay. The game is told only the part of that story that it has not heard.
#include <algorithm>
#include <utility>

#include "character/compiled.hpp"
#include "surefoot/prediction.hpp"

namespace surefoot::detail {
namespace {

bool is_of_a_trigger(EventType type) {
  return type == EventType::trigger_entered || type == EventType::trigger_left;
}

/// These events come in pairs, and the game may keep track of what is on. So an undone one is followed by its
/// opposite, and may then come again.
bool is_paired(EventType type) {
  return (type >= EventType::ability_started && type <= EventType::height_adjusted) || is_of_a_trigger(type);
}

/// A value or a floor may differ a little between a prediction and the truth.
bool is_same_event(const Event& a, const Event& b) {
  return a.type == b.type && a.name == b.name && (a.collider == b.collider || !is_of_a_trigger(a.type)) &&
         (a.type != EventType::height_adjusted || (a.value < 0) == (b.value < 0));
}

/// Removes the first entry that passes the test, and returns whether there was one.
template <class List, class Test>
bool take_first(List& list, Test test) {
  const auto found = std::find_if(list.begin(), list.end(), test);
  if (found == list.end()) {
    return false;
  }
  list.erase(found);
  return true;
}

template <class Mask>
bool switch_bit(Mask& mask, std::optional<std::size_t> place, bool on) {
  const Mask own = place ? bit<Mask>(*place) : 0;
  return std::exchange(mask, on ? mask | own : mask & ~own) != mask;
}

}  // namespace

void EventLedger::tell(std::uint32_t tick, Events& events) {
  std::erase_if(early_, [tick](const Entry& entry) { return entry.tick < tick; });
  const bool edits = !news_.empty() || !early_.empty();
  for (const Event& event : events) {
    told_.push_back({event, tick});
    if (edits && !take_first(early_, [&](const Entry& entry) { return is_same_event(entry.event, event); })) {
      news_.push_back(event);
    }
  }
  if (edits) {
    events = {};
    const auto last = news_.begin() + static_cast<std::ptrdiff_t>(std::min(news_.size(), Events::capacity));
    std::for_each(news_.begin(), last, [&](const Event& event) { events.add(event); });
    news_.erase(news_.begin(), last);
  }
}

void EventLedger::confirm(std::uint32_t tick) {
  std::erase_if(told_, [tick](const Entry& entry) { return entry.tick <= tick; });
}

void EventLedger::begin(std::uint32_t confirmed, const CharacterState& present) {
  confirmed_ = confirmed;
  unmatched_.swap(told_);
  told_.clear();
  active_ = present.active;
  overlays_ = present.overlays;
  triggers_.assign(present.visits().begin(), present.visits().end());
}

bool EventLedger::changes_what_is_known(const Event& event, const Blueprint& blueprint) {
  const Compiled& compiled = blueprint.compiled();
  const TriggerVisit visit{event.collider, event.name};
  switch (event.type) {
    case EventType::ability_started:
    case EventType::ability_stopped:
      return switch_bit(active_, compiled.ability_names.find(event.name),
                        event.type == EventType::ability_started);
    case EventType::overlay_on:
    case EventType::overlay_off:
      return switch_bit(overlays_, compiled.overlay_names.find(event.name),
                        event.type == EventType::overlay_on);
    case EventType::trigger_entered:
      if (std::find(triggers_.begin(), triggers_.end(), visit) != triggers_.end()) {
        return false;
      }
      triggers_.push_back(visit);
      return true;
    case EventType::trigger_left:
      return std::erase(triggers_, visit) > 0;
    default:
      return true;
  }
}

void EventLedger::add(std::uint32_t tick, const Events& events, const Blueprint& blueprint) {
  for (const Event& event : events) {
    const auto is_same = [&](const Entry& entry) { return is_same_event(entry.event, event); };
    // An event usually stays on its side of the confirmed tick, so a match there comes first.
    const auto is_same_on_this_side = [&](const Entry& entry) {
      return is_same(entry) && (entry.tick > confirmed_) == (tick > confirmed_);
    };
    const bool was_told = take_first(unmatched_, is_same_on_this_side) || take_first(unmatched_, is_same) ||
                          take_first(early_, is_same);
    if (!was_told && changes_what_is_known(event, blueprint)) {
      news_.push_back(event);
    }
    if (tick > confirmed_) {
      told_.push_back({event, tick});
    }
  }
}

void EventLedger::end(std::uint32_t expiry, const Character& present, bool same_blueprint) {
  for (const Entry& entry : unmatched_) {
    if (entry.tick > confirmed_ && !is_paired(entry.event.type)) {
      early_.push_back({entry.event, expiry});
    }
  }
  if (!same_blueprint) {
    return;
  }
  // Whatever the game still believes wrongly is put right.
  CharacterState believed = present.state();
  believed.active = active_;
  believed.overlays = overlays_;
  believed.triggers = {};
  std::copy_n(triggers_.begin(), std::min(triggers_.size(), max_triggers), believed.triggers.begin());
  for (const Event& event : events_between(believed, present.state(), present.blueprint())) {
    news_.push_back(event);
  }
}

}  // namespace surefoot::detail
