#pragma once

#include "collision/batch.hpp"

// Any volume against the spheres, capsules and cylinders of a batch. They are few, so this is scalar.
namespace surefoot::detail {

void sweep_rounded(const Batch& batch, const Cast& cast, LocalHit& best);
void overlap_rounded(const Batch& batch, const Volume& volume, LocalOverlap& best);

}  // namespace surefoot::detail
