#include "glue/transform.hpp"

#include <algorithm>

namespace surefoot::godot {
namespace {

/// The relative error that single precision leaves in a basis after a few products.
constexpr double basis_rounding = 1e-5;

Quat rotation_of(const Basis& m) {
  // Each of these is the rotation times one of its own components. The largest is the most exact.
  const std::array<Quat, 4> scaled{{
      {1 + m.x.x - m.y.y - m.z.z, m.y.x + m.x.y, m.z.x + m.x.z, m.y.z - m.z.y},
      {m.y.x + m.x.y, 1 - m.x.x + m.y.y - m.z.z, m.z.y + m.y.z, m.z.x - m.x.z},
      {m.z.x + m.x.z, m.z.y + m.y.z, 1 - m.x.x - m.y.y + m.z.z, m.x.y - m.y.x},
      {m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x, 1 + m.x.x + m.y.y + m.z.z},
  }};
  const std::array sizes{scaled[0].x, scaled[1].y, scaled[2].z, scaled[3].w};
  return normalized(scaled[std::max_element(sizes.begin(), sizes.end()) - sizes.begin()]);
}

/// Removes rounding from a column of a stretch, so that an unscaled shape is recognised as such.
Vec3 without_rounding(Vec3 column) {
  const double size = length(column);
  const auto snap = [size](double value) {
    if (std::abs(value) < basis_rounding * size) {
      return 0.0;
    }
    return std::abs(value - 1) < basis_rounding ? 1.0 : value;
  };
  return {snap(column.x), snap(column.y), snap(column.z)};
}

}  // namespace

Basis basis_of(const Transform3D& transform) {
  const auto& [a, b, c] = transform.rows;
  return {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
}

Transform3D transform_of(const Basis& basis, Vec3 origin) {
  const auto& [x, y, z] = basis;
  return {{narrow({x.x, y.x, z.x}), narrow({x.y, y.y, z.y}), narrow({x.z, y.z, z.z})}, narrow(origin)};
}

Transform3D transform_of(const Pose& pose) {
  const Quat& turn = pose.rotation;
  return transform_of({rotate(turn, {1, 0, 0}), rotate(turn, {0, 1, 0}), rotate(turn, {0, 0, 1})},
                      pose.position);
}

Placement placement_of(const Basis& basis, Vec3 origin) {
  const Vec3 x = normalized(basis.x);
  const Vec3 y = normalized(without(basis.y, x));
  const Vec3 z = cross(x, y);
  if (z == Vec3{}) {
    return {{origin, {}}, basis};
  }
  const auto local = [&](Vec3 column) {
    return without_rounding({dot(column, x), dot(column, y), dot(column, z)});
  };
  return {{origin, rotation_of({x, y, z})}, {local(basis.x), local(basis.y), local(basis.z)}};
}

bool is_finite(const Transform3D& transform) {
  const auto& [a, b, c] = transform.rows;
  return surefoot::is_finite(static_cast<Vec3>(a) + b + c + transform.origin);
}

bool is_same_stretch(const Basis& a, const Basis& b) {
  const auto same = [](Vec3 u, Vec3 v) { return length(u - v) <= 3 * basis_rounding * length(u); };
  return same(a.x, b.x) && same(a.y, b.y) && same(a.z, b.z);
}

Bounds merge_bounds(const Bounds& a, const Bounds& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

Bounds place_bounds(const Bounds& box, const Pose& pose) {
  const Vec3 size = (box.max - box.min) / 2;
  const Vec3 centre = to_world(pose, box.min + size);
  Vec3 half;
  for (const Vec3 side : {Vec3{size.x, 0, 0}, Vec3{0, size.y, 0}, Vec3{0, 0, size.z}}) {
    const Vec3 turned = rotate(pose.rotation, side);
    half += {std::abs(turned.x), std::abs(turned.y), std::abs(turned.z)};
  }
  return {centre - half, centre + half};
}

}  // namespace surefoot::godot
