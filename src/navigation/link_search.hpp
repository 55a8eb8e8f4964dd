#pragma once

#include <vector>

#include "navigation/prover.hpp"

namespace surefoot::detail::nav {

struct PatchLinks {
  std::vector<FoundLink> links;
  /// The space that the result depends on. It is empty for a patch with no border.
  std::optional<Bounds> reach;
};

/// Finds the links that start in a patch. The result depends only on the ground and the geometry nearby, and
/// not on the links of other patches.
PatchLinks search_links(const Survey& survey, const Graph& graph, PatchId patch);

/// Finds the rides on one lift.
std::vector<FoundLink> search_rides(const Survey& survey, const Graph& graph, const NavLift& lift);

}  // namespace surefoot::detail::nav
