#pragma once

#include "audit/scout.hpp"

namespace surefoot::io::auditing {

/// Tries a place's next round of moves: first walks, then plain jumps and each button wherever a walk met a
/// wall or a drop, and from then on random stunts. It depends on the seed, the place and the atlas alone.
Harvest try_round(Scout& scout, PlaceId from, std::uint64_t seed);

}  // namespace surefoot::io::auditing
