#pragma once

#include <array>
#include <optional>

#include "collision/batch.hpp"
#include "collision/separation.hpp"

// The exact geometry of a cylinder with flat ends, at any angle.
namespace surefoot::detail {

/// The distance from a cylinder to a volume whose centre is at `centre`.
Separation cylinder_separation(const Rounded& shape, const Volume& volume, Vec3 centre);

struct CylinderContact {
  Vec3 point;
  Vec3 face_normal;
  /// The volume's foremost point meets a flat end or the side, and not a rim.
  bool on_face;
  bool on_side;
};

/// Where a volume touches a cylinder, given the normal of their separation.
CylinderContact cylinder_contact(const Rounded& shape, const Volume& volume, Vec3 centre, Vec3 normal);

struct CapTriangle {
  std::array<Vec3, 3> corners;
  Vec3 normal;
};

/// A triangle that stands for a flat end within a box. One of its edges is tangent to the rim where that is
/// nearest the box's centre. There is none if the end is clear of the box.
std::optional<CapTriangle> cap_triangle(const Rounded& shape, bool is_first_end, const Bounds& box);

}  // namespace surefoot::detail
