#pragma once

#include "audit/site.hpp"
#include "surefoot/io/audit.hpp"

namespace surefoot::io::auditing {

/// One for each hole.
std::vector<Finding> find_holes(const Site& site, const Atlas& atlas);

/// One for each region of the places that are marked as trapped.
std::vector<Finding> find_traps(const Site& site, const Atlas& atlas, const std::vector<bool>& trapped);

/// The area that places cover, seen from above (m²). Those on different floors count apart.
double area_of(const std::vector<Vec3>& places, double cell_width);

}  // namespace surefoot::io::auditing
