#pragma once

#include "collision/batch.hpp"
#include "surefoot/hull.hpp"

// The near set's queries for a long body. Its two ends are upright capsules, which the kernels test. Its
// trunk is tested in trunk.cpp.
namespace surefoot::detail {

class NearSet;

bool is_valid_long_body(const Hull& hull);

/// A region that holds a long body through a move.
Region long_region(const NearSet& set, const Volume& volume, Float3 move);

// These two replace `best` if they find something that beats it.
void sweep_long(NearSet& set, const Cast& cast, LocalHit& best);
void overlap_long(const NearSet& set, const Batch& batch, const Volume& volume, LocalOverlap& best);

/// The deepest overlap with a surface. Unlike `NearSet::overlap`, it does not notice a body that is buried.
LocalOverlap overlap_surfaces(NearSet& set, const Volume& volume);

struct TrunkOverlap : LocalOverlap {
  /// Where along the spine the overlap is, from -1 at the back to 1 at the front.
  float station;
};

/// The deepest overlap of the trunk alone, if it is deeper than `min_depth`.
TrunkOverlap overlap_trunk(NearSet& set, const Volume& volume, float min_depth);

}  // namespace surefoot::detail
