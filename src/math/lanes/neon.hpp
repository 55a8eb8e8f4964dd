#pragma once

#include <arm_neon.h>

#include <array>
#include <cstdint>

#include "surefoot/math.hpp"

// Four lanes, on ARM64. Its own minimum and maximum treat NaN and -0 differently, so they are not used.
// scalar.hpp says what each operation means.
namespace surefoot::detail::neon {

inline constexpr unsigned width = 4;

struct Mask {
  uint32x4_t v;
};

struct Lanes {
  float32x4_t v;
};

SUREFOOT_INLINE Lanes splat(float value) { return {vdupq_n_f32(value)}; }
SUREFOOT_INLINE Lanes load(const float* from) { return {vld1q_f32(from)}; }
SUREFOOT_INLINE void store(float* to, Lanes a) { vst1q_f32(to, a.v); }

SUREFOOT_INLINE Lanes operator+(Lanes a, Lanes b) { return {vaddq_f32(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a, Lanes b) { return {vsubq_f32(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator*(Lanes a, Lanes b) { return {vmulq_f32(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator/(Lanes a, Lanes b) { return {vdivq_f32(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a) { return {vnegq_f32(a.v)}; }
SUREFOOT_INLINE Lanes abs(Lanes a) { return {vabsq_f32(a.v)}; }
SUREFOOT_INLINE Lanes sqrt(Lanes a) { return {vsqrtq_f32(a.v)}; }
SUREFOOT_INLINE Lanes min(Lanes a, Lanes b) { return {vbslq_f32(vcltq_f32(a.v, b.v), a.v, b.v)}; }
SUREFOOT_INLINE Lanes max(Lanes a, Lanes b) { return {vbslq_f32(vcgtq_f32(a.v, b.v), a.v, b.v)}; }

SUREFOOT_INLINE Mask operator<(Lanes a, Lanes b) { return {vcltq_f32(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator<=(Lanes a, Lanes b) { return {vcleq_f32(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator&(Mask a, Mask b) { return {vandq_u32(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator|(Mask a, Mask b) { return {vorrq_u32(a.v, b.v)}; }
SUREFOOT_INLINE Mask except(Mask a, Mask b) { return {vbicq_u32(a.v, b.v)}; }
SUREFOOT_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) { return {vbslq_f32(mask.v, yes.v, no.v)}; }
SUREFOOT_INLINE Lanes negate_where(Mask mask, Lanes a) { return {vbslq_f32(mask.v, vnegq_f32(a.v), a.v)}; }
SUREFOOT_INLINE unsigned bits(Mask mask) {
  constexpr std::array<std::uint32_t, 4> weights{1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(mask.v, vld1q_u32(weights.data())));
}

}  // namespace surefoot::detail::neon
