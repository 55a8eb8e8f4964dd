#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/watch.hpp"
#include "room_soak/cast.hpp"

namespace surefoot::room_soak {

struct Finding {
  std::string kind;
  std::string detail{};
};

/// What a whole character promises beyond its hull's motion, which the checker watches.
class Promises {
 public:
  Promises(const Cast& cast, const World& world);

  /// Call it after each tick, when the watch has seen the tick. `before` is the state that the tick started
  /// from.
  std::optional<Finding> check(const CharacterState& before, const Character& hero, checker::Watch& watch);
  /// The host has changed the character, so what follows is no continuation of what went before.
  void interrupt() { flips_ = 0; }

 private:
  struct Trigger {
    checker::Tracked shape;
    /// The character has been told of it, and has not been clear of it since.
    bool reported = false;
  };

  std::optional<Finding> check_crush(const Character& hero, checker::Watch& watch);
  std::optional<Finding> check_triggers(const CharacterState& before, const Character& hero,
                                        const checker::Watch& watch);
  std::optional<Finding> check_hull(const Character& hero, checker::Watch& watch);
  std::optional<Finding> check_snag(const Character& hero, const checker::Watch& watch);
  std::optional<Finding> check_up(const CharacterState& before, const Character& hero);

  const Cast& cast_;
  const World& world_;
  std::vector<Trigger> triggers_;
  /// A `crushed` event has come, and a mover has been inside the hull ever since.
  bool squeezed_ = false;
  /// Large turns of up in quick succession, and the ticks since the last.
  Vec3 last_turn_{};
  int flips_ = 0;
  int ticks_since_flip_ = 0;
  bool zone_moved_ = false;
  /// In the last tick, the hull kept a size that is no stance's, with room above it.
  bool could_have_grown_ = false;
  /// That of the reference frame, at the end of the last tick.
  Vec3f frame_velocity_{};
  /// How long the motor has run out of slides and stood still, where smaller moves would have got on (s).
  double snagged_for_ = 0;
};

}  // namespace surefoot::room_soak
