#include "level/shapes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace surefoot::godot {
namespace {

/// A round shape that is stretched unevenly becomes a convex hull with this many sides. Its surface is then
/// within 0.5% of its radius of the true one.
constexpr int round_sides = 32;
/// Scales that differ by less than this fraction count as equal.
constexpr double scale_rounding = 1e-4;

bool is_diagonal(const Basis& stretch) {
  return stretch.x.y == 0 && stretch.x.z == 0 && stretch.y.x == 0 && stretch.y.z == 0 && stretch.z.x == 0 &&
         stretch.z.y == 0;
}

Vec3 scale_of(const Basis& stretch) {
  return {std::abs(stretch.x.x), std::abs(stretch.y.y), std::abs(stretch.z.z)};
}

bool is_same_scale(double a, double b) { return std::abs(a - b) <= scale_rounding * a; }

std::vector<Vec3f> stretched(std::span<const Vec3f> points, const Basis& stretch) {
  std::vector<Vec3f> result(points.size());
  std::transform(points.begin(), points.end(), result.begin(),
                 [&](Vec3f point) { return narrow(stretch * point); });
  return result;
}

void add_ring(std::vector<Vec3f>& points, double radius, double height) {
  for (int side = 0; side < (radius > 0 ? round_sides : 1); ++side) {
    const SinCos angle = sin_cos_degrees(360.0 * side / round_sides);
    points.push_back(narrow({radius * angle.cos, height, radius * angle.sin}));
  }
}

Result<Shape> box_shape(Vec3 size, const Basis& stretch) {
  const Vec3 half = size / 2;
  if (is_diagonal(stretch)) {
    const Vec3 scale = scale_of(stretch);
    return Shape::box({half.x * scale.x, half.y * scale.y, half.z * scale.z});
  }
  std::vector<Vec3f> corners;
  for (const double x : {-half.x, half.x}) {
    for (const double y : {-half.y, half.y}) {
      corners.insert(corners.end(), {narrow({x, y, -half.z}), narrow({x, y, half.z})});
    }
  }
  return Shape::convex_hull(stretched(corners, stretch));
}

/// A sphere is a capsule whose height is its diameter.
Result<Shape> capsule_shape(double radius, double height, const Basis& stretch) {
  const Vec3 scale = scale_of(stretch);
  const double half_axis = std::max(height / 2 - radius, 0.0);
  if (is_diagonal(stretch) && is_same_scale(scale.x, scale.y) && is_same_scale(scale.x, scale.z)) {
    return half_axis > 0 ? Shape::capsule(radius * scale.x, height * scale.x)
                         : Shape::sphere(radius * scale.x);
  }
  std::vector<Vec3f> points;
  for (int ring = 0; ring <= round_sides / 4; ++ring) {
    const SinCos angle = sin_cos_degrees(360.0 * ring / round_sides);
    add_ring(points, radius * angle.cos, half_axis + radius * angle.sin);
    add_ring(points, radius * angle.cos, -half_axis - radius * angle.sin);
  }
  return Shape::convex_hull(stretched(points, stretch));
}

Result<Shape> cylinder_shape(double radius, double height, const Basis& stretch) {
  const Vec3 scale = scale_of(stretch);
  if (is_diagonal(stretch) && is_same_scale(scale.x, scale.z)) {
    return Shape::cylinder(radius * scale.x, height * scale.y);
  }
  std::vector<Vec3f> points;
  add_ring(points, radius, height / 2);
  add_ring(points, radius, -height / 2);
  return Shape::convex_hull(stretched(points, stretch));
}

/// The front of a face is anticlockwise in the indices. A stretch that mirrors would turn it inside out.
Result<Shape> mesh_shape(std::span<const Vec3f> points, std::vector<std::uint32_t> indices,
                         const Basis& stretch) {
  if (determinant(stretch) < 0) {
    std::reverse(indices.begin(), indices.end());
  }
  return Shape::mesh(stretched(points, stretch), indices);
}

Result<Shape> concave_shape(std::span<const Vec3f> corners, const Basis& stretch) {
  // The front of one of Godot's faces is clockwise.
  std::vector<std::uint32_t> indices(corners.size());
  std::iota(indices.rbegin(), indices.rend(), 0U);
  return mesh_shape(corners, std::move(indices), stretch);
}

/// A height map becomes a mesh, because Godot's holes remove single triangles, and its transform may skew it.
Result<Shape> height_map_shape(const Variant& resource, const Basis& stretch) {
  const Variant data = resource["map_data"];
  const std::span<const float> heights = data.floats();
  const auto columns = static_cast<std::uint32_t>(resource["map_width"].integer());
  const auto rows = static_cast<std::uint32_t>(heights.size() / std::max(columns, 1U));
  const auto is_hole = [&](std::uint32_t i) {
    return !(std::abs(heights[i]) < std::numeric_limits<float>::max());
  };
  std::vector<Vec3f> points;
  std::vector<std::uint32_t> indices;
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (!is_hole(a) && !is_hole(b) && !is_hole(c)) {
      indices.insert(indices.end(), {a, b, c});
    }
  };
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const std::uint32_t i = row * columns + column;
      points.push_back(
          narrow({column - (columns - 1) / 2.0, is_hole(i) ? 0 : heights[i], row - (rows - 1) / 2.0}));
      if (row + 1 < rows && column + 1 < columns) {
        add_triangle(i, i + columns, i + 1);
        add_triangle(i + 1, i + columns, i + columns + 1);
      }
    }
  }
  return mesh_shape(points, std::move(indices), stretch);
}

