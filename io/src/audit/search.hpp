#pragma once

#include "audit/site.hpp"
#include "surefoot/io/audit.hpp"

namespace surefoot::io::auditing {

/// The rounds that must have been tried from every place of a region before it is called a trap.
int rounds_for_a_trap(int effort);

/// Fills the atlas until there is nothing left to try, or a budget is spent. It counts places, moves and
/// ticks.
Coverage search(const Site& site, Atlas& atlas, const AuditOptions& options);

}  // namespace surefoot::io::auditing
