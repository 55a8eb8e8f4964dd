#include "surefoot/shape.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "collision/convex_hull.hpp"
#include "collision/shape_data.hpp"
#include "math/bounds.hpp"
#include "math/digest.hpp"
#include "math/sort.hpp"

namespace surefoot {
namespace detail {

std::array<Plane, 6> box_planes(Vec3 half_extents) {
  const auto [x, y, z] = half_extents;
  return {
      {{{0, 1, 0}, y}, {{-1, 0, 0}, x}, {{1, 0, 0}, x}, {{0, 0, -1}, z}, {{0, 0, 1}, z}, {{0, -1, 0}, y}}};
}

}  // namespace detail

namespace {

using detail::ShapeData;

/// Floats are a metre apart here, so a larger coordinate must be a mistake (m).
constexpr double max_coordinate = 1e7;

bool is_size(double size) { return size > 0 && size <= max_coordinate; }

Status check_points(std::span<const Vec3f> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!is_finite(points[i]) || detail::largest_part(points[i]) > max_coordinate) {
      return Error{"vertex " + std::to_string(i) + " is not a finite point within 10,000 km of the origin"};
    }
  }
  return {};
}

Status check_triangle_count(std::size_t count) {
  if (count > Shape::max_triangles) {
    return Error{std::to_string(count) + " triangles are more than the limit of " +
                 std::to_string(Shape::max_triangles)};
  }
  return {};
}

ShapeData from_triangles(ShapeKind kind, std::vector<Triangle> triangles) {
  ShapeData data{.kind = kind};
  data.dropped_triangles = std::erase_if(triangles, [](const Triangle& triangle) {
    return !detail::triangle_normal(triangle.corners[0], triangle.corners[1], triangle.corners[2]);
  });
  data.triangle_count = triangles.size();
  if (!triangles.empty()) {
    data.bounds = {triangles[0].corners[0], triangles[0].corners[0]};
  }
  double reach_squared = 0;
  for (const Triangle& triangle : triangles) {
    data.fingerprint = detail::digest(data.fingerprint, triangle);
    for (const Vec3f corner : triangle.corners) {
      data.bounds = detail::merged(data.bounds, Bounds{corner, corner});
      reach_squared = std::max(reach_squared, length_squared(corner));
    }
  }
  data.reach = kind == ShapeKind::plane ? 2 * max_coordinate : std::sqrt(reach_squared);
  data.bounds.min.y = kind == ShapeKind::plane ? -max_coordinate : data.bounds.min.y;
  data.tree = detail::build_mesh_tree(triangles);
  if (detail::has_shortcuts) {
    // The shortcut grid is sized so that a mesh uses at most this many bytes per triangle.
    const std::size_t allowance = data.tree.packed.empty() ? 98 : 39;
    const std::size_t bytes = allowance * triangles.size();
    data.shortcuts = {data.tree,
                      {detail::to_float(data.bounds.min), detail::to_float(data.bounds.max)},
                      bytes - std::min(bytes, sizeof data + data.tree.memory_bytes())};
  }
  return data;
}

void append(std::vector<Triangle>& triangles, Vec3f a, Vec3f b, Vec3f c) {
  triangles.push_back({{a, b, c}, static_cast<std::uint32_t>(triangles.size())});
}

ShapeData rounded(ShapeKind kind, double radius, double half_axis) {
  const Vec3 half{radius, kind == ShapeKind::cylinder ? half_axis : radius + half_axis, radius};
  return {.kind = kind, .bounds = {-half, half}, .radius = radius, .half_axis = half_axis, .reach = radius};
}

}  // namespace

Shape::Shape(ShapeData&& data) {
  data.fingerprint = detail::digest(data.fingerprint, data.kind, data.radius, data.half_axis);
  for (const Plane& plane : data.planes) {
    data.fingerprint = detail::digest(data.fingerprint, plane);
  }
  data_ = std::make_shared<const ShapeData>(std::move(data));
}

