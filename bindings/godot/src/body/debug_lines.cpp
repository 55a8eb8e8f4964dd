#include "body/debug_lines.hpp"

#include "glue/engine.hpp"

namespace surefoot::godot {
namespace {

constexpr int circle_segments = 24;
constexpr double point_size = 0.05;  // m
/// In the order of `Colour`.
constexpr std::array<Colour4, 7> palette{{{1, 1, 1},
                                          {0.2F, 1, 0.3F},
                                          {1, 0.2F, 0.2F},
                                          {1, 1, 0.2F},
                                          {1, 0.3F, 1},
                                          {1, 0.6F, 0.1F},
                                          {0.3F, 0.7F, 1}}};

}  // namespace

void DebugLines::add(const DebugShape& shape, const Quat& frame, const Attitude& attitude) {
  if (shape.form == DebugShape::Form::line) {
    lines_.push_back({shape.from, shape.to, shape.colour});
  } else if (shape.form == DebugShape::Form::hull && shape.hull.length > 0) {
    const Vec3 front = rotate(frame, front_offset(shape.hull, attitude));
    add_hull(shape.hull, {shape.from + front, frame}, shape.colour);
    add_hull(shape.hull, {shape.from - front, frame}, shape.colour);
    for (const double height : {shape.hull.radius, shape.hull.height}) {
      const Vec3 middle = shape.from + rotate(frame, {0, height, 0});
      lines_.push_back({middle - front, middle + front, shape.colour});
    }
  } else if (shape.form == DebugShape::Form::hull) {
    add_hull(shape.hull, {shape.from, frame}, shape.colour);
  } else {
    for (const Vec3 arm : {Vec3{point_size, 0, 0}, Vec3{0, point_size, 0}, Vec3{0, 0, point_size}}) {
      lines_.push_back({shape.from - arm, shape.from + arm, shape.colour});
    }
  }
}

void DebugLines::add_hull(const Hull& hull, const Pose& feet, Colour colour) {
  const auto line = [&](Vec3 from, Vec3 to) {
    lines_.push_back({to_world(feet, from), to_world(feet, to), colour});
  };
  // A box is drawn as a cylinder with four sides and no caps.
  const bool is_box = hull.shape == HullShape::box;
  const int sides = is_box ? 4 : circle_segments;
  const double cap = is_box ? 0 : hull.radius;
  const Vec3 low{0, cap, 0};
  const Vec3 high{0, full_height(hull) - cap, 0};
  const auto spoke = [&](int side) {
    const SinCos angle = sin_cos_degrees(360.0 * side / sides + (is_box ? 45 : 0));
    return Vec3{angle.cos, 0, angle.sin} * (hull.radius * (is_box ? std::numbers::sqrt2 : 1));
  };
  for (int side = 0; side < sides; ++side) {
    line(low + spoke(side), low + spoke(side + 1));
    line(high + spoke(side), high + spoke(side + 1));
  }
  for (int side = 0; side < sides; side += sides / 4) {
    line(low + spoke(side), high + spoke(side));
    for (int part = 0; !is_box && part < sides / 4; ++part) {
      const Vec3 a = spoke(part) / hull.radius;
      const Vec3 b = spoke(part + 1) / hull.radius;
      line(high + spoke(side) * a.x + low * a.z, high + spoke(side) * b.x + low * b.z);
      line(low + spoke(side) * a.x - low * a.z, low + spoke(side) * b.x - low * b.z);
    }
  }
}

Variant DebugLines::make_node(const Variant& body, bool in_world_space) {
  constexpr int unshaded = 0;
  constexpr int interpolation_off = 2;
  const Variant material = Variant::create("StandardMaterial3D");
  material.set("shading_mode", unshaded);
  material.set("vertex_color_use_as_albedo", true);
  material.set("no_depth_test", in_world_space);
  Variant node = Variant::create("MeshInstance3D");
  node.set("mesh", Variant::create("ImmediateMesh"));
  node.set("material_override", material);
  node.set("cast_shadow", 0);
  node.set("top_level", in_world_space);
  node.set("physics_interpolation_mode", interpolation_off);
  engine::add_internal_child(body, node);
  node_ = node.id();
  return node;
}

void DebugLines::show(const Variant& body, bool in_world_space) {
  constexpr int primitive_lines = 1;
  const Variant old = Variant::of_id(node_);
  const Variant mesh = (old.is_null() ? make_node(body, in_world_space) : old)["mesh"];
  mesh.call("clear_surfaces");
  mesh.call("surface_begin", primitive_lines);
  for (const Line& line : std::exchange(lines_, {})) {
    mesh.call("surface_set_color", palette.at(static_cast<std::size_t>(line.colour)));
    mesh.call("surface_add_vertex", line.from);
    mesh.call("surface_add_vertex", line.to);
  }
  mesh.call("surface_end");
}

void DebugLines::hide() {
  lines_.clear();
  Variant::of_id(std::exchange(node_, 0)).call("queue_free");
}

}  // namespace surefoot::godot
