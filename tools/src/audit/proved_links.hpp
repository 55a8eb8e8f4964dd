#pragma once

#include "audit/search_context.hpp"
#include "surefoot/jobs.hpp"

namespace surefoot::io::auditing {

/// A link of the navigation graph, as the audit uses it.
struct ProvedLink {
  Cell start;
  Vec3 landing{};
};

/// Bakes a navigation graph around the places found so far. Its links are steered in the air, so they make
/// precise landings that random moves miss. There are none if the level cannot be baked.
std::vector<ProvedLink> find_proved_links(const Level& level, const SearchContext& context,
                                          const Graph& graph, JobSystem* jobs);

}  // namespace surefoot::io::auditing
