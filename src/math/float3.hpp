#pragma once

#include <cmath>

#include "surefoot/math.hpp"

namespace surefoot::detail {

/// A vector near the local origin, in the up frame. It has no default values, so arrays of it cost nothing
/// to make.
struct Float3 {
  float x;
  float y;
  float z;
};

// These stand in for std::min and its kin, which a debug build would share between the AVX2 kernels and
// the code that runs on any processor.
SUREFOOT_INLINE constexpr float min(float a, float b) { return a < b ? a : b; }
SUREFOOT_INLINE constexpr float max(float a, float b) { return a > b ? a : b; }
SUREFOOT_INLINE constexpr float clamp(float v, float low, float high) { return min(max(v, low), high); }
SUREFOOT_INLINE float abs(float v) { return ::fabsf(v); }
SUREFOOT_INLINE float sqrt(float v) { return ::sqrtf(v); }

SUREFOOT_INLINE constexpr Float3 operator+(Float3 a, Float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SUREFOOT_INLINE constexpr Float3 operator-(Float3 a, Float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SUREFOOT_INLINE constexpr Float3 operator-(Float3 v) { return {-v.x, -v.y, -v.z}; }
SUREFOOT_INLINE constexpr Float3 operator*(Float3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
SUREFOOT_INLINE constexpr Float3 operator/(Float3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
SUREFOOT_INLINE constexpr float dot(Float3 a, Float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SUREFOOT_INLINE constexpr Float3 cross(Float3 a, Float3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SUREFOOT_INLINE constexpr Float3 min(Float3 a, Float3 b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
SUREFOOT_INLINE constexpr Float3 max(Float3 a, Float3 b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
SUREFOOT_INLINE Float3 abs(Float3 v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
SUREFOOT_INLINE constexpr float length_squared(Float3 v) { return dot(v, v); }
SUREFOOT_INLINE float length(Float3 v) { return sqrt(dot(v, v)); }

/// Zero when `v` is too short to have a direction.
SUREFOOT_INLINE Float3 normalized(Float3 v) {
  const float size = length(v);
  return size > 1e-12F ? v / size : Float3{};
}

SUREFOOT_INLINE constexpr Float3 horizontal(Float3 v) { return {v.x, 0, v.z}; }
SUREFOOT_INLINE constexpr Float3 vertical(float y) { return {0, y, 0}; }
SUREFOOT_INLINE constexpr Float3 at_height(Float3 v, float y) { return {v.x, y, v.z}; }
SUREFOOT_INLINE constexpr Float3 uniform(float size) { return {size, size, size}; }

SUREFOOT_INLINE constexpr Vec3 widen(Float3 v) { return {v.x, v.y, v.z}; }
SUREFOOT_INLINE constexpr Float3 to_float(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct Box {
  Float3 min;
  Float3 max;
};

SUREFOOT_INLINE constexpr Box merged(const Box& a, const Box& b) {
  return {min(a.min, b.min), max(a.max, b.max)};
}
SUREFOOT_INLINE constexpr Box grown(const Box& box, Float3 by) { return {box.min - by, box.max + by}; }
SUREFOOT_INLINE constexpr bool contains(const Box& outer, const Box& inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
         outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}
SUREFOOT_INLINE constexpr bool overlaps(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && a.max.x >= b.min.x &&
         a.max.y >= b.min.y && a.max.z >= b.min.z;
}

}  // namespace surefoot::detail
