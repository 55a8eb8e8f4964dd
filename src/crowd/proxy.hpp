#pragma once

#include "collision/batch.hpp"
#include "math/hints.hpp"
#include "surefoot/character.hpp"

namespace surefoot::detail {

/// A character's collision shape, as the other characters see it. Every hull is described as a box, the core,
/// with a radius around it. For a long body, the two describe an end's capsule as if it stood at the middle.
struct Proxy {
  Bounds box{};
  /// The position of the hull's centre, and its rotation.
  Pose pose{};
  Vec3 core{};
  double radius = 0;
  ColliderId id = no_collider;
  Name layer{};
  /// Null when every layer is solid.
  const NameSet* solid_layers = nullptr;
  std::span<const ColliderId> ignored{};
  /// It is 0 while the character gives way.
  float weight = 0;
  /// The velocity, which a lighter character steps aside from.
  Vec3f velocity{};
  /// From a long body's middle to its front end, in the space of `pose`. It is zero for an upright hull.
  Vec3f front{};
  /// The member that the character rides.
  ColliderId mount = no_collider;
  bool solid = true;
  /// The character rides or may start to, so it is stepped after all the mounts.
  bool is_rider = false;

  [[nodiscard]] bool is_long() const { return has_long_bodies && unlikely(front.x != 0 || front.z != 0); }
};

/// For a long body, call `lengthen` on the result.
Proxy proxy_of(const Hull& hull, const Pose& feet, ColliderId id, Name layer);
Proxy proxy_of(const Character& character, const Input& input, Vec3 feet, ColliderId id, Name layer);

/// A hash of everything that `gather_proxy` depends on.
std::uint64_t hash(const Proxy& proxy);

/// Blocking is mutual: if either passes through the other, neither blocks.
bool block_each_other(const Proxy& a, const Proxy& b);

/// Whether `own` walks on regardless of `other`, which then has to step aside.
inline bool outweighs(const Proxy& own, const Proxy& other) {
  return own.weight > 0 && own.weight >= 2 * other.weight;
}

/// The horizontal direction in which `own` steps out of the way of a heavier character.
Vec3 way_aside(const Proxy& own, const Proxy& heavier);

/// How far `own` must move to be free of `other` (m). It is zero or less if they do not overlap.
double penetration(const Proxy& own, const Proxy& other);

/// The horizontal direction that separates `own` from `other`. If they share an axis, their ids decide it.
Vec3 separation_direction(const Proxy& own, const Proxy& other);

/// Passes the proxy to a query as a collider, shrunk on every side by `inset`.
void gather_proxy(const Proxy& proxy, double inset, bool standable, Gatherer& out);

}  // namespace surefoot::detail
