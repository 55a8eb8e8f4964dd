#pragma once

#include <optional>

#include "glue/variant.hpp"
#include "surefoot/hull.hpp"

namespace surefoot::godot {

/// A hull, and where its feet are in the body's own space.
struct PlacedHull {
  Hull hull{};
  Vec3 feet{};
  friend bool operator==(const PlacedHull&, const PlacedHull&) = default;
};

/// The shape by which areas, rays and rigid bodies see a character. It is a little smaller than the hull,
/// because Godot's kinematic bodies push with unlimited force. For the same reason it replaces the user's own
/// shapes.
class Proxy {
 public:
  void fit(const Variant& body, const PlacedHull& placed);
  [[nodiscard]] bool fits(const PlacedHull& placed) const { return placed_ == placed; }
  /// Finds the body's CollisionShape3D children, and takes their shapes out of the physics world.
  void adopt_children(const Variant& body);
  /// The hull of the first of those children that is enabled.
  [[nodiscard]] std::optional<PlacedHull> hull_of_children(Handle body) const;

 private:
  struct Child {
    ObjectId node = 0;
    std::int64_t owner = 0;
  };

  std::optional<PlacedHull> placed_;
  std::int64_t owner_ = -1;
  Variant shape_;
  std::vector<Child> children_;
};

/// Empty for a shape that cannot be a hull. A cylinder becomes a capsule, and an oblong box a square one.
std::optional<Hull> hull_of_shape(Handle shape);

}  // namespace surefoot::godot
