#pragma once

#include "abilities/traversal/ledge_search.hpp"

// Looks that are cheaper than any ray, for abilities that are tried on every tick. False means that the
// real probes would find nothing, so leaving these out changes no result.
namespace surefoot::traversal {

/// Whether anything in the window is flat enough to be a top. A plain wall is not.
bool may_have_top(const Context& context, const LedgeRules& rules, const LedgeWindow& window);

/// Whether a solid with one of the tags may be within this distance of the hull.
bool may_have_tagged(const Context& context, const NameSet& tags, double distance);

}  // namespace surefoot::traversal
