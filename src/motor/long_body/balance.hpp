#pragma once

#include "motor/long_body/spine.hpp"

// Which ground a long body stands on, and whether it stays there. Both functions need a settled spine.
namespace surefoot::detail {

/// The ground of the end that the body is carried by, or null if neither end touches the ground.
const Support* carrying_ground(const Spine& spine);

/// The direction in which a body slips off a drop, or zero if it stands. It stands if both its ends are
/// supported, if its middle is, or if slipping would not let it fall. `contact` is the point that it rests
/// on.
Float3 way_to_topple(const Spine& spine, Float3 contact);

}  // namespace surefoot::detail
