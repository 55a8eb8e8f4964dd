#pragma once

#include "surefoot/movement.hpp"

namespace surefoot {

// Each is defined in its model's file, and listed in presets/registry.cpp.
MovementKind direct_kind();
MovementKind quake_kind();
MovementKind momentum_kind();
MovementKind gait_kind();

}  // namespace surefoot
