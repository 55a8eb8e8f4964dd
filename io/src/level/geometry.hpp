#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::io {

/// An affine transform, stored as the images of the three axes and of the origin.
struct Affine {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin{};

  /// Scales, then rotates, then translates.
  static Affine from(const Pose& pose, Vec3 scale = {1, 1, 1});

  [[nodiscard]] Vec3 vector(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] Vec3 point(Vec3 p) const { return vector(p) + origin; }
  [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }
  /// Whether the transform only rotates, translates and scales uniformly.
  [[nodiscard]] bool keeps_shape() const;
  /// The rotation. It is valid only if `keeps_shape` is true.
  [[nodiscard]] Quat rotation() const;
};

/// Applies `inner` first, and then `outer`.
Affine operator*(const Affine& outer, const Affine& inner);

/// Triangles at full precision, before they become a Part.
struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  /// Empty, or one material index per triangle.
  std::vector<std::uint32_t> materials;

  /// A mirroring transform also reverses the winding, so that front faces stay front faces.
  void transform(const Affine& affine);
  /// Adds a convex polygon.
  void add_fan(std::span<const Vec3> corners, std::uint32_t material = 0);
};

inline Bounds grown(const Bounds& box, Vec3 p) {
  return {{std::min(box.min.x, p.x), std::min(box.min.y, p.y), std::min(box.min.z, p.z)},
          {std::max(box.max.x, p.x), std::max(box.max.y, p.y), std::max(box.max.z, p.z)}};
}
inline Vec3 centre_of(const Bounds& box) { return (box.min + box.max) * 0.5; }
inline bool touch(const Bounds& a, const Bounds& b, double margin = 0) {
  return a.min.x <= b.max.x + margin && b.min.x <= a.max.x + margin && a.min.y <= b.max.y + margin &&
         b.min.y <= a.max.y + margin && a.min.z <= b.max.z + margin && b.min.z <= a.max.z + margin;
}
std::vector<Vec3> corners_of(const Bounds& box);
/// With no points, the result is an empty box at the origin.
Bounds bounds_of(std::span<const Vec3> points);

/// The polygon's normal, scaled to twice its area.
Vec3 area_vector(std::span<const Vec3> corners);

/// Triangulates a convex or concave polygon. Returns three indices into `corners` per triangle.
std::vector<std::uint32_t> triangulate(std::span<const Vec3> corners);

/// The yaw that faces along a direction.
double yaw_of(Vec3 forward);
inline Vec3 forward_of(double yaw) { return rotate(rotation_about({0, 1, 0}, yaw), {0, 0, -1}); }

}  // namespace surefoot::io
