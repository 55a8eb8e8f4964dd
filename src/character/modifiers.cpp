#include "character/modifiers.hpp"

#include <algorithm>

#include "character/kinematics.hpp"
#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

std::span<const Modifier> modifiers_of(const CharacterState& state) {
  return {state.modifiers.data(), state.modifier_count};
}

}  // namespace

double View::apply_modifiers(Stat stat, double value) const {
  // For these two, 0 means that there is no limit, so a modifier must neither change 0 nor produce it.
  const bool is_limit = stat == Stat::turn_speed || stat == Stat::max_fall_speed;
  if (is_limit && value == 0) {
    return 0;
  }
  constexpr double min_limit = 1e-9;
  double factor = 1;
  for (const Modifier& modifier : modifiers_of(state())) {
    if (modifier.stat == stat) {
      value += modifier.action == Action::add ? modifier.amount : 0;
      factor *= modifier.action == Action::multiply ? modifier.amount : 1;
    }
  }
  return std::clamp(value * factor, is_limit ? min_limit : 0, Range::limit);
}

double View::speed_factor() const {
  if (state().modifier_count == 0) [[likely]] {
    return 1;
  }
  const double speed = movement().keys.speed > 0 ? movement().keys.speed : 1;
  return apply_modifiers(Stat::speed, speed) / speed;
}

bool View::has_modifier(Name name) const {
  const auto all = modifiers_of(state());
  return std::any_of(all.begin(), all.end(),
                     [name](const Modifier& modifier) { return modifier.name == name; });
}

namespace detail {

Refusal apply_modifier(Context& context, CharacterState& state, const Request& request) {
  if (request.action == Action::multiply && request.number < 0) {
    return {Reason::bad_request, no_collider, "a factor cannot be negative"};
  }
  const auto all = modifiers_of(state);
  const auto same = std::find_if(all.begin(), all.end(), [&](const Modifier& old) {
    return old.name == request.target && old.stat == request.stat && old.action == request.action;
  });
  const auto index = static_cast<std::size_t>(same - all.begin());
  if (index == max_modifiers) {
    context.raise({EventType::limit_reached, "modifiers", max_modifiers});
    return {Reason::limit_reached, no_collider, "modifiers"};
  }
  // The clock is at the end of the tick already, and the modifier applies from the tick's start.
  const double ends_at = request.seconds > 0 ? state.time - context.dt() + request.seconds : 0;
  state.modifiers[index] = {request.number, ends_at, request.target, request.stat, request.action};
  state.modifier_count = static_cast<std::uint8_t>(std::max(all.size(), index + 1));
  return {};
}

bool remove_modifiers(CharacterState& state, Name name) {
  return erase_entries(state.modifiers, state.modifier_count,
                       [name](const Modifier& modifier) { return modifier.name == name; });
}

void expire_modifiers(Context& context, CharacterState& state) {
  const double now = state.time - context.dt() + duration_rounding;
  Name last_ended{};
  erase_entries(state.modifiers, state.modifier_count, [&](const Modifier& modifier) {
    const bool has_ended = modifier.ends_at != 0 && modifier.ends_at <= now;
    // One name may cover several stats.
    if (has_ended && std::exchange(last_ended, modifier.name) != modifier.name) {
      context.raise({EventType::modifier_ended, modifier.name});
    }
    return has_ended;
  });
}

bool has_timed_modifier(const CharacterState& state) {
  const auto all = modifiers_of(state);
  return std::any_of(all.begin(), all.end(), [](const Modifier& modifier) { return modifier.ends_at != 0; });
}

}  // namespace detail
}  // namespace surefoot
