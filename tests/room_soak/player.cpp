#include "room_soak/player.hpp"

namespace surefoot::room_soak {

void Player::change_plan(const Room& room) {
  plan_ends_ += dice_.magnitude(0.05, 3);
  presses_a_second_ = dice_.one_of({0.0, 1.0, 1.0, 8.0});
  input_ = {};
  goal_ = nullptr;
  if (dice_.chance(0.15)) {
    return;
  }
  input_.pitch = dice_.between(-80, 80);
  if (dice_.chance(0.45)) {
    goal_ = &room.assemblies[dice_.below(room.assemblies.size())];
    input_.move = {0, 1};
    return;
  }
  // With the view left alone, it can shimmy and climb along what it faces.
  if (dice_.chance(0.6)) {
    const double yaw = dice_.between(-180, 180);
    input_.yaw = dice_.chance(0.3) ? 45 * std::round(yaw / 45) : yaw;
  }
  input_.move = dice_.one_of<Move>({{0, 1}, {0, 1}, {0, 1}, {0, 0.3}, {1, 0}, {-1, 0}, {0, -1}, {0.7, 0.7}});
}

const Input& Player::next(const Character& hero, const Room& room, double time) {
  if (time > plan_ends_) {
    plan_ends_ = time;
    change_plan(room);
  }
  if (goal_ != nullptr) {
    const Vec3 way = without(room.spot_of(*goal_, time) - hero.position(), hero.view().up());
    // Once it is near, it keeps its heading and so walks into what is there.
    if (length(way) > room.scale()) {
      input_.yaw = hero.view().yaw_of(way);
    } else {
      goal_ = nullptr;
    }
  }
  const auto buttons = hero.blueprint().buttons();
  if (!buttons.empty() && dice_.chance(presses_a_second_ * 2 * room.dt())) {
    const Name button = dice_.chance(0.4) ? Name{"jump"} : Name{dice_.pick(buttons)};
    input_.hold(button, !input_.buttons.contains(button));
  }
  return input_;
}

}  // namespace surefoot::room_soak
