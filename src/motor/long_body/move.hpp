#pragma once

#include "surefoot/motor.hpp"

namespace surefoot::detail {

/// Moves any hull through the motor's stages, and keeps its yaw and pitch. It is defined in motor.cpp.
MoveResult move_rigid(const Motor& motor, Probe& probe, const MoveRequest& request);

}  // namespace surefoot::detail
