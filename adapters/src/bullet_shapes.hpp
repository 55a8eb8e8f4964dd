#pragma once

#include <optional>
#include <unordered_map>

#include "surefoot/adapters/bullet.hpp"

namespace surefoot::detail {

/// Bullet's shapes as Surefoot's primitives and triangles, in their object's space.
///
/// Bullet knows most convex shapes only by their support points, with no faces. Those are made into convex
/// hulls, which stay cached for as long as `note` is called for them in each update.
class BulletShapes {
 public:
  void note(const btCollisionShape& shape);
  void forget_unnoted();

  /// `box` is in the shape's space.
  void give(const btCollisionShape& shape, const Bounds& box, Gatherer& out) const;

 private:
  struct Polyhedron {
    std::vector<Triangle> triangles;
    std::vector<Plane> planes;
    /// Identifies the source shape, to detect a change of scale or a new shape at the same address.
    int type = 0;
    Bounds bounds{};
    bool noted = true;

    explicit Polyhedron(const btConvexShape& shape);
    [[nodiscard]] bool matches(const btCollisionShape& shape) const;
    void give(const Pose& pose, Gatherer& out) const;
  };

  std::unordered_map<const btCollisionShape*, Polyhedron> polyhedra_;
};

/// A hash that changes when the shape's geometry near the box changes. `box` is in the shape's space.
std::uint64_t hash_shape(const btCollisionShape& shape, const Bounds& box);

}  // namespace surefoot::detail
