#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"

namespace surefoot {

namespace detail {
struct ShapeData;
}

enum class ShapeKind : std::uint8_t { mesh, box, sphere, capsule, convex_hull, height_field };

/// The points p with dot(normal, p) = offset. The normal is a unit vector that points out of a solid.
struct Plane {
  Vec3 normal{};
  double offset = 0;
};

struct Triangle {
  std::array<Vec3f, 3> corners{};
  /// Its place in the mesh as it was given.
  std::uint32_t index = 0;
  std::uint32_t material = 0;
};

/// Geometry in its own space. It never changes, and copies share their data, so one shape can be placed
/// many times. Vertices are floats: keep them near the shape's origin, and put distance in the pose.
///
/// Boxes, spheres, capsules and convex hulls are solid. Meshes and height fields are sheets that collide
/// from both sides and have no inside.
class Shape {
 public:
  static constexpr std::size_t max_triangles = 20'000'000;

  /// Three indices a triangle, and either no materials or one a triangle. Triangles with no area are
  /// dropped and counted.
  static Result<Shape> mesh(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices,
                            std::span<const std::uint32_t> materials = {});
  /// Centred on its origin, as are the sphere and the capsule.
  static Result<Shape> box(Vec3 half_extents);
  static Result<Shape> sphere(double radius);
  /// Along Y. The height includes both caps.
  static Result<Shape> capsule(double radius, double height);
  /// The least convex solid around the points.
  static Result<Shape> convex_hull(std::span<const Vec3f> points);
  /// Rows of `columns` samples. Sample (column, row) stands at x = column * cell_size, z = row * cell_size.
  static Result<Shape> height_field(std::span<const float> heights, std::size_t columns, double cell_size);

  /// A shape that was stored, exactly as it was. `half_axis` is from a capsule's centre to that of a cap.
  static Result<Shape> from_parts(ShapeKind kind, std::vector<Triangle> triangles, std::vector<Plane> planes,
                                  double radius, double half_axis);

  [[nodiscard]] ShapeKind kind() const;
  [[nodiscard]] Bounds bounds() const;
  /// Of a sphere or capsule; 0 for the others.
  [[nodiscard]] double radius() const;
  /// The faces of a box or convex hull; none for the others.
  [[nodiscard]] std::span<const Plane> planes() const;
  /// A copy of the triangles that were kept, in their given order. Spheres and capsules have none.
  [[nodiscard]] std::vector<Triangle> triangles() const;
  [[nodiscard]] std::size_t triangle_count() const;
  [[nodiscard]] std::size_t dropped_triangles() const;
  [[nodiscard]] std::size_t memory_bytes() const;

  [[nodiscard]] const detail::ShapeData& data() const { return *data_; }

 private:
  explicit Shape(detail::ShapeData&& data);

  std::shared_ptr<const detail::ShapeData> data_;
};

}  // namespace surefoot
