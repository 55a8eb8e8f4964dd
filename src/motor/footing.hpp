#pragma once

#include "motor/support.hpp"

// Every rule of the motor that depends on the footing. Each function corrects the support that a downward
// sweep found with `hit`.
namespace surefoot::detail {

/// Decides whether an edge or a corner supports the hull, and which normal is reported.
void classify_corner(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support);

/// Lets the edge of a drop or a kerb support the feet at its full height. `hit` may be a miss.
void apply_flat_footing(const MotorBody& body, Float3 feet, const LocalHit& hit, const SupportSearch& search,
                        Support& support);

/// Takes away a walkable support if the hull's axis is over a drop, and the hull has room to slip off.
void apply_point_footing(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support);

/// The direction in which the footing eases the hull out of a wedge. Zero if the wedge supports it.
Float3 way_out_of_a_wedge(const MotorBody& body, Float3 feet, const LocalHit& hit);

}  // namespace surefoot::detail
