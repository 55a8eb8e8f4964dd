#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::io {

/// Any mix of turning, scaling, mirroring and moving: where the three axes and the origin go.
struct Affine {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin{};

  /// Scale, then turn, then move.
  static Affine from(const Pose& pose, Vec3 scale = {1, 1, 1});

  [[nodiscard]] Vec3 vector(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] Vec3 point(Vec3 p) const { return vector(p) + origin; }
  [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }
  /// Whether it keeps shapes: it only turns, moves and scales evenly.
  [[nodiscard]] bool keeps_shape() const;
  /// The turn of one that keeps shapes.
  [[nodiscard]] Quat rotation() const;
};

/// `inner`, then `outer`.
Affine operator*(const Affine& outer, const Affine& inner);

/// Triangles at full precision, before they become a Part.
struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  /// None, or one a triangle.
  std::vector<std::uint32_t> materials;

  /// Mirroring keeps the front of each triangle in front.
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
/// Of no points, an empty box at the origin.
Bounds bounds_of(std::span<const Vec3> points);

/// Along the polygon's normal, and twice as long as its area.
Vec3 area_vector(std::span<const Vec3> corners);

/// Cuts a polygon, convex or not, into triangles: three of its corners' places for each.
std::vector<std::uint32_t> triangulate(std::span<const Vec3> corners);

/// The yaw that faces along a direction.
double yaw_of(Vec3 forward);
inline Vec3 forward_of(double yaw) { return rotate(rotation_about({0, 1, 0}, yaw), {0, 0, -1}); }

}  // namespace surefoot::io
