#include "handles.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

std::vector<Vec3f> points_of(const float* numbers, std::size_t count) {
  std::vector<Vec3f> points(count);
  for (std::size_t i = 0; i < count; ++i) {
    points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  }
  return points;
}

sf_status hand_over(Result<Shape> shape, sf_shape** out) {
  if (!shape) {
    return fail(SF_ERROR_GEOMETRY, shape.error().message);
  }
  *out = new sf_shape{*std::move(shape)};
  return SF_OK;
}

sf_status hand_over(const Result<ColliderId>& id, uint32_t* out) {
  if (!id) {
    return fail(SF_ERROR_GEOMETRY, id.error().message);
  }
  if (out != nullptr) {
    *out = *id;
  }
  return SF_OK;
}

Collider collider_or_default(const sf_collider* given) {
  return given != nullptr ? from_c(read(given)) : Collider{};
}

sf_status check_id(const sf_world* world, uint32_t id) {
  return world->own.collider(id) != nullptr
             ? SF_OK
             : fail(SF_ERROR_NOT_FOUND, "there is no collider with id " + std::to_string(id));
}

}  // namespace

sf_status sf_shape_create_mesh(const float* vertices, uint32_t vertex_count, const uint32_t* indices,
                               uint32_t index_count, const uint32_t* materials, sf_shape** out) {
  SF_REQUIRE(out);
  SF_ARGUMENT((vertices != nullptr || vertex_count == 0) && (indices != nullptr || index_count == 0),
              "vertices or indices is null");
  return hand_over(Shape::mesh(points_of(vertices, vertex_count), {indices, index_count},
                               {materials, materials != nullptr ? index_count / 3 : 0}),
                   out);
}

sf_status sf_shape_create_box(const sf_vec3* half_extents, sf_shape** out) {
  SF_REQUIRE(half_extents, out);
  return hand_over(Shape::box(from_c(*half_extents)), out);
}

sf_status sf_shape_create_sphere(double radius, sf_shape** out) {
  SF_REQUIRE(out);
  return hand_over(Shape::sphere(radius), out);
}

sf_status sf_shape_create_capsule(double radius, double height, sf_shape** out) {
  SF_REQUIRE(out);
  return hand_over(Shape::capsule(radius, height), out);
}

sf_status sf_shape_create_cylinder(double radius, double height, sf_shape** out) {
  SF_REQUIRE(out);
  return hand_over(Shape::cylinder(radius, height), out);
}

sf_status sf_shape_create_plane(sf_shape** out) {
  SF_REQUIRE(out);
  return hand_over(Shape::plane(), out);
}

sf_status sf_shape_create_convex_hull(const float* points, uint32_t point_count, sf_shape** out) {
  SF_REQUIRE(points, out);
  return hand_over(Shape::convex_hull(points_of(points, point_count)), out);
}

sf_status sf_shape_create_height_field(const float* heights, uint32_t columns, uint32_t rows,
                                       double cell_size, sf_shape** out) {
  return sf_shape_create_height_grid(heights, columns, rows, cell_size, cell_size, nullptr, out);
}

sf_status sf_shape_create_height_grid(const float* heights, uint32_t columns, uint32_t rows, double cell_x,
                                      double cell_z, const uint8_t* holes, sf_shape** out) {
  SF_REQUIRE(heights, out);
  SF_ARGUMENT(std::uint64_t{columns} * rows <= Shape::max_triangles, "there are too many samples");
  const std::size_t flags =
      holes != nullptr && columns > 0 && rows > 0 ? std::size_t{columns - 1} * (rows - 1) : 0;
  return hand_over(
      Shape::height_field({{heights, std::size_t{columns} * rows}, columns, cell_x, cell_z, {holes, flags}}),
      out);
}

void sf_shape_destroy(sf_shape* shape) { delete shape; }

uint32_t sf_shape_triangle_count(const sf_shape* shape) {
  return shape != nullptr ? count_of(shape->shape.triangle_count()) : 0;
}

uint32_t sf_shape_dropped_triangles(const sf_shape* shape) {
  return shape != nullptr ? count_of(shape->shape.dropped_triangles()) : 0;
}

