#pragma once

#include "math/digest.hpp"
#include "surefoot/collider.hpp"

namespace surefoot::detail {

/// Folds a shape's fingerprint, and everything about its collider that can affect a character at rest, into a
/// hash. Stored navigation graphs hold such a hash, so a change here makes them stale.
inline std::uint64_t digest_collider(std::uint64_t mixed, std::uint64_t shape, const Collider& collider) {
  return digest(mixed, shape, collider.id, collider.pose, collider.layer, collider.tags, collider.trigger,
                collider.zone.kind, collider.zone.vector, collider.standable, collider.one_way,
                collider.friction, collider.conveyor, collider.one_sided);
}

}  // namespace surefoot::detail
