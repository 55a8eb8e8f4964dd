#pragma once

#include <string>

#include "checker/watch.hpp"
#include "room_soak/cast.hpp"
#include "room_soak/room.hpp"

namespace surefoot::room_soak {

/// What a call between ticks did.
struct Call {
  /// As text, for a trace.
  std::string text;
  /// The furthest that it may have moved the hull (m).
  double distance = 0;
  /// It may follow a slope, which adds height to that distance.
  bool may_walk = false;
};

/// Stands in for a game's code, and makes every kind of call on a character between ticks.
class Host {
 public:
  Host(const Cast& cast, Room& room, Character& hero, checker::Watch& watch, Dice dice)
      : cast_{cast}, room_{room}, hero_{hero}, watch_{watch}, dice_{dice} {}

  Call any_call(double time);
  /// Mostly to a free place near some furniture, and sometimes into a solid.
  Call teleport(double time);
  Call respawn(double time);

 private:
  Vec3 find_place(double time, double yaw);
  Call set_up();
  Call nudge();
  Call sit();
  Call throw_it();
  Call change();
  Call request();
  Call grapple(double time);
  Call modify();
  Call layer_move(double time);
  Call flood_events();

  const Cast& cast_;
  Room& room_;
  Character& hero_;
  checker::Watch& watch_;
  Dice dice_;
};

std::string text(Vec3 v);

}  // namespace surefoot::room_soak
