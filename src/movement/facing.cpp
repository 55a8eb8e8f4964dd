#include <algorithm>

#include "surefoot/movement.hpp"

namespace surefoot {

double MovementModel::wanted_yaw(const Context& context, const Motion& motion) const {
  const CharacterState& state = context.state();
  const auto& lock_on = context.input().lock_on;
  if (!lock_on && keys.facing == Facing::view) {
    return state.view_yaw;
  }
  if (const Move& stick = context.input().move;
      !lock_on && stick.right == 0 && stick.forward > 0 && motion.wish == context.wish()) {
    return state.view_yaw;  // This is exact, whereas converting to a vector and back would round.
  }
  const Vec3 direction = lock_on ? without(*lock_on - state.position, context.up()) : motion.wish;
  return direction != Vec3{} ? context.yaw_of(direction) : state.yaw;
}

void MovementModel::turn(Context& context, const Motion& motion) const {
  const CharacterState& state = context.state();
  const double target = wanted_yaw(context, motion);
  if (target == state.yaw) {
    return;
  }
  const double max_turn = context.modified(Stat::turn_speed, keys.turn_speed) * context.dt();
  const double needed = wrap_degrees(target - state.yaw);
  context.set_yaw(max_turn == 0 || std::abs(needed) <= max_turn
                      ? target
                      : state.yaw + std::clamp(needed, -max_turn, max_turn));
}

}  // namespace surefoot
