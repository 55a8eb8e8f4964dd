#include "level/geometry.hpp"

#include <numeric>

namespace surefoot::io {
namespace {

/// Whether the corner at `at` can be cut off without cutting across the rest of the polygon.
bool is_ear(std::span<const Vec3> corners, const std::vector<std::uint32_t>& ring, std::size_t at,
            Vec3 normal) {
  const Vec3 a = corners[ring[(at + ring.size() - 1) % ring.size()]];
  const Vec3 b = corners[ring[at]];
  const Vec3 c = corners[ring[(at + 1) % ring.size()]];
  const auto side = [&](Vec3 from, Vec3 to, Vec3 p) { return dot(cross(to - from, p - from), normal); };
  if (a == b || b == c || a == c) {
    return true;
  }
  return side(a, b, c) > 0 && std::none_of(ring.begin(), ring.end(), [&](std::uint32_t other) {
           const Vec3 p = corners[other];
           return p != a && p != b && p != c && side(a, b, p) >= 0 && side(b, c, p) >= 0 &&
                  side(c, a, p) >= 0;
         });
}

}  // namespace

Affine Affine::from(const Pose& pose, Vec3 scale) {
  return {rotate(pose.rotation, {scale.x, 0, 0}), rotate(pose.rotation, {0, scale.y, 0}),
          rotate(pose.rotation, {0, 0, scale.z}), pose.position};
}

bool Affine::keeps_shape() const {
  constexpr double rounding = 1e-9;  // Relative. Far above a double's error, and far below a visible skew.
  const double size = length(x);
  return length(cross(x, y) - z * size) <= rounding * size * size &&
         length(cross(z, x) - y * size) <= rounding * size * size;
}

Quat Affine::rotation() const {
  const Quat tilt = rotation_between({0, 1, 0}, normalized(y));
  const Vec3 right = rotate(inverse(tilt), normalized(x));
  return tilt * rotation_about({0, 1, 0}, atan2_degrees(-right.z, right.x));
}

Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.vector(inner.x), outer.vector(inner.y), outer.vector(inner.z), outer.point(inner.origin)};
}

void Mesh::transform(const Affine& affine) {
  for (Vec3& vertex : vertices) {
    vertex = affine.point(vertex);
  }
  if (affine.mirrors()) {
    for (std::size_t at = 0; at + 2 < indices.size(); at += 3) {
      std::swap(indices[at + 1], indices[at + 2]);
    }
  }
}

void Mesh::add_fan(std::span<const Vec3> corners, std::uint32_t material) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), corners.begin(), corners.end());
  for (std::uint32_t at = 2; at < corners.size(); ++at) {
    indices.insert(indices.end(), {first, first + at - 1, first + at});
    materials.push_back(material);
  }
}

std::vector<Vec3> corners_of(const Bounds& box) {
  std::vector<Vec3> corners;
  for (const double x : {box.min.x, box.max.x}) {
    for (const double y : {box.min.y, box.max.y}) {
      corners.insert(corners.end(), {{x, y, box.min.z}, {x, y, box.max.z}});
    }
  }
  return corners;
}

Bounds bounds_of(std::span<const Vec3> points) {
  const Vec3 first = points.empty() ? Vec3{} : points[0];
  return std::accumulate(points.begin(), points.end(), Bounds{first, first}, grown);
}

Vec3 area_vector(std::span<const Vec3> corners) {
  Vec3 sum;
  for (std::size_t at = 2; at < corners.size(); ++at) {
    sum += cross(corners[at - 1] - corners[0], corners[at] - corners[0]);
  }
  return sum;
}

std::vector<std::uint32_t> triangulate(std::span<const Vec3> corners) {
  const Vec3 normal = area_vector(corners);
  std::vector<std::uint32_t> ring(corners.size());
  std::iota(ring.begin(), ring.end(), 0U);
  std::vector<std::uint32_t> triangles;
  std::size_t at = 1;
  for (std::size_t misses = 0; ring.size() > 3 && misses < ring.size(); at %= ring.size()) {
    if (is_ear(corners, ring, at, normal)) {
      triangles.insert(triangles.end(),
                       {ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]});
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      ++at;
      ++misses;
    }
  }
  // What remains is the last triangle, or a self-intersecting polygon, which has no correct triangulation.
  for (at = 2; at < ring.size(); ++at) {
    triangles.insert(triangles.end(), {ring[0], ring[at - 1], ring[at]});
  }
  return triangles;
}

double yaw_of(Vec3 forward) {
  return forward.x == 0 && forward.z == 0 ? 0 : atan2_degrees(0 - forward.x, 0 - forward.z);
}

}  // namespace surefoot::io
