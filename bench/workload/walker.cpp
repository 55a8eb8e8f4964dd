#include "workload/walker.hpp"

#include <algorithm>

namespace surefoot::workload {

Command walk(double yaw, double speed) {
  const SinCos turn = sin_cos_degrees(yaw);
  return {Vec3{-turn.sin, 0, -turn.cos} * speed, yaw};
}

MoveRequest Walker::request(const Rig& rig, const Command& command, double dt) const {
  MoveRequest move{feet, command.velocity * dt, foothold, command.velocity, {}, dt};
  if (grounded() && !command.jump) {
    return move;
  }
  const double start = grounded() ? rig.jump_speed : vertical_speed;
  move.velocity.y = std::max(start - rig.gravity * dt, -rig.max_fall_speed);
  move.displacement.y = (start + move.velocity.y) / 2 * dt;
  if (move.foothold) {
    move.foothold->grounded = false;
  }
  return move;
}

MoveResult Walker::move(const GeometrySource& world, const Rig& rig, const MoveRequest& request) {
  Probe probe{world, feet};
  const MoveResult result = rig.motor.move(probe, request);
  feet = result.position;
  foothold = result.ground;
  vertical_speed = result.ground.grounded ? 0 : result.velocity.y;
  return result;
}

void Walker::step(const GeometrySource& world, const Rig& rig, const Command& command, double dt) {
  if (foothold && world.may_have_movers()) {
    Probe probe{world, feet};
    feet = rig.motor.ride(probe, feet, *foothold, dt).position;
  }
  move(world, rig, request(rig, command, dt));
}

}  // namespace surefoot::workload
