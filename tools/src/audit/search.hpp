#pragma once

#include "audit/search_context.hpp"
#include "surefoot/io/audit.hpp"

namespace surefoot::io::auditing {

/// The rounds that must have been tried from every place of a region before it is called a trap.
int rounds_for_a_trap(int effort);

/// Expands the graph until there is nothing left to try or a budget is used up. Returns the counts of places,
/// moves and ticks.
Coverage search(const Level& level, const SearchContext& context, Graph& graph, const AuditOptions& options);

}  // namespace surefoot::io::auditing
