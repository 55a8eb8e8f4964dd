#pragma once

#include <cmath>

#include "surefoot/math.hpp"

// Four floats in one register. Kept as separate floats, a vector is written in parts and then read whole,
// and the processor waits at each such read. Every operation is the plain one on each float, so the two forms
// here give the same bits.
namespace surefoot::detail {

// These stand in for std::min and its kin, which a debug build would share between the AVX2 kernels and
// the code that runs on any processor.
SUREFOOT_INLINE constexpr float min(float a, float b) { return a < b ? a : b; }
SUREFOOT_INLINE constexpr float max(float a, float b) { return a > b ? a : b; }
SUREFOOT_INLINE constexpr float clamp(float v, float low, float high) { return min(max(v, low), high); }
SUREFOOT_INLINE float abs(float v) { return ::fabsf(v); }
SUREFOOT_INLINE float sqrt(float v) { return ::sqrtf(v); }

#if defined(__GNUC__) && !defined(SUREFOOT_SCALAR)

using Quad [[gnu::vector_size(16)]] = float;
using QuadBits [[gnu::vector_size(16)]] = int;

SUREFOOT_INLINE Quad min(Quad a, Quad b) { return a < b ? a : b; }
SUREFOOT_INLINE Quad max(Quad a, Quad b) { return a > b ? a : b; }
SUREFOOT_INLINE Quad abs(Quad v) {
  return reinterpret_cast<Quad>(reinterpret_cast<QuadBits>(v) & 0x7fffffff);
}
SUREFOOT_INLINE Quad without_second(Quad v) {
  return reinterpret_cast<Quad>(reinterpret_cast<QuadBits>(v) & QuadBits{-1, 0, -1, 0});
}
SUREFOOT_INLINE Quad only_second(float value) {
  return reinterpret_cast<Quad>(reinterpret_cast<QuadBits>(Quad{value, value, value, value}) &
                                QuadBits{0, -1, 0, 0});
}

/// Whether the first three of `a` and `c` are each no greater than those of `b` and `d`.
SUREFOOT_INLINE bool both_at_most(Quad a, Quad b, Quad c, Quad d) {
  const QuadBits holds = (a <= b) & (c <= d);
#ifdef __SSE__
  return (__builtin_ia32_movmskps(reinterpret_cast<Quad>(holds)) & 7) == 7;
#else
  return (holds[0] & holds[1] & holds[2]) != 0;
#endif
}

#else

struct alignas(16) Quad {
  float a;
  float b;
  float c;
  float unused;

  SUREFOOT_INLINE constexpr float operator[](int i) const { return i == 0 ? a : (i == 1 ? b : c); }
};

SUREFOOT_INLINE Quad operator+(Quad p, Quad q) { return {p.a + q.a, p.b + q.b, p.c + q.c}; }
SUREFOOT_INLINE Quad operator-(Quad p, Quad q) { return {p.a - q.a, p.b - q.b, p.c - q.c}; }
SUREFOOT_INLINE Quad operator*(Quad p, Quad q) { return {p.a * q.a, p.b * q.b, p.c * q.c}; }
SUREFOOT_INLINE Quad operator-(Quad p) { return {-p.a, -p.b, -p.c}; }
SUREFOOT_INLINE Quad operator*(Quad p, float s) { return {p.a * s, p.b * s, p.c * s}; }
SUREFOOT_INLINE Quad operator/(Quad p, float s) { return {p.a / s, p.b / s, p.c / s}; }
SUREFOOT_INLINE Quad min(Quad p, Quad q) { return {min(p.a, q.a), min(p.b, q.b), min(p.c, q.c)}; }
SUREFOOT_INLINE Quad max(Quad p, Quad q) { return {max(p.a, q.a), max(p.b, q.b), max(p.c, q.c)}; }
SUREFOOT_INLINE Quad abs(Quad p) { return {abs(p.a), abs(p.b), abs(p.c)}; }
SUREFOOT_INLINE Quad without_second(Quad p) { return {p.a, 0, p.c}; }
SUREFOOT_INLINE Quad only_second(float value) { return {0, value, 0}; }
SUREFOOT_INLINE bool both_at_most(Quad p, Quad q, Quad r, Quad s) {
  return p.a <= q.a && p.b <= q.b && p.c <= q.c && r.a <= s.a && r.b <= s.b && r.c <= s.c;
}

#endif

/// Puts the first three of `a` and the first three of `b` in a row, and takes four from place `From` on.
template <int From>
SUREFOOT_INLINE Quad joined(Quad a, Quad b) {
  const auto part = [&](int place) { return place < 3 ? a[place] : b[place - 3]; };
  return Quad{part(From), part(From + 1), part(From + 2), part(From + 3)};
}

}  // namespace surefoot::detail
