#pragma once

#include <array>
#include <numbers>
#include <tuple>

#include "surefoot/math.hpp"

// Godot's single-precision vector types, with their layouts. Its Vector3 is Vec3f.
namespace surefoot::godot {

struct Vector2 {
  float x = 0;
  float y = 0;
};

struct Vector3i {
  int x = 0;
  int y = 0;
  int z = 0;
  friend bool operator<(const Vector3i& a, const Vector3i& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  }
};

struct Colour4 {
  float red = 0;
  float green = 0;
  float blue = 0;
  float alpha = 1;
};

struct Transform3D {
  std::array<Vec3f, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3f origin{};
  friend bool operator==(const Transform3D&, const Transform3D&) = default;
};

/// A linear map, as the images of the three axes.
struct Basis {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  friend bool operator==(const Basis&, const Basis&) = default;
};

inline Vec3 operator*(const Basis& basis, Vec3 v) { return basis.x * v.x + basis.y * v.y + basis.z * v.z; }
inline Basis operator*(const Basis& a, const Basis& b) { return {a * b.x, a * b.y, a * b.z}; }
inline double determinant(const Basis& basis) { return dot(cross(basis.x, basis.y), basis.z); }

/// A transform as a stretch, followed by a rigid pose. The stretch holds the scale, any skew and any
/// mirroring.
struct Placement {
  Pose pose{};
  Basis stretch{};
};

Basis basis_of(const Transform3D& transform);
Transform3D transform_of(const Basis& basis, Vec3 origin);
Transform3D transform_of(const Pose& pose);
Placement placement_of(const Basis& basis, Vec3 origin);
inline Placement placement_of(const Transform3D& transform) {
  return placement_of(basis_of(transform), transform.origin);
}
bool is_finite(const Transform3D& transform);
/// Whether two stretches differ by no more than the rounding of a turning node's transform.
bool is_same_stretch(const Basis& a, const Basis& b);
/// The pose `inner`, which is relative to `outer`, in the space that `outer` stands in.
inline Pose compose(const Pose& outer, const Pose& inner) {
  return {to_world(outer, inner.position), outer.rotation * inner.rotation};
}

constexpr double to_radians(double degrees) { return degrees * (std::numbers::pi / 180); }
constexpr double to_degrees(double radians) { return radians * (180 / std::numbers::pi); }

Bounds merge_bounds(const Bounds& a, const Bounds& b);
Bounds place_bounds(const Bounds& box, const Pose& pose);
inline Bounds grow_bounds(const Bounds& box, double margin) {
  const Vec3 extra{margin, margin, margin};
  return {box.min - extra, box.max + extra};
}
inline bool bounds_touch(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z &&
         a.min.y <= b.max.y && b.min.y <= a.max.y;
}

}  // namespace surefoot::godot
