#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

// Always inlined, so that the linker can never hand the library a copy of one of these functions that
// was compiled with a host's floating-point flags. The JavaScript package controls all of its own flags, and
// defines SUREFOOT_SMALL_CODE to leave the choice to the compiler.
#if defined(SUREFOOT_SMALL_CODE)
#define SUREFOOT_INLINE inline
#elif defined(_MSC_VER)
#define SUREFOOT_INLINE __forceinline
#else
#define SUREFOOT_INLINE [[gnu::always_inline]] inline
#endif

// The compiler underestimates the size of some functions in WebAssembly, above all those that take a Vec3.
// With SUREFOOT_SMALL_CODE, a function with either of these marks is never inlined. In other builds,
// SUREFOOT_ONE_COPY has no effect and SUREFOOT_INLINE_LARGE is the same as SUREFOOT_INLINE.
#if defined(SUREFOOT_SMALL_CODE)
#define SUREFOOT_ONE_COPY [[gnu::noinline]]
#else
#define SUREFOOT_ONE_COPY
#endif
#define SUREFOOT_INLINE_LARGE SUREFOOT_ONE_COPY SUREFOOT_INLINE

namespace surefoot {

/// A position or a direction. Right-handed, in metres.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  SUREFOOT_ONE_COPY friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// The compact form of Vec3, for mesh vertices and for directions kept in a character's state.
struct Vec3f {
  float x = 0;
  float y = 0;
  float z = 0;
  // NOLINTNEXTLINE(google-explicit-constructor): widening loses nothing.
  SUREFOOT_INLINE constexpr operator Vec3() const { return {x, y, z}; }
  friend bool operator==(const Vec3f&, const Vec3f&) = default;
};

/// A rotation, as a unit quaternion.
struct Quat {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
  friend bool operator==(const Quat&, const Quat&) = default;
};

/// A rigid placement: rotate, then move.
struct Pose {
  Vec3 position{};
  Quat rotation{};
  friend bool operator==(const Pose&, const Pose&) = default;
};

/// An axis-aligned box.
struct Bounds {
  Vec3 min{};
  Vec3 max{};
};

SUREFOOT_INLINE constexpr Vec3f narrow(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
SUREFOOT_INLINE constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SUREFOOT_INLINE constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SUREFOOT_INLINE constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
SUREFOOT_INLINE constexpr Vec3 operator*(Vec3 v, double s) { return {v.x * s, v.y * s, v.z * s}; }
SUREFOOT_INLINE constexpr Vec3 operator*(double s, Vec3 v) { return v * s; }
SUREFOOT_INLINE constexpr Vec3 operator/(Vec3 v, double s) { return {v.x / s, v.y / s, v.z / s}; }
SUREFOOT_INLINE constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
SUREFOOT_INLINE constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
SUREFOOT_INLINE constexpr Vec3& operator*=(Vec3& v, double s) { return v = v * s; }
SUREFOOT_INLINE constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SUREFOOT_INLINE_LARGE constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SUREFOOT_INLINE constexpr double length_squared(Vec3 v) { return dot(v, v); }
SUREFOOT_INLINE_LARGE double length(Vec3 v) { return std::sqrt(dot(v, v)); }

/// The unit vector along `v`, or zero when `v` is too short to have a direction.
SUREFOOT_INLINE_LARGE Vec3 normalized(Vec3 v) {
  const double size = length(v);
  return size > 1e-100 ? v / size : Vec3{};
}

/// What is left of `v` without its part along the unit vector `axis`.
SUREFOOT_INLINE_LARGE constexpr Vec3 without(Vec3 v, Vec3 axis) { return v - axis * dot(v, axis); }

/// Reads the exponent's bits, so it still works in a host built with -ffast-math.
SUREFOOT_INLINE bool is_finite(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return ((bits >> 52U) & 0x7ffU) != 0x7ffU;
}
SUREFOOT_INLINE_LARGE bool is_finite(Vec3 v) { return is_finite(v.x) && is_finite(v.y) && is_finite(v.z); }

/// The rotation `b`, then `a`.
SUREFOOT_INLINE_LARGE constexpr Quat operator*(const Quat& a, const Quat& b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
SUREFOOT_INLINE constexpr Quat inverse(const Quat& q) { return {-q.x, -q.y, -q.z, q.w}; }
SUREFOOT_INLINE constexpr bool is_identity(const Quat& q) {
  // Whether all three are zero, of either sign, with one branch.
  using Bits = std::uint64_t;
  return (__builtin_bit_cast(Bits, q.x) | __builtin_bit_cast(Bits, q.y) | __builtin_bit_cast(Bits, q.z))
             << 1U ==
         0;
}
SUREFOOT_INLINE_LARGE constexpr Vec3 rotate(const Quat& q, Vec3 v) {
  if (is_identity(q)) [[likely]] {
    return v;
  }
  const Vec3 axis{q.x, q.y, q.z};
  const Vec3 twice = cross(axis, v) * 2;
  return v + twice * q.w + cross(axis, twice);
}

/// From the pose's own space to the space it stands in, and back.
SUREFOOT_INLINE_LARGE constexpr Vec3 to_world(const Pose& pose, Vec3 point) {
  return pose.position + rotate(pose.rotation, point);
}
SUREFOOT_INLINE_LARGE constexpr Vec3 to_local(const Pose& pose, Vec3 point) {
  return rotate(inverse(pose.rotation), point - pose.position);
}

struct SinCos {
  double sin = 0;
  double cos = 1;
};

// Trigonometry in degrees, made of + - * / and square root alone, so that it gives the same bits on every
// platform. The C library's does not. Errors are below 1e-14, and right angles are exact.
SinCos sin_cos_degrees(double degrees);
double atan2_degrees(double y, double x);
double acos_degrees(double cosine);
/// The same direction, from -180 to 180.
double wrap_degrees(double degrees);
/// e to the power -x, for x >= 0: what is left of something that fades at a rate, whatever the tick rate.
double decay(double x);

Quat normalized(const Quat& q);
/// Anticlockwise when `axis` points at the viewer.
Quat rotation_about(Vec3 axis, double degrees);
/// The least rotation that takes one direction to another.
Quat rotation_between(Vec3 from, Vec3 to);
/// The angle between a normal and up, in degrees.
double slope_degrees(Vec3 normal, Vec3 up = {0, 1, 0});
/// Turns about the fixed X axis, then Y, then Z.
Quat rotation_from_degrees(Vec3 angles);

}  // namespace surefoot
