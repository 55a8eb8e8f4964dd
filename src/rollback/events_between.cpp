// Works out what happened to a character from two of its states.
#include <algorithm>
#include <utility>

#include "character/compiled.hpp"
#include "character/layered_moves.hpp"
#include "surefoot/snapshot.hpp"

namespace surefoot {
namespace {

class StateComparison {
 public:
  StateComparison(const CharacterState& before, const CharacterState& after, const detail::Compiled& compiled)
      : before_{before}, after_{after}, compiled_{compiled} {}

  Events run() {
    const AbilityMask known = detail::first_bits(compiled_.abilities.size());
    const AbilityMask switched = known & ((before_.active ^ after_.active) | switched_twice());
    add_abilities(switched & before_.active, EventType::ability_stopped);
    // These ran only between the two states.
    add_abilities(switched & ~before_.active & ~after_.active, EventType::ability_started);
    add_abilities(switched & ~before_.active & ~after_.active, EventType::ability_stopped);
    add_abilities(switched & after_.active, EventType::ability_started);
    add_overlays();
    add_ground();
    add_triggers(before_, after_, EventType::trigger_left);
    add_triggers(after_, before_, EventType::trigger_entered);
    for (const auto& [flag, type] : {std::pair{CharacterState::crushed, EventType::crushed},
                                     std::pair{CharacterState::stuck, EventType::stuck},
                                     std::pair{CharacterState::fell_out, EventType::fell_out}}) {
      add_if(after_.has(flag) && !before_.has(flag), {type});
    }
    add_if(after_.presentation.launches != before_.presentation.launches, {EventType::launched});
    add_if(after_.presentation.kills != before_.presentation.kills, {EventType::killed});
    add_if(after_.presentation.respawns != before_.presentation.respawns, {EventType::respawned});
    add_ended_controls();
    return events_;
  }

 private:
  void add_if(bool happened, const Event& event) {
    if (happened) {
      events_.add(event);
    }
  }

  /// An ability whose age has not grown by the time between the states has started or stopped in that time.
  [[nodiscard]] AbilityMask switched_twice() const {
    constexpr double clock_rounding = 1.5;  // ms
    const double elapsed = (after_.time - before_.time) * 1000;
    AbilityMask found = 0;
    for (std::size_t id = 0; id < compiled_.abilities.size(); ++id) {
      const double expected = std::min<double>(before_.ability_ages[id] + elapsed, long_ago);
      found |= after_.ability_ages[id] < expected - clock_rounding ? detail::bit(id) : 0;
    }
    return found;
  }

  void add_abilities(AbilityMask abilities, EventType type) {
    for (const AbilityId id : detail::Each{abilities}) {
      const Ability& ability = *compiled_.abilities[id].objects[0];
      events_.add({type, ability.links.name});
      const double change = ability.traits.height_adjustment * (type == EventType::ability_started ? 1 : -1);
      add_if(ability.traits.family == stance_family && change != 0,
             {EventType::height_adjusted, ability.links.name, change});
    }
  }

  void add_overlays() {
    const std::vector<Name>& names = compiled_.overlay_names.names;
    for (const std::size_t overlay :
         detail::Each{(before_.overlays ^ after_.overlays) & detail::first_bits(names.size())}) {
      events_.add(
          {(after_.overlays & detail::bit(overlay)) != 0 ? EventType::overlay_on : EventType::overlay_off,
           names[overlay]});
    }
  }

  void add_ground() {
    const Presentation& shown = after_.presentation;
    const std::vector<Name>& names = compiled_.ability_names.names;
    add_if(shown.jumps != before_.presentation.jumps,
           {EventType::jumped, shown.jumper < names.size() ? names[shown.jumper] : Name{}, shown.jump_speed});
    const bool was_grounded = before_.has(CharacterState::was_grounded);
    const bool is_grounded = after_.has(CharacterState::was_grounded);
    const bool landed = shown.landings != before_.presentation.landings;
    add_if(was_grounded && (landed || !is_grounded), {EventType::left_ground});
    add_if(landed,
           {.type = EventType::landed, .value = shown.landing_speed, .collider = after_.foothold.collider});
    add_if(landed && !is_grounded, {EventType::left_ground});
  }

  void add_triggers(const CharacterState& inside, const CharacterState& outside, EventType type) {
    const auto others = outside.visits();
    for (const TriggerVisit& visit : inside.visits()) {
      add_if(std::find(others.begin(), others.end(), visit) == others.end(),
             {.type = type, .name = visit.zone, .collider = visit.collider});
    }
  }

  void add_ended_controls() {
    const auto has = [](const auto& list, Name name) {
      return std::any_of(list.begin(), list.end(), [name](const auto& entry) { return entry.name == name; });
    };
    Name last{};
    for (const Modifier& modifier : before_.modifiers) {
      const bool ran_out =
          modifier.ends_at != 0 && modifier.ends_at < after_.time && !has(after_.modifiers, modifier.name);
      add_if(ran_out && std::exchange(last, modifier.name) != modifier.name,
             {EventType::modifier_ended, modifier.name});
    }
    for (const LayeredMove& move : before_.layered_moves) {
      add_if(move.name && !has(after_.layered_moves, move.name),
             {EventType::move_ended, move.name, distance_left(move, after_)});
    }
    // This move may have run only between the two states.
    const Name ended = after_.presentation.ended_move;
    add_if(after_.presentation.ended_moves != before_.presentation.ended_moves &&
               (!has(before_.layered_moves, ended) || has(after_.layered_moves, ended)),
           {EventType::move_ended, ended});
  }

  const CharacterState& before_;
  const CharacterState& after_;
  const detail::Compiled& compiled_;
  Events events_;
};

}  // namespace

Events events_between(const CharacterState& before, const CharacterState& after, const Blueprint& blueprint) {
  return StateComparison{before, after, blueprint.compiled()}.run();
}

}  // namespace surefoot