Result<Shape> Shape::mesh(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices,
                          std::span<const std::uint32_t> materials) {
  const std::size_t count = indices.size() / 3;
  if (indices.size() % 3 != 0) {
    return Error{"a mesh needs three indices a triangle, but has " + std::to_string(indices.size())};
  }
  if (!materials.empty() && materials.size() != count) {
    return Error{"a mesh of " + std::to_string(count) + " triangles has " + std::to_string(materials.size()) +
                 " materials: give one a triangle, or none"};
  }
  for (const Status& status : {check_triangle_count(count), check_points(vertices)}) {
    if (!status) {
      return status.error();
    }
  }
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= vertices.size()) {
      return Error{"triangle " + std::to_string(i / 3) + " uses vertex " + std::to_string(indices[i]) +
                   ", but the mesh has " + std::to_string(vertices.size()) + " vertices"};
    }
  }
  std::vector<Triangle> triangles;
  triangles.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    append(triangles, vertices[indices[3 * i]], vertices[indices[3 * i + 1]], vertices[indices[3 * i + 2]]);
    triangles.back().material = materials.empty() ? 0 : materials[i];
  }
  return Shape{from_triangles(ShapeKind::mesh, std::move(triangles))};
}

Result<Shape> Shape::box(Vec3 half_extents) {
  if (!is_size(half_extents.x) || !is_size(half_extents.y) || !is_size(half_extents.z)) {
    return Error{"a box needs a size above 0, and under 20,000 km, along each axis"};
  }
  std::vector<Triangle> triangles;
  for (const auto& [a, b, c] : detail::box_faces(half_extents)) {
    append(triangles, narrow(a), narrow(b), narrow(c));
  }
  ShapeData data = from_triangles(ShapeKind::box, std::move(triangles));
  const auto planes = detail::box_planes(narrow(half_extents));
  data.planes.assign(planes.begin(), planes.end());
  data.is_small_box = data.dropped_triangles == 0 && 2 * data.reach < detail::MeshTree::wide_leaf;
  return Shape{std::move(data)};
}

Result<Shape> Shape::sphere(double radius) {
  if (!is_size(radius)) {
    return Error{"a sphere needs a radius above 0 and under 10,000 km"};
  }
  return Shape{rounded(ShapeKind::sphere, radius, 0)};
}

Result<Shape> Shape::capsule(double radius, double height) {
  if (!is_size(radius) || !is_size(height) || height < 2 * radius) {
    return Error{"a capsule needs a radius above 0, and a height of at least twice that"};
  }
  return Shape{rounded(ShapeKind::capsule, radius, height / 2 - radius)};
}

Result<Shape> Shape::cylinder(double radius, double height) {
  if (!is_size(radius) || !is_size(height)) {
    return Error{"a cylinder needs a radius and a height above 0 and under 10,000 km"};
  }
  return Shape{rounded(ShapeKind::cylinder, radius, height / 2)};
}

Shape Shape::plane() {
  constexpr auto far = static_cast<float>(max_coordinate);
  ShapeData data =
      from_triangles(ShapeKind::plane, {{{{{-far, 0, -far / 2}, {0, 0, far}, {far, 0, -far / 2}}}}});
  data.planes = {{{0, 1, 0}, 0}};
  return Shape{std::move(data)};
}

Result<Shape> Shape::convex_hull(std::span<const Vec3f> points) {
  if (const Status status = check_points(points); !status) {
    return status.error();
  }
  std::vector<Triangle> triangles;
  std::vector<Plane> planes;
  for (const auto& [a, b, c] : detail::convex_hull_faces(points)) {
    append(triangles, points[a], points[b], points[c]);
    if (const auto normal = detail::triangle_normal(points[a], points[b], points[c])) {
      planes.push_back({*normal, dot(*normal, points[a])});
    }
  }
  if (planes.size() < 4) {
    return Error{"a convex hull needs four points that are not in one plane"};
  }
  ShapeData data = from_triangles(ShapeKind::convex_hull, std::move(triangles));
  data.planes = std::move(planes);
  data.dropped_triangles = 0;  // The caller supplied no triangles.
  return Shape{std::move(data)};
}

