#pragma once

#include "audit/search_context.hpp"
#include "surefoot/io/audit.hpp"

namespace surefoot::io::auditing {

/// Returns one finding for each hole.
std::vector<Finding> find_holes(const SearchContext& context, const Graph& graph);

/// Returns one finding for each connected region of trapped places.
std::vector<Finding> find_traps(const SearchContext& context, const Graph& graph,
                                const std::vector<bool>& trapped);

/// The area that the places cover, seen from above (m²). Places on different floors are counted separately.
double area_of(const std::vector<Vec3>& places, double cell_width);

}  // namespace surefoot::io::auditing
