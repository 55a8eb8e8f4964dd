#pragma once

#include "surefoot/motor.hpp"

namespace surefoot::detail {

/// Moves any hull through the motor's stages, and keeps its yaw and pitch. `result` must have the request's
/// position and velocities, and otherwise its default values. It is defined in motor.cpp.
void move_rigid(const Motor& motor, Probe& probe, const MoveRequest& request, MoveResult& result);

SUREFOOT_INLINE MoveResult move_rigid(const Motor& motor, Probe& probe, const MoveRequest& request) {
  MoveResult result{.position = request.position, .velocity = request.velocity, .momentum = request.momentum};
  move_rigid(motor, probe, request, result);
  return result;
}

}  // namespace surefoot::detail