Result<Shape> Shape::height_field(std::span<const float> heights, std::size_t columns, double cell_size) {
  return height_field({heights, columns, cell_size, cell_size});
}

Result<Shape> Shape::height_field(const HeightGrid& grid) {
  const auto [heights, columns, cell_x, cell_z, holes] = grid;
  if (columns < 2 || heights.size() % columns != 0 || heights.size() / columns < 2) {
    return Error{"a height field needs at least two whole rows of at least two samples, but has " +
                 std::to_string(heights.size()) + " samples in rows of " + std::to_string(columns)};
  }
  if (!is_size(cell_x) || !is_size(cell_z)) {
    return Error{"a height field needs a cell size above 0 and under 10,000 km"};
  }
  const std::size_t rows = heights.size() / columns;
  const std::size_t cells = (rows - 1) * (columns - 1);
  if (!holes.empty() && holes.size() != cells) {
    return Error{"a height field of " + std::to_string(cells) + " cells has " + std::to_string(holes.size()) +
                 " hole flags: give one a cell, or none"};
  }
  if (const Status status = check_triangle_count(2 * cells); !status) {
    return status.error();
  }
  std::vector<Vec3f> points;
  points.reserve(heights.size());
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      points.push_back(narrow({static_cast<double>(column) * cell_x, heights[row * columns + column],
                               static_cast<double>(row) * cell_z}));
    }
  }
  if (const Status status = check_points(points); !status) {
    return status.error();
  }
  std::vector<Triangle> triangles;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (holes.empty() || holes[cell] == 0) {
      const std::size_t i = cell + cell / (columns - 1);
      const auto index = static_cast<std::uint32_t>(2 * cell);
      triangles.push_back({{points[i], points[i + columns], points[i + 1]}, index});
      triangles.push_back({{points[i + 1], points[i + columns], points[i + columns + 1]}, index + 1});
    }
  }
  return Shape{from_triangles(ShapeKind::height_field, std::move(triangles))};
}

Result<Shape> Shape::from_parts(ShapeKind kind, std::vector<Triangle> triangles, std::vector<Plane> planes,
                                double radius, double half_axis) {
  if (kind == ShapeKind::cylinder) {
    return cylinder(radius, 2 * half_axis);
  }
  if (kind == ShapeKind::sphere || kind == ShapeKind::capsule) {
    if (!is_size(radius) || !(half_axis == 0 || is_size(half_axis))) {
      return Error{"a sphere or capsule needs a size above 0 and under 10,000 km"};
    }
    return Shape{rounded(kind, radius, half_axis)};
  }
  for (const Triangle& triangle : triangles) {
    if (const Status status = check_points(triangle.corners); !status) {
      return status.error();
    }
  }
  for (const Plane& plane : planes) {
    constexpr double unit_rounding = 1e-6;
    if (!(std::fabs(length_squared(plane.normal) - 1) < unit_rounding) ||
        !(std::fabs(plane.offset) <= 2 * max_coordinate)) {
      return Error{"a solid's plane needs a unit normal, and an offset within 20,000 km"};
    }
  }
  ShapeData data = from_triangles(kind, std::move(triangles));
  data.planes = std::move(planes);
  return Shape{std::move(data)};
}

ShapeKind Shape::kind() const { return data_->kind; }
Bounds Shape::bounds() const { return data_->bounds; }
double Shape::radius() const { return data_->radius; }
std::span<const Plane> Shape::planes() const { return data_->planes; }
std::size_t Shape::triangle_count() const { return data_->triangle_count; }
std::size_t Shape::dropped_triangles() const { return data_->dropped_triangles; }

std::vector<Triangle> Shape::triangles() const {
  std::vector<Triangle> triangles = detail::triangles_in(data_->tree);
  detail::sort_items(triangles.begin(), triangles.end(),
                     [](const Triangle& a, const Triangle& b) { return a.index < b.index; });
  return triangles;
}

std::size_t Shape::memory_bytes() const {
  return sizeof(ShapeData) + data_->tree.memory_bytes() + data_->shortcuts.memory_bytes() +
         data_->planes.capacity() * sizeof(Plane);
}

}  // namespace surefoot
