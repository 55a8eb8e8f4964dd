#pragma once

#include <cstdint>

#include "math/float3.hpp"

// The twin of the SIMD lane types, one lane wide. It also defines what each operation means: the others
// must give the same bits in every lane.
namespace surefoot::detail::scalar {

inline constexpr unsigned width = 1;

struct Mask {
  bool v;
};

struct Lanes {
  float v;
};

SUREFOOT_INLINE Lanes splat(float value) { return {value}; }
SUREFOOT_INLINE Lanes load(const float* from) { return {*from}; }
SUREFOOT_INLINE void store(float* to, Lanes a) { *to = a.v; }

SUREFOOT_INLINE Lanes operator+(Lanes a, Lanes b) { return {a.v + b.v}; }
SUREFOOT_INLINE Lanes operator-(Lanes a, Lanes b) { return {a.v - b.v}; }
SUREFOOT_INLINE Lanes operator*(Lanes a, Lanes b) { return {a.v * b.v}; }
SUREFOOT_INLINE Lanes operator/(Lanes a, Lanes b) { return {a.v / b.v}; }
SUREFOOT_INLINE Lanes operator-(Lanes a) { return {-a.v}; }
SUREFOOT_INLINE Lanes abs(Lanes a) { return {detail::abs(a.v)}; }
SUREFOOT_INLINE Lanes sqrt(Lanes a) { return {detail::sqrt(a.v)}; }
/// Both give `b` when the two are equal or either is NaN.
SUREFOOT_INLINE Lanes min(Lanes a, Lanes b) { return a.v < b.v ? a : b; }
SUREFOOT_INLINE Lanes max(Lanes a, Lanes b) { return a.v > b.v ? a : b; }

SUREFOOT_INLINE Mask operator<(Lanes a, Lanes b) { return {a.v < b.v}; }
SUREFOOT_INLINE Mask operator<=(Lanes a, Lanes b) { return {a.v <= b.v}; }
SUREFOOT_INLINE Mask operator&(Mask a, Mask b) { return {a.v && b.v}; }
SUREFOOT_INLINE Mask operator|(Mask a, Mask b) { return {a.v || b.v}; }
SUREFOOT_INLINE Mask except(Mask a, Mask b) { return {a.v && !b.v}; }
SUREFOOT_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) { return mask.v ? yes : no; }
SUREFOOT_INLINE Lanes negate_where(Mask mask, Lanes a) { return mask.v ? -a : a; }
/// One bit a lane, the first lane lowest.
SUREFOOT_INLINE unsigned bits(Mask mask) { return mask.v ? 1U : 0U; }

}  // namespace surefoot::detail::scalar
