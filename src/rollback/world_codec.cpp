#include "rollback/world_codec.hpp"

#include <cmath>

#include "collision/shape_data.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t one_way_bit = 1;
constexpr std::size_t one_sided_bit = 2;
constexpr std::size_t dynamic_bit = 4;

}  // namespace

void write_shape(Writer& out, const Shape& shape) {
  out.u8(static_cast<std::size_t>(shape.kind()));
  out.f64(shape.radius());
  out.f64(shape.data().half_axis);
  out.u32(shape.planes().size());
  for (const Plane& plane : shape.planes()) {
    out.vec3(plane.normal);
    out.f64(plane.offset);
  }
  const std::vector<Triangle> triangles = shape.triangles();
  out.u32(triangles.size());
  for (const Triangle& triangle : triangles) {
    for (const Vec3f corner : triangle.corners) {
      out.f32(corner.x);
      out.f32(corner.y);
      out.f32(corner.z);
    }
    out.u32(triangle.index);
    out.u32(triangle.material);
  }
}

std::optional<Shape> read_shape(Reader& in) {
  constexpr std::size_t plane_size = 4 * sizeof(double);
  constexpr std::size_t triangle_size = 11 * sizeof(float);
  const auto kind =
      static_cast<ShapeKind>(in.up_to(static_cast<std::size_t>(ShapeKind::plane), "a shape's kind"));
  const double radius = in.f64();
  const double half_axis = in.f64();
  std::vector<Plane> planes(in.count(plane_size, Shape::max_triangles, "planes"));
  for (Plane& plane : planes) {
    plane = {in.vec3(), in.f64()};
  }
  std::vector<Triangle> triangles(in.count(triangle_size, Shape::max_triangles, "triangles"));
  for (Triangle& triangle : triangles) {
    for (Vec3f& corner : triangle.corners) {
      corner = {in.f32(), in.f32(), in.f32()};
    }
    triangle.index = in.u32();
    triangle.material = in.u32();
  }
  Result<Shape> shape = Shape::from_parts(kind, std::move(triangles), std::move(planes), radius, half_axis);
  if (!shape) {
    in.fail(shape.error().message);
    return std::nullopt;
  }
  return *std::move(shape);
}

void write_description(Writer& out, const Collider& collider) {
  out.name(collider.layer);
  out.names(collider.tags);
  out.u8(collider.trigger ? 1 : 0);
  out.u8(collider.standable ? 1 : 0);
  out.u8((collider.one_way ? one_way_bit : 0) | (collider.one_sided ? one_sided_bit : 0) |
         (collider.dynamic ? dynamic_bit : 0));
  out.name(collider.zone.kind);
  out.vec3(collider.zone.vector);
  out.f64(collider.friction);
  out.vec3(collider.conveyor);
}

Collider read_description(Reader& in) {
  const char* const flag = "a collider's flag";
  Collider collider;
  collider.layer = in.name();
  collider.tags = in.names();
  collider.trigger = in.flag(flag);
  collider.standable = in.flag(flag);
  const std::size_t flags = in.up_to(one_way_bit | one_sided_bit | dynamic_bit, flag);
  collider.one_way = (flags & one_way_bit) != 0;
  collider.one_sided = (flags & one_sided_bit) != 0;
  collider.dynamic = (flags & dynamic_bit) != 0;
  collider.zone = {in.name(), in.vec3()};
  collider.friction = in.f64();
  collider.conveyor = in.vec3();
  return collider;
}

}  // namespace surefoot::detail
