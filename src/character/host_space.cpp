#include "surefoot/host_space.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "character/text.hpp"
#include "math/bounds.hpp"
#include "surefoot/value.hpp"

namespace surefoot {
namespace {

struct Engine {
  const char* name;
  Vec3 right;
  Vec3 up;
  Vec3 forward;
  double units_per_metre;
};

constexpr std::array<Engine, 6> engines{{
    {"unity", {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1},
    {"unreal", {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100},
    {"godot", {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1},
    {"monogame", {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1},
    {"blender", {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 1},
    {"quake", {0, -1, 0}, {0, 0, 1}, {1, 0, 0}, 1 / 0.0254},
}};

bool is_axis(Vec3 v) {
  const Vec3 size = detail::magnitudes(v);
  return size == Vec3{1, 0, 0} || size == Vec3{0, 1, 0} || size == Vec3{0, 0, 1};
}

/// A change of handedness reverses a rotation's axis.
Quat with_axis(const Quat& rotation, Vec3 axis, bool mirrored) {
  const Vec3 kept = mirrored ? Vec3{} - axis : axis;
  return {kept.x, kept.y, kept.z, rotation.w};
}

Bounds around(Vec3 a, Vec3 b) { return {detail::lowest(a, b), detail::highest(a, b)}; }

}  // namespace

Result<HostSpace> HostSpace::from_axes(Vec3 right, Vec3 up, Vec3 forward, double units_per_metre) {
  if (!is_axis(right) || !is_axis(up) || !is_axis(forward) || dot(cross(right, up), forward) == 0) {
    return Error{"right, up and forward must be unit vectors along three different axes"};
  }
  if (!(units_per_metre >= 1e-6 && units_per_metre <= 1e6)) {
    return Error{"the units in a metre must be from a millionth to a million"};
  }
  HostSpace space;
  space.right_ = right;
  space.up_ = up;
  space.forward_ = forward;
  space.units_ = units_per_metre;
  return space;
}

Result<HostSpace> HostSpace::named(std::string_view engine) {
  std::vector<std::string> names;
  for (const Engine& known : engines) {
    if (detail::lower_case(engine) == known.name) {
      return from_axes(known.right, known.up, known.forward, known.units_per_metre);
    }
    names.emplace_back(known.name);
  }
  return Error{"no coordinates are known for '" + std::string{engine} + "' (there are " +
               detail::join(names) + ")" + suggestion(engine, names)};
}

bool HostSpace::left_handed() const { return dot(cross(right_, up_), forward_) > 0; }

Vec3 HostSpace::direction_in(Vec3 direction) const {
  return {dot(direction, right_), dot(direction, up_), 0 - dot(direction, forward_)};
}

Vec3 HostSpace::direction_out(Vec3 direction) const {
  return right_ * direction.x + up_ * direction.y - forward_ * direction.z;
}

Vec3 HostSpace::point_in(Vec3 point) const { return direction_in(point) / units_; }
Vec3 HostSpace::point_out(Vec3 point) const { return direction_out(point) * units_; }
Vec3 HostSpace::size_in(Vec3 size) const { return detail::magnitudes(point_in(size)); }
Vec3 HostSpace::size_out(Vec3 size) const { return detail::magnitudes(point_out(size)); }
double HostSpace::length_in(double length) const { return length / units_; }
double HostSpace::length_out(double length) const { return length * units_; }

Quat HostSpace::rotation_in(const Quat& rotation) const {
  return with_axis(rotation, direction_in({rotation.x, rotation.y, rotation.z}), left_handed());
}

Quat HostSpace::rotation_out(const Quat& rotation) const {
  return with_axis(rotation, direction_out({rotation.x, rotation.y, rotation.z}), left_handed());
}

Pose HostSpace::pose_in(const Pose& pose) const {
  return {point_in(pose.position), rotation_in(pose.rotation)};
}
Pose HostSpace::pose_out(const Pose& pose) const {
  return {point_out(pose.position), rotation_out(pose.rotation)};
}
Bounds HostSpace::bounds_in(const Bounds& bounds) const {
  return around(point_in(bounds.min), point_in(bounds.max));
}
Bounds HostSpace::bounds_out(const Bounds& bounds) const {
  return around(point_out(bounds.min), point_out(bounds.max));
}
double HostSpace::yaw_in(double degrees) const { return left_handed() ? 0 - degrees : degrees; }

void HostSpace::vertices_in(std::span<Vec3f> vertices) const {
  for (Vec3f& vertex : vertices) {
    vertex = narrow(point_in(vertex));
  }
}

}  // namespace surefoot
