#pragma once

#include <emmintrin.h>

#include "surefoot/math.hpp"

// Four lanes, on every x86-64 processor. scalar.hpp says what each operation means.
namespace surefoot::detail::sse2 {

inline constexpr unsigned width = 4;

struct Mask {
  __m128 v;
};

struct Lanes {
  __m128 v;
};

SUREFOOT_INLINE Lanes splat(float value) { return {_mm_set1_ps(value)}; }
SUREFOOT_INLINE Lanes load(const float* from) { return {_mm_loadu_ps(from)}; }
SUREFOOT_INLINE void store(float* to, Lanes a) { _mm_storeu_ps(to, a.v); }

SUREFOOT_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm_add_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm_sub_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator*(Lanes a, Lanes b) { return {_mm_mul_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator/(Lanes a, Lanes b) { return {_mm_div_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a) { return {_mm_xor_ps(a.v, _mm_set1_ps(-0.0F))}; }
SUREFOOT_INLINE Lanes abs(Lanes a) { return {_mm_andnot_ps(_mm_set1_ps(-0.0F), a.v)}; }
SUREFOOT_INLINE Lanes sqrt(Lanes a) { return {_mm_sqrt_ps(a.v)}; }
SUREFOOT_INLINE Lanes min(Lanes a, Lanes b) { return {_mm_min_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes max(Lanes a, Lanes b) { return {_mm_max_ps(a.v, b.v)}; }

SUREFOOT_INLINE Mask operator<(Lanes a, Lanes b) { return {_mm_cmplt_ps(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator<=(Lanes a, Lanes b) { return {_mm_cmple_ps(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator&(Mask a, Mask b) { return {_mm_and_ps(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator|(Mask a, Mask b) { return {_mm_or_ps(a.v, b.v)}; }
SUREFOOT_INLINE Mask except(Mask a, Mask b) { return {_mm_andnot_ps(b.v, a.v)}; }
SUREFOOT_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) {
  return {_mm_or_ps(_mm_and_ps(mask.v, yes.v), _mm_andnot_ps(mask.v, no.v))};
}
SUREFOOT_INLINE Lanes negate_where(Mask mask, Lanes a) {
  return {_mm_xor_ps(a.v, _mm_and_ps(mask.v, _mm_set1_ps(-0.0F)))};
}
SUREFOOT_INLINE unsigned bits(Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask.v)); }

}  // namespace surefoot::detail::sse2
