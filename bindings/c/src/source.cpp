// The collision callback.
#include "handles.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_gatherer {  // NOLINT(readability-identifier-naming): the C header gives the name.
  Gatherer* out;
  /// Whether the latest collider was wanted. Without one, geometry would have no owner.
  bool open = false;
};

namespace {

sf_status check_open(const sf_gatherer* gatherer) {
  return gatherer->open
             ? SF_OK
             : fail(SF_ERROR_ARGUMENT, "geometry was given with no collider that sf_gatherer_begin wanted");
}

}  // namespace

void sf_world::gather(const Bounds& box, Gatherer& out) const {
  own.gather(box, out);
  const sf_bounds asked{to_c(box.min), to_c(box.max)};
  sf_gatherer gatherer{&out};
  host.gather(host.user, &asked, &gatherer);
}

std::optional<Bounds> sf_world::bounds() const {
  if ((host.flags & SF_SOURCE_HAS_BOUNDS) == 0) {
    return std::nullopt;
  }
  const Bounds a{from_c(host.bounds.min), from_c(host.bounds.max)};
  const Bounds b = own.bounds().value_or(a);
  return Bounds{{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
                {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

bool sf_world::may_have_triggers(const Bounds& box) const {
  return (host.flags & SF_SOURCE_NO_TRIGGERS) == 0 || own.may_have_triggers(box);
}

bool sf_world::may_have_movers() const {
  return (host.flags & SF_SOURCE_NO_MOVERS) == 0 || own.may_have_movers();
}

sf_status sf_world_set_source(sf_world* world, const sf_source* source) {
  SF_REQUIRE(world);
  SF_OPTIONAL(source);
  SF_ARGUMENT(source == nullptr || source->gather != nullptr, "the source has no gather function");
  world->host = read(source);
  return SF_OK;
}

sf_bool sf_gatherer_wants_triggers(const sf_gatherer* gatherer) {
  return to_bool(gatherer != nullptr && gatherer->out->wants_triggers());
}

sf_bool sf_gatherer_wants_movers(const sf_gatherer* gatherer) {
  return to_bool(gatherer != nullptr && gatherer->out->wants_movers());
}

uint32_t sf_gatherer_wanted_collider(const sf_gatherer* gatherer) {
  return gatherer != nullptr ? gatherer->out->wanted_collider() : no_collider;
}

sf_status sf_gatherer_begin(sf_gatherer* gatherer, const sf_collider* collider, sf_bool* out_wanted) {
  SF_REQUIRE(gatherer, out_wanted);
  gatherer->open = false;
  *out_wanted = 0;
  SF_REQUIRE(collider);
  SF_ARGUMENT(collider->id != no_collider, "the collider needs an id");
  SF_ARGUMENT(usable(collider->pose) && usable(collider->previous_pose) && usable(collider->conveyor) &&
                  usable(collider->zone_vector) && usable(collider->friction) && collider->friction >= 0,
              "the collider's numbers must be finite, and its friction 0 or more");
  gatherer->open = gatherer->out->begin(from_c(read(collider)));
  *out_wanted = to_bool(gatherer->open);
  return SF_OK;
}

sf_status sf_gatherer_shape(sf_gatherer* gatherer, const sf_shape* shape) {
  SF_REQUIRE(gatherer, shape);
  SF_TRY(check_open(gatherer));
  gatherer->out->shape(shape->shape);
  return SF_OK;
}

sf_status sf_gatherer_triangles(sf_gatherer* gatherer, const float* corners, uint32_t count,
                                uint32_t first_index, uint32_t material) {
  SF_REQUIRE(gatherer, corners);
  SF_TRY(check_open(gatherer));
  for (uint32_t i = 0; i < count; ++i) {
    Triangle triangle{{}, first_index + i, material};
    for (Vec3f& corner : triangle.corners) {
      corner = {corners[0], corners[1], corners[2]};
      corners += 3;
    }
    gatherer->out->triangle(triangle);
  }
  return SF_OK;
}

sf_status sf_gatherer_box(sf_gatherer* gatherer, const sf_pose* pose, const sf_vec3* half_extents) {
  SF_REQUIRE(gatherer, half_extents);
  SF_TRY(check_open(gatherer));
  const sf_pose placed = pose != nullptr ? *pose : sf_pose{};
  SF_ARGUMENT(usable(placed) && usable(*half_extents), "the pose and the size must be finite");
  gatherer->out->box(from_c(placed), from_c(*half_extents));
  return SF_OK;
}

sf_status sf_gatherer_capsule(sf_gatherer* gatherer, const sf_vec3* end_a, const sf_vec3* end_b,
                              double radius) {
  SF_REQUIRE(gatherer, end_a, end_b);
  SF_TRY(check_open(gatherer));
  SF_ARGUMENT(usable(*end_a) && usable(*end_b) && usable(radius) && radius > 0,
              "the ends must be finite, and the radius above 0");
  gatherer->out->capsule(from_c(*end_a), from_c(*end_b), radius);
  return SF_OK;
}

sf_status sf_gatherer_cylinder(sf_gatherer* gatherer, const sf_vec3* end_a, const sf_vec3* end_b,
                               double radius) {
  SF_REQUIRE(gatherer, end_a, end_b);
  SF_TRY(check_open(gatherer));
  SF_ARGUMENT(usable(*end_a) && usable(*end_b) && usable(radius) && radius > 0,
              "the ends must be finite, and the radius above 0");
  gatherer->out->cylinder(from_c(*end_a), from_c(*end_b), radius);
  return SF_OK;
}

sf_status sf_gatherer_solid(sf_gatherer* gatherer, const sf_plane* planes, uint32_t count) {
  SF_REQUIRE(gatherer, planes);
  SF_TRY(check_open(gatherer));
  // A copy would allocate during a tick.
  static_assert(sizeof(sf_plane) == sizeof(Plane) && offsetof(sf_plane, offset) == offsetof(Plane, offset));
  gatherer->out->solid({reinterpret_cast<const Plane*>(planes), count});
  return SF_OK;
}
