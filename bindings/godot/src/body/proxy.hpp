#pragma once

#include <optional>

#include "glue/variant.hpp"
#include "surefoot/hull.hpp"

namespace surefoot::godot {

/// A hull, and where its feet are in the body's own space.
struct PlacedHull {
  Hull hull{};
  Vec3 feet{};
  /// A long body's pitch. It is rounded, so that its shape is seldom rebuilt (degrees).
  double pitch = 0;
  friend bool operator==(const PlacedHull&, const PlacedHull&) = default;
};

/// The shape by which areas, rays and rigid bodies see a character. It is a little smaller than the hull,
/// because Godot's kinematic bodies push with unlimited force. For the same reason it replaces the user's own
/// shapes.
class Proxy {
 public:
  void fit(const Variant& body, const PlacedHull& placed);
  [[nodiscard]] bool fits(const PlacedHull& placed) const { return placed_ == placed; }
  /// Jolt takes nearly as long to step a kinematic body as Surefoot takes to move a character, and its areas
  /// and queries see a static body just as well. But `get_gravity`, which movement scripts use, is then zero.
  void set_static(const Variant& body, bool is_static);
  [[nodiscard]] bool is_static() const { return is_static_; }
  /// Empty for a shape that cannot be a hull. A cylinder becomes a capsule, and an oblong box a square one.
  [[nodiscard]] std::optional<Hull> hull_of_shape(Handle shape) const;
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
  bool is_static_ = false;
  std::int64_t owner_ = -1;
  Variant shape_;
  std::vector<Child> children_;
  /// The names of properties that are read on every move.
  Variant radius_name_{StringName{"radius"}};
  Variant height_name_{StringName{"height"}};
};

}  // namespace surefoot::godot
