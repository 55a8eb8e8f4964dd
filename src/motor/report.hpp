#pragma once

#include <bit>
#include <cstddef>
#include <cstring>

#include "motor/support.hpp"

// Converts what the ground sensor found to the `Ground` that the caller gets.
namespace surefoot::detail {

/// The vectors of a `Foothold`, in local space, and its flags.
struct LocalFoothold {
  Float3 normal;
  Float3 tangent_normal;
  Float3 offset;
  Float3 slip;
  bool walkable;
  bool grounded;
  bool wedged;
};

/// Callers copy a foothold straight after a move. That copy would stall if the foothold had been written
/// member by member, so this writes it in four whole parts.
SUREFOOT_INLINE void store_foothold(const LocalFoothold& from, ColliderId collider, Foothold& to) {
  static_assert(std::endian::native == std::endian::little && sizeof(Foothold) == 56);
  static_assert(offsetof(Foothold, slip) == 36 && offsetof(Foothold, walkable) == 52 &&
                offsetof(Foothold, found) == 54);
  const auto store = [&to](std::size_t offset, auto part) {
    std::memcpy(reinterpret_cast<std::byte*>(&to) + offset, &part, sizeof part);
  };
  store(0, joined<0>(from.normal.v, from.tangent_normal.v));
  store(16, joined<1>(from.tangent_normal.v, from.offset.v));
  store(32, joined<2>(from.offset.v, from.slip.v));
  const auto flag = [](bool is_set, std::size_t offset) {
    return static_cast<std::uint64_t>(is_set) << (8 * (offset - offsetof(Foothold, collider)));
  };
  store(offsetof(Foothold, collider), collider | flag(from.walkable, offsetof(Foothold, walkable)) |
                                          flag(from.grounded, offsetof(Foothold, grounded)) |
                                          flag(true, offsetof(Foothold, found)) |
                                          flag(from.wedged, offsetof(Foothold, wedged)));
}

/// Fills in all of `ground` but the distance, the triangle and the material.
SUREFOOT_INLINE void report_foothold(const NearSet& set, const LocalFoothold& foothold, Float3 point,
                                     const Owner& owner, Ground& ground) {
  if (has_fast_paths && likely(set.upright())) {
    store_foothold(foothold, owner.id, ground);
  } else {
    ground.normal = set.compact_direction(foothold.normal);
    ground.tangent_normal = set.compact_direction(foothold.tangent_normal);
    ground.offset = set.compact_direction(foothold.offset);
    ground.slip = set.compact_direction(foothold.slip);
    ground.collider = owner.id;
    ground.walkable = foothold.walkable;
    ground.grounded = foothold.grounded;
    ground.found = true;
    ground.wedged = foothold.wedged;
  }
  ground.point = set.to_world(point);
  ground.surface.collider = owner.id;
  ground.surface.layer = Name::from_hash(owner.layer);
  // A bit cast would copy the tags through the stack.
  std::memcpy(static_cast<void*>(&ground.surface.tags), &owner.tags, sizeof owner.tags);
  ground.friction = owner.friction;
}

/// `ground` must have its default values.
SUREFOOT_INLINE void report(const NearSet& set, const Support& support, Float3 feet, bool grounded,
                            Ground& ground) {
  if (!support.found) {
    return;
  }
  report_foothold(set,
                  {support.normal, support.floor, support.point - feet, support.slip, support.walkable,
                   grounded, support.wedged},
                  support.point, support.piece.owner, ground);
  ground.distance = max(support.drop, 0);
  ground.surface.triangle = support.piece.index;
  ground.surface.material = support.piece.material;
}

}  // namespace surefoot::detail
