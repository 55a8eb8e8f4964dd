#pragma once

#include "room_soak/room.hpp"
#include "surefoot/character.hpp"

namespace surefoot::room_soak {

/// Makes input. It heads for the furniture, wanders or rests, and presses every button now and then.
class Player {
 public:
  explicit Player(Dice dice) : dice_{dice} {}

  const Input& next(const Character& hero, const Room& room, double time);

 private:
  void change_plan(const Room& room);

  Dice dice_;
  Input input_;
  const Assembly* goal_ = nullptr;
  double plan_ends_ = 0;
  double presses_a_second_ = 0;
};

}  // namespace surefoot::room_soak
