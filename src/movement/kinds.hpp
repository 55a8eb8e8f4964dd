#pragma once

#include <vector>

#include "surefoot/movement.hpp"

namespace surefoot {

// Each is defined in its model's file.
MovementKind direct_kind();
MovementKind quake_kind();
MovementKind momentum_kind();

inline std::vector<MovementKind> built_in_movement() {
  return {
      direct_kind(),
      quake_kind(),
      momentum_kind(),
  };
}

}  // namespace surefoot
