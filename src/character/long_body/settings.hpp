#pragma once

#include "character/compiled.hpp"

// The settings of long bodies, and the combinations that they rule out.
namespace surefoot::detail {

/// A lower body would have its underside nearer the ground, so a crouch would not fit inside the standing
/// hull.
inline double min_long_height(const Hull& hull) { return 3 * hull.radius; }

Status prepare_long_body(Motor& motor);
/// Checks the overlays and the abilities.
Status check_long_body(const Compiled& compiled);

}  // namespace surefoot::detail
