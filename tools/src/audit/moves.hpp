#pragma once

#include "audit/explorer.hpp"

namespace surefoot::io::auditing {

/// Tries the next round of moves from a place. The first round walks. The second tries each button wherever a
/// walk met a wall or a drop, and later rounds try random moves. The results depend only on the seed, the
/// place and the graph.
MoveResults try_round(Explorer& explorer, PlaceId from, std::uint64_t seed);

}  // namespace surefoot::io::auditing
