#pragma once

#include <wasm_simd128.h>

#include "surefoot/math.hpp"

// Four lanes, in WebAssembly. scalar.hpp says what each operation means.
namespace surefoot::detail::wasm {

inline constexpr unsigned width = 4;

struct Mask {
  v128_t v;
};

struct Lanes {
  v128_t v;
};

SUREFOOT_INLINE Lanes splat(float value) { return {wasm_f32x4_splat(value)}; }
SUREFOOT_INLINE Lanes load(const float* from) { return {wasm_v128_load(from)}; }
SUREFOOT_INLINE void store(float* to, Lanes a) { wasm_v128_store(to, a.v); }

SUREFOOT_INLINE Lanes operator+(Lanes a, Lanes b) { return {wasm_f32x4_add(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a, Lanes b) { return {wasm_f32x4_sub(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator*(Lanes a, Lanes b) { return {wasm_f32x4_mul(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator/(Lanes a, Lanes b) { return {wasm_f32x4_div(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a) { return {wasm_f32x4_neg(a.v)}; }
SUREFOOT_INLINE Lanes abs(Lanes a) { return {wasm_f32x4_abs(a.v)}; }
SUREFOOT_INLINE Lanes sqrt(Lanes a) { return {wasm_f32x4_sqrt(a.v)}; }
SUREFOOT_INLINE Lanes min(Lanes a, Lanes b) { return {wasm_f32x4_pmin(b.v, a.v)}; }
SUREFOOT_INLINE Lanes max(Lanes a, Lanes b) { return {wasm_f32x4_pmax(b.v, a.v)}; }

SUREFOOT_INLINE Mask operator<(Lanes a, Lanes b) { return {wasm_f32x4_lt(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator<=(Lanes a, Lanes b) { return {wasm_f32x4_le(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator&(Mask a, Mask b) { return {wasm_v128_and(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator|(Mask a, Mask b) { return {wasm_v128_or(a.v, b.v)}; }
SUREFOOT_INLINE Mask except(Mask a, Mask b) { return {wasm_v128_andnot(a.v, b.v)}; }
SUREFOOT_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) {
  return {wasm_v128_bitselect(yes.v, no.v, mask.v)};
}
SUREFOOT_INLINE Lanes negate_where(Mask mask, Lanes a) {
  return {wasm_v128_bitselect(wasm_f32x4_neg(a.v), a.v, mask.v)};
}
SUREFOOT_INLINE unsigned bits(Mask mask) { return static_cast<unsigned>(wasm_i32x4_bitmask(mask.v)); }

}  // namespace surefoot::detail::wasm
