#include <cmath>

#include "surefoot/math.hpp"

namespace surefoot {

Quat normalized(const Quat& q) {
  const double size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return size > 0 ? Quat{q.x / size, q.y / size, q.z / size, q.w / size} : Quat{};
}

Quat rotation_about(Vec3 axis, double degrees) {
  const SinCos half = sin_cos_degrees(degrees / 2);
  const Vec3 part = normalized(axis) * half.sin;
  return length_squared(part) > 0 ? Quat{part.x, part.y, part.z, half.cos} : Quat{};
}

Quat rotation_between(Vec3 from, Vec3 to) {
  const Vec3 start = normalized(from);
  const Vec3 halfway = start + normalized(to);
  constexpr double opposite = 1e-16;  // Under this squared length, the halfway vector is noise.
  if (length_squared(halfway) < opposite) {
    return rotation_about(cross(start, std::fabs(start.x) < 0.9 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}), 180);
  }
  const Vec3 axis = cross(start, halfway);
  return normalized(Quat{axis.x, axis.y, axis.z, dot(start, halfway)});
}

Quat rotation_from_degrees(Vec3 angles) {
  return rotation_about({0, 0, 1}, angles.z) * rotation_about({0, 1, 0}, angles.y) *
         rotation_about({1, 0, 0}, angles.x);
}

double slope_degrees(Vec3 normal, Vec3 up) {
  return atan2_degrees(length(cross(normal, up)), dot(normal, up));
}

}  // namespace surefoot
