#pragma once

#include <optional>
#include <unordered_map>

#include "surefoot/adapters/bullet.hpp"

namespace surefoot::detail {

/// Bullet's shapes as Surefoot's primitives and triangles, in their object's space.
///
/// Bullet knows most convex shapes only by their support points, with no faces. Those are made into convex
/// hulls, which are kept for as long as each survey still notes them.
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
    /// What it was made from. A change of scale, or a new shape at the same address, shows in these.
    int type = 0;
    Bounds bounds{};
    bool noted = true;

    explicit Polyhedron(const btConvexShape& shape);
    [[nodiscard]] bool matches(const btCollisionShape& shape) const;
    void give(const Pose& pose, Gatherer& out) const;
  };

  std::unordered_map<const btCollisionShape*, Polyhedron> polyhedra_;
};

/// It changes when the shape's geometry near the box does. `box` is in the shape's space.
std::uint64_t hash_shape(const btCollisionShape& shape, const Bounds& box);

}  // namespace surefoot::detail