sf_status sf_shape_triangles(const sf_shape* shape, float* corners, uint32_t capacity) {
  SF_REQUIRE(shape, corners);
  if (capacity < shape->shape.triangle_count()) {
    return fail(SF_ERROR_CAPACITY, "the shape has " + std::to_string(shape->shape.triangle_count()) +
                                       " triangles, and there is room for " + std::to_string(capacity));
  }
  for (const Triangle& triangle : shape->shape.triangles()) {
    for (const auto [x, y, z] : triangle.corners) {
      corners = std::copy_n(std::array{x, y, z}.data(), 3, corners);
    }
  }
  return SF_OK;
}

sf_status sf_collider_init(sf_collider* collider, uint32_t size) {
  [[maybe_unused]] const sf_collider sized{.size = size};
  SF_ARGUMENT(collider != nullptr, "collider is null");
  SF_OPTIONAL(&sized);
  collider->size = size;
  return write(collider, to_c(Collider{}));
}

sf_status sf_world_create(sf_world** out) {
  SF_REQUIRE(out);
  *out = new sf_world;
  return SF_OK;
}

sf_status sf_world_copy(const sf_world* world, sf_world** out) {
  SF_REQUIRE(world, out);
  *out = new sf_world{*world};
  return SF_OK;
}

void sf_world_destroy(sf_world* world) { delete world; }

sf_status sf_world_add(sf_world* world, const sf_shape* shape, const sf_collider* collider,
                       uint32_t* out_id) {
  SF_REQUIRE(world, shape);
  SF_OPTIONAL(collider);
  return hand_over(world->own.add(shape->shape, collider_or_default(collider)), out_id);
}

sf_status sf_world_add_box(sf_world* world, const sf_vec3* min, const sf_vec3* max,
                           const sf_collider* collider, uint32_t* out_id) {
  SF_REQUIRE(world, min, max);
  SF_OPTIONAL(collider);
  return hand_over(world->own.add_box(from_c(*min), from_c(*max), collider_or_default(collider)), out_id);
}

sf_status sf_world_remove(sf_world* world, uint32_t id) {
  SF_REQUIRE(world);
  return report(world->own.remove(id), SF_ERROR_NOT_FOUND);
}

sf_status sf_world_begin_tick(sf_world* world) {
  SF_REQUIRE(world);
  world->own.begin_tick();
  return SF_OK;
}

sf_status sf_world_move(sf_world* world, uint32_t id, const sf_pose* from, const sf_pose* to) {
  SF_REQUIRE(world, to);
  SF_TRY(check_id(world, id));
  return report(
      from != nullptr ? world->own.move(id, from_c(*from), from_c(*to)) : world->own.move(id, from_c(*to)),
      SF_ERROR_ARGUMENT);
}

sf_status sf_world_teleport(sf_world* world, uint32_t id, const sf_pose* pose) {
  SF_REQUIRE(world, pose);
  SF_TRY(check_id(world, id));
  return report(world->own.teleport(id, from_c(*pose)), SF_ERROR_ARGUMENT);
}

sf_status sf_world_collider(const sf_world* world, uint32_t id, sf_collider* out) {
  SF_REQUIRE(world, out);
  SF_TRY(check_id(world, id));
  return write(out, to_c(*world->own.collider(id)));
}

sf_status sf_world_shape(const sf_world* world, uint32_t id, sf_shape** out) {
  SF_REQUIRE(world, out);
  SF_TRY(check_id(world, id));
  return hand_over(*world->own.shape(id), out);
}

uint32_t sf_world_ids(const sf_world* world, uint32_t* ids, uint32_t capacity) {
  const std::vector<ColliderId> all = world != nullptr ? world->own.ids() : std::vector<ColliderId>{};
  std::copy_n(all.begin(), ids != nullptr ? std::min<std::size_t>(all.size(), capacity) : 0, ids);
  return count_of(all.size());
}

sf_status sf_world_bounds(const sf_world* world, sf_bounds* out) {
  SF_REQUIRE(world, out);
  const std::optional<Bounds> bounds = world->source().bounds();
  if (!bounds) {
    return fail(SF_ERROR_NOT_FOUND, "the world has no solid geometry, or its source gives no bounds");
  }
  *out = {to_c(bounds->min), to_c(bounds->max)};
  return SF_OK;
}
