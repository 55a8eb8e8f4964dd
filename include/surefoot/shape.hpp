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

enum class ShapeKind : std::uint8_t {
  mesh,
  box,
  sphere,
  capsule,
  convex_hull,
  height_field,
  cylinder,
  plane
};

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

/// A grid of heights. Sample (column, row) stands at x = column * cell_x, z = row * cell_z.
struct HeightGrid {
  /// Rows of `columns` samples.
  std::span<const float> heights{};
  std::size_t columns = 0;
  double cell_x = 1;
  double cell_z = 1;
  /// Empty, or one number for each cell, in rows of `columns - 1`. A cell whose number is not 0 is left out.
  std::span<const std::uint8_t> holes{};
};

/// Geometry in its own space. It never changes, and copies share their data, so one shape can be placed
/// many times. Vertices are floats: keep them near the shape's origin, and put distance in the pose.
///
/// Meshes and height fields are sheets with no inside. They collide from both sides, unless their collider is
/// `one_sided`. The other shapes are solid.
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
  /// Along Y, and centred on its origin. It is exactly round.
  static Result<Shape> cylinder(double radius, double height);
  /// All that is below y = 0, for at least 4,000 km each way.
  static Shape plane();
  /// The least convex solid around the points.
  static Result<Shape> convex_hull(std::span<const Vec3f> points);
  /// Rows of `columns` samples. Sample (column, row) stands at x = column * cell_size, z = row * cell_size.
  static Result<Shape> height_field(std::span<const float> heights, std::size_t columns, double cell_size);
  /// The same, with oblong cells or holes.
  static Result<Shape> height_field(const HeightGrid& grid);

  /// A shape that was stored, exactly as it was. `half_axis` is from the centre of a capsule or a cylinder to
  /// that of a cap.
  static Result<Shape> from_parts(ShapeKind kind, std::vector<Triangle> triangles, std::vector<Plane> planes,
                                  double radius, double half_axis);

  [[nodiscard]] ShapeKind kind() const;
  [[nodiscard]] Bounds bounds() const;
  /// Of a sphere, capsule or cylinder; 0 for the others.
  [[nodiscard]] double radius() const;
  /// The faces of a box, convex hull or plane; none for the others.
  [[nodiscard]] std::span<const Plane> planes() const;
  /// A copy of the triangles that were kept, in their given order. Spheres, capsules and cylinders have none.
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
