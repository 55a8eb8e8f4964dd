#pragma once

#include <array>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "math/quad.hpp"
#include "surefoot/math.hpp"

namespace surefoot::detail {

/// A vector near the local origin, in the up frame. It has no default values, so arrays of it cost nothing
/// to make.
struct Float3 {
  Quad v;

  Float3() = default;
  SUREFOOT_INLINE constexpr Float3(float x, float y, float z) : v(Quad{x, y, z, 0}) {}
  SUREFOOT_INLINE constexpr explicit Float3(Quad quad) : v(quad) {}

  [[nodiscard]] SUREFOOT_INLINE float x() const { return v[0]; }
  [[nodiscard]] SUREFOOT_INLINE float y() const { return v[1]; }
  [[nodiscard]] SUREFOOT_INLINE float z() const { return v[2]; }
};

SUREFOOT_INLINE Float3 operator+(Float3 a, Float3 b) { return Float3{a.v + b.v}; }
SUREFOOT_INLINE Float3 operator-(Float3 a, Float3 b) { return Float3{a.v - b.v}; }
SUREFOOT_INLINE Float3 operator-(Float3 a) { return Float3{-a.v}; }
SUREFOOT_INLINE Float3 operator*(Float3 a, float s) { return Float3{a.v * s}; }
SUREFOOT_INLINE Float3 operator/(Float3 a, float s) { return Float3{a.v / s}; }
SUREFOOT_INLINE Float3& operator+=(Float3& a, Float3 b) { return a = a + b; }
SUREFOOT_INLINE bool operator==(Float3 a, Float3 b) { return both_at_most(a.v, b.v, b.v, a.v); }
SUREFOOT_INLINE bool have_same_bits(Float3 a, Float3 b) {
  using Bits = std::array<std::uint64_t, 2>;
  const Bits one = __builtin_bit_cast(Bits, a);
  const Bits other = __builtin_bit_cast(Bits, b);
  return ((one[0] ^ other[0]) | (one[1] ^ other[1])) == 0;
}
SUREFOOT_INLINE float dot(Float3 a, Float3 b) {
  const Quad product = a.v * b.v;
  return product[0] + product[1] + product[2];
}
SUREFOOT_INLINE_LARGE Float3 cross(Float3 a, Float3 b) {
  return {a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(), a.x() * b.y() - a.y() * b.x()};
}
SUREFOOT_INLINE Float3 min(Float3 a, Float3 b) { return Float3{min(a.v, b.v)}; }
SUREFOOT_INLINE Float3 max(Float3 a, Float3 b) { return Float3{max(a.v, b.v)}; }
SUREFOOT_INLINE Float3 abs(Float3 a) { return Float3{abs(a.v)}; }
SUREFOOT_INLINE float length_squared(Float3 v) { return dot(v, v); }
SUREFOOT_INLINE float length(Float3 v) { return sqrt(dot(v, v)); }

/// Zero when `v` is too short to have a direction.
SUREFOOT_INLINE_LARGE Float3 normalized(Float3 v) {
  const float size = length(v);
  return size > 1e-12F ? v / size : Float3{};
}

SUREFOOT_INLINE Float3 horizontal(Float3 a) { return Float3{without_second(a.v)}; }
SUREFOOT_INLINE Float3 vertical(float y) { return Float3{only_second(y)}; }
SUREFOOT_INLINE Float3 at_height(Float3 v, float y) { return horizontal(v) + vertical(y); }
SUREFOOT_INLINE constexpr Float3 uniform(float size) { return Float3{Quad{size, size, size, size}}; }

/// How much a plane rises over a level move.
SUREFOOT_INLINE float rise_along(Float3 normal, Float3 move) {
  // Most floors are level, and every sweep of a move along one would wait for this division.
  const float rise = -(normal.x() * move.x() + normal.z() * move.z());
  return normal.y() == 1 ? rise : rise / normal.y();
}

#if defined(__GNUC__) && defined(__SSE2__) && !defined(SUREFOOT_SCALAR)
// These convert two numbers at once.
using DoublePair [[gnu::vector_size(16)]] = double;

SUREFOOT_INLINE Vec3 widen(Float3 v) {
  const DoublePair first = _mm_cvtps_pd(v.v);
  return {first[0], first[1], _mm_cvtps_pd(_mm_movehl_ps(v.v, v.v))[0]};
}
SUREFOOT_INLINE Float3 to_float(Vec3 v) {
  return Float3{_mm_movelh_ps(_mm_cvtpd_ps(DoublePair{v.x, v.y}), _mm_cvtpd_ps(DoublePair{v.z, 0}))};
}
/// Rounds toward zero. Each part must fit in an `int`.
SUREFOOT_INLINE Float3 truncated(Float3 v) { return Float3{_mm_cvtepi32_ps(_mm_cvttps_epi32(v.v))}; }
SUREFOOT_INLINE Vec3 shifted(const Vec3& point, Float3 by) {
  const DoublePair first = DoublePair{point.x, point.y} + DoublePair{_mm_cvtps_pd(by.v)};
  Vec3 sum{0, 0, point.z + _mm_cvtps_pd(_mm_movehl_ps(by.v, by.v))[0]};
  // The pair is written whole, or a read of it as a pair would stall.
  __builtin_memcpy(static_cast<void*>(&sum), &first, sizeof first);
  return sum;
}
/// Widens `now`, but keeps each part of `exact` that rounds to it.
SUREFOOT_INLINE Vec3 updated(Vec3 exact, Float3 now) {
  const __m128 same = _mm_cmpeq_ps(to_float(exact).v, now.v);
  const auto choose = [](__m128 keep, DoublePair was, __m128 is) -> DoublePair {
    return _mm_or_pd(_mm_and_pd(_mm_castps_pd(keep), was),
                     _mm_andnot_pd(_mm_castps_pd(keep), _mm_cvtps_pd(is)));
  };
  const DoublePair first = choose(_mm_unpacklo_ps(same, same), DoublePair{exact.x, exact.y}, now.v);
  return {first[0], first[1],
          choose(_mm_unpackhi_ps(same, same), DoublePair{exact.z, 0}, _mm_movehl_ps(now.v, now.v))[0]};
}
#else
SUREFOOT_INLINE Float3 truncated(Float3 v) {
  const auto whole = [](float part) { return static_cast<float>(static_cast<int>(part)); };
  return {whole(v.x()), whole(v.y()), whole(v.z())};
}
SUREFOOT_INLINE Vec3 shifted(const Vec3& point, Float3 by) { return point + Vec3{by.x(), by.y(), by.z()}; }
SUREFOOT_INLINE Vec3 updated(Vec3 exact, Float3 now) {
  const auto part = [](double was, float is) { return static_cast<float>(was) == is ? was : is; };
  return {part(exact.x, now.x()), part(exact.y, now.y()), part(exact.z, now.z())};
}
SUREFOOT_INLINE Vec3 widen(Float3 v) { return {v.x(), v.y(), v.z()}; }
SUREFOOT_INLINE Float3 to_float(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
#endif

struct Box {
  Float3 min;
  Float3 max;
};

SUREFOOT_INLINE Box merged(const Box& a, const Box& b) { return {min(a.min, b.min), max(a.max, b.max)}; }
SUREFOOT_INLINE_LARGE Box grown(const Box& box, Float3 by) { return {box.min - by, box.max + by}; }
SUREFOOT_INLINE bool contains(const Box& outer, const Box& inner) {
  return both_at_most(outer.min.v, inner.min.v, inner.max.v, outer.max.v);
}
SUREFOOT_INLINE bool overlaps(const Box& a, const Box& b) {
  return both_at_most(a.min.v, b.max.v, b.min.v, a.max.v);
}

}  // namespace surefoot::detail
