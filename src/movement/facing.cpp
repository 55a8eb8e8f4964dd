#include <algorithm>

#include "surefoot/movement.hpp"

namespace surefoot {

void MovementModel::turn(Context& context, const Motion& motion) const {
  const CharacterState& state = context.state();
  double target = state.view_yaw;
  if (const auto& lock_on = context.input().lock_on; lock_on || keys.facing == Facing::travel) {
    const Vec3 direction = lock_on ? without(*lock_on - state.position, context.up()) : motion.wish;
    target = direction != Vec3{} ? context.yaw_of(direction) : state.yaw;
  }
  if (target == state.yaw) {
    return;
  }
  const double most = keys.turn_speed * context.dt();
  const double needed = wrap_degrees(target - state.yaw);
  context.set_yaw(most == 0 || std::abs(needed) <= most ? target
                                                        : state.yaw + std::clamp(needed, -most, most));
}

}  // namespace surefoot