MirroredShape boundary_shape(const Variant& plane, const Basis& stretch) {
  const Vec3 normal = plane["normal"].vector3();
  const Vec3 point = stretch * (normal * (plane["d"].number() / length_squared(normal)));
  // A normal is transformed by the inverse transpose.
  const Basis cofactors{cross(stretch.y, stretch.z), cross(stretch.z, stretch.x),
                        cross(stretch.x, stretch.y)};
  return {Shape::plane(),
          {point, rotation_between({0, 1, 0}, normalized(cofactors * normal * determinant(stretch)))}};
}

/// Godot accepts a flat convex shape, such as one made from a PlaneMesh. It is given a little thickness.
Result<Shape> convex_shape(std::span<const Vec3f> given, const Basis& stretch) {
  constexpr double half_thickness = 0.0005;  // m
  const std::vector<Vec3f> points = stretched(given, stretch);
  if (Result<Shape> hull = Shape::convex_hull(points)) {
    return hull;
  }
  std::vector<Vec3f> thick;
  for (const Vec3f point : points) {
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      thick.insert(thick.end(),
                   {narrow(point + axis * half_thickness), narrow(point - axis * half_thickness)});
    }
  }
  return Shape::convex_hull(thick);
}

std::optional<Result<Shape>> centred_shape(const std::string& kind, const Variant& resource,
                                           const Basis& stretch) {
  if (kind == "BoxShape3D") {
    return box_shape(resource["size"].vector3(), stretch);
  }
  if (kind == "SphereShape3D" || kind == "CapsuleShape3D") {
    return capsule_shape(resource["radius"].number(), resource["height"].number(), stretch);
  }
  if (kind == "CylinderShape3D") {
    return cylinder_shape(resource["radius"].number(), resource["height"].number(), stretch);
  }
  if (kind == "HeightMapShape3D") {
    return height_map_shape(resource, stretch);
  }
  const bool is_convex = kind == "ConvexPolygonShape3D";
  const Variant points = is_convex ? resource["points"] : resource.call("get_faces");
  if (points.points().empty()) {
    return std::nullopt;
  }
  return is_convex ? convex_shape(points.points(), stretch) : concave_shape(points.points(), stretch);
}

}  // namespace

Result<std::optional<MirroredShape>> mirror_shape(const Variant& resource, const Basis& stretch) {
  const std::string kind = resource.type_name();
  if (determinant(stretch) == 0) {
    return std::optional<MirroredShape>{};
  }
  if (kind == "WorldBoundaryShape3D") {
    return std::optional{boundary_shape(resource["plane"], stretch)};
  }
  const std::optional<Result<Shape>> shape = centred_shape(kind, resource, stretch);
  if (!shape) {
    return std::optional<MirroredShape>{};
  }
  if (!*shape) {
    return Error{"its " + kind + " cannot be used: " + shape->error().message};
  }
  const bool one_sided = kind == "ConcavePolygonShape3D" && !resource["backface_collision"].flag();
  return std::optional{MirroredShape{**shape, {}, one_sided}};
}

}  // namespace surefoot::godot
