#include "body/proxy.hpp"

#include "glue/engine.hpp"
#include "level/pusher.hpp"

namespace surefoot::godot {
namespace {

/// Points on both ends of a long body, about its centre.
Variant outline_of(const PlacedHull& placed, const Hull& end) {
  constexpr int sides = 8;
  const Vec3 front = front_offset(placed.hull, {0, placed.pitch});
  Array points;
  for (const Vec3 axis : {front, -front}) {
    for (const double half_height : {end.height / 2, -end.height / 2}) {
      points.call("append", axis + Vec3{0, half_height, 0});
      for (int side = 0; side < sides; ++side) {
        const SinCos angle = sin_cos_degrees(360.0 * side / sides);
        const double level = half_height - std::copysign(end.radius, half_height);
        points.call("append", axis + Vec3{angle.cos * end.radius, level, angle.sin * end.radius});
      }
    }
  }
  return points;
}

const char* shape_class_of(const Hull& hull) {
  if (hull.length > 0) {
    return "ConvexPolygonShape3D";
  }
  return hull.shape == HullShape::box ? "BoxShape3D" : "CapsuleShape3D";
}

}  // namespace

void Proxy::set_static(const Variant& body, bool is_static) {
  constexpr int static_mode = 0;
  constexpr int kinematic_mode = 1;
  is_static_ = is_static;
  // In Godot Physics, an area that is not monitorable would miss a static body.
  const Variant project = Variant::singleton("ProjectSettings");
  if (project.call("get_setting_with_override", "physics/3d/physics_engine").text() == "Jolt Physics") {
    Variant::singleton("PhysicsServer3D")
        .call("body_set_mode", body.call("get_rid"), is_static ? static_mode : kinematic_mode);
  }
}

void Proxy::fit(const Variant& body, const PlacedHull& placed) {
  const Hull small = Pusher::proxy_hull(placed.hull);
  const double height = full_height(small);
  if (owner_ < 0) {
    owner_ = body.call("create_shape_owner", body).integer();
  }
  const std::string_view shape_class = shape_class_of(placed.hull);
  const bool is_new = !placed_ || shape_class_of(placed_->hull) != shape_class;
  if (is_new) {
    shape_ = Variant::create(shape_class_of(placed.hull));
  }
  if (placed.hull.length > 0) {
    shape_.set("points", outline_of(placed, small));
  } else if (small.shape == HullShape::box) {
    shape_.set("size", Vec3{2 * small.radius, height, 2 * small.radius});
  } else {
    shape_.set("radius", small.radius);
    shape_.set("height", height);
  }
  if (is_new) {
    body.call("shape_owner_clear_shapes", owner_);
    body.call("shape_owner_add_shape", owner_, shape_);
  }
  body.call("shape_owner_set_transform", owner_,
            transform_of(Pose{placed.feet + Vec3{0, full_height(placed.hull) / 2, 0}}));
  placed_ = placed;
}

void Proxy::adopt_children(const Variant& body) {
  children_.clear();
  for (const Variant& owner : body.call("get_shape_owners").items()) {
    if (const Variant node = body.call("shape_owner_get_owner", owner); node.is_a("CollisionShape3D")) {
      children_.push_back({node.id(), owner.integer()});
      body.call("shape_owner_set_disabled", owner, true);
    }
  }
}

std::optional<PlacedHull> Proxy::hull_of_children(Handle body) const {
  std::optional<PlacedHull> found;
  for (const auto& [id, owner] : children_) {
    Handle node = api.object_get_instance_from_id(id);
    if (node == nullptr || engine::shape_disabled.call(node)) {
      continue;
    }
    // A script that crouches may have enabled this child since the last move.
    if (!engine::owner_disabled.call(body, owner)) {
      Variant::of_object(body).call("shape_owner_set_disabled", owner, true);
    }
    if (found || engine::owner_shape_count.call<std::int64_t>(body, owner) == 0) {
      continue;
    }
    if (const std::optional<Hull> hull = hull_of_shape(engine::shape_of(body, owner, 0))) {
      const Vec3 centre = engine::owner_transform.call<Transform3D>(body, owner).origin;
      found = {*hull, centre - Vec3{0, full_height(*hull) / 2, 0}};
    }
  }
  return found;
}

std::optional<Hull> Proxy::hull_of_shape(Handle shape) const {
  const Variant resource = Variant::of_object(shape);
  if (const double radius = resource[radius_name_].number(); radius > 0) {
    const double height = resource[height_name_].number();
    return Hull{height > 2 * radius ? HullShape::capsule : HullShape::sphere, radius, height};
  }
  if (const Vec3 size = resource["size"].vector3(); size != Vec3{}) {
    return Hull{HullShape::box, std::max(size.x, size.z) / 2, size.y};
  }
  return std::nullopt;
}

}  // namespace surefoot::godot
