#include "convert.hpp"
#include "surefoot/host_space.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

/// Validates the space and the direction of conversion, and then calls `change(space, inward)`.
template <class Change>
sf_status convert(const sf_space* given, int32_t way, const Change& change) {
  const Result<HostSpace> space = HostSpace::from_axes(from_c(given->right), from_c(given->up),
                                                       from_c(given->forward), given->units_per_metre);
  if (!space || (way != SF_FROM_HOST && way != SF_TO_HOST)) {
    return fail(SF_ERROR_ARGUMENT,
                space ? "the way must be SF_FROM_HOST or SF_TO_HOST" : space.error().message);
  }
  change(*space, way == SF_FROM_HOST);
  return SF_OK;
}

using VectorChange = Vec3 (HostSpace::*)(Vec3) const;

sf_status convert(const sf_space* given, int32_t way, sf_vec3* vector, VectorChange in, VectorChange out) {
  return convert(given, way, [&](const HostSpace& space, bool inward) {
    *vector = to_c((space.*(inward ? in : out))(from_c(*vector)));
  });
}

}  // namespace

sf_status sf_space_named(const char* engine, sf_space* out) {
  SF_REQUIRE(engine, out);
  const Result<HostSpace> space = HostSpace::named(engine);
  if (!space) {
    return fail(SF_ERROR_NOT_FOUND, space.error().message);
  }
  *out = {to_c(space->right()), to_c(space->up()), to_c(space->forward()), space->units_per_metre()};
  return SF_OK;
}

sf_status sf_space_point(const sf_space* space, int32_t way, sf_vec3* point) {
  SF_REQUIRE(space, point);
  return convert(space, way, point, &HostSpace::point_in, &HostSpace::point_out);
}

sf_status sf_space_direction(const sf_space* space, int32_t way, sf_vec3* direction) {
  SF_REQUIRE(space, direction);
  return convert(space, way, direction, &HostSpace::direction_in, &HostSpace::direction_out);
}

sf_status sf_space_size(const sf_space* space, int32_t way, sf_vec3* size) {
  SF_REQUIRE(space, size);
  return convert(space, way, size, &HostSpace::size_in, &HostSpace::size_out);
}

sf_status sf_space_pose(const sf_space* space, int32_t way, sf_pose* pose) {
  SF_REQUIRE(space, pose);
  return convert(space, way, [pose](const HostSpace& host, bool inward) {
    *pose = to_c(inward ? host.pose_in(from_c(*pose)) : host.pose_out(from_c(*pose)));
  });
}

sf_status sf_space_bounds(const sf_space* space, int32_t way, sf_bounds* bounds) {
  SF_REQUIRE(space, bounds);
  return convert(space, way, [bounds](const HostSpace& host, bool inward) {
    const Bounds given{from_c(bounds->min), from_c(bounds->max)};
    const Bounds changed = inward ? host.bounds_in(given) : host.bounds_out(given);
    *bounds = {to_c(changed.min), to_c(changed.max)};
  });
}

sf_status sf_space_yaw(const sf_space* space, int32_t way, double* degrees) {
  SF_REQUIRE(space, degrees);
  return convert(space, way, [degrees](const HostSpace& host, bool inward) {
    *degrees = inward ? host.yaw_in(*degrees) : host.yaw_out(*degrees);
  });
}

sf_status sf_space_vertices(const sf_space* space, int32_t way, uint32_t count, float* vertices) {
  SF_REQUIRE(space, vertices);
  return convert(space, way, [=](const HostSpace& host, bool inward) {
    for (float* next = vertices; next != vertices + std::size_t{3} * count;) {
      const Vec3 given{next[0], next[1], next[2]};
      const auto [x, y, z] = narrow(inward ? host.point_in(given) : host.point_out(given));
      next = std::copy_n(std::array{x, y, z}.data(), 3, next);
    }
  });
}
