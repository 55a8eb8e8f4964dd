#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>

#include "surefoot/math.hpp"

// Eight lanes. scalar.hpp says what each operation means.
namespace surefoot::detail::avx2 {

inline constexpr unsigned width = 8;

struct Mask {
  __m256 v;
};

struct Lanes {
  __m256 v;
};

SUREFOOT_INLINE Lanes splat(float value) { return {_mm256_set1_ps(value)}; }
SUREFOOT_INLINE Lanes load(const float* from) { return {_mm256_loadu_ps(from)}; }
SUREFOOT_INLINE void store(float* to, Lanes a) { _mm256_storeu_ps(to, a.v); }

SUREFOOT_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator*(Lanes a, Lanes b) { return {_mm256_mul_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator/(Lanes a, Lanes b) { return {_mm256_div_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes operator-(Lanes a) { return {_mm256_xor_ps(a.v, _mm256_set1_ps(-0.0F))}; }
SUREFOOT_INLINE Lanes abs(Lanes a) { return {_mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.v)}; }
SUREFOOT_INLINE Lanes sqrt(Lanes a) { return {_mm256_sqrt_ps(a.v)}; }
SUREFOOT_INLINE Lanes min(Lanes a, Lanes b) { return {_mm256_min_ps(a.v, b.v)}; }
SUREFOOT_INLINE Lanes max(Lanes a, Lanes b) { return {_mm256_max_ps(a.v, b.v)}; }

SUREFOOT_INLINE Mask operator<(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ)}; }
SUREFOOT_INLINE Mask operator<=(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ)}; }
SUREFOOT_INLINE Mask operator&(Mask a, Mask b) { return {_mm256_and_ps(a.v, b.v)}; }
SUREFOOT_INLINE Mask operator|(Mask a, Mask b) { return {_mm256_or_ps(a.v, b.v)}; }
SUREFOOT_INLINE Mask except(Mask a, Mask b) { return {_mm256_andnot_ps(b.v, a.v)}; }
SUREFOOT_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) {
  return {_mm256_blendv_ps(no.v, yes.v, mask.v)};
}
SUREFOOT_INLINE Lanes negate_where(Mask mask, Lanes a) {
  return {_mm256_xor_ps(a.v, _mm256_and_ps(mask.v, _mm256_set1_ps(-0.0F)))};
}
SUREFOOT_INLINE unsigned bits(Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask.v)); }

/// For each set of lanes, their numbers, a byte each.
inline constexpr std::array<std::uint64_t, 256> lane_lists = [] {
  std::array<std::uint64_t, 256> lists{};
  for (unsigned set = 0; set < lists.size(); ++set) {
    for (unsigned lane = width; lane-- > 0;) {
      lists[set] = ((set >> lane) & 1U) != 0 ? (lists[set] << 8U) | lane : lists[set];
    }
  }
  return lists;
}();

#define SUREFOOT_LANES_HAVE_PACKER
/// Writes chosen lanes side by side, in one instruction. It may write a full set of lanes.
class Packer {
 public:
  SUREFOOT_INLINE explicit Packer(unsigned chosen)
      : order_{_mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&lane_lists[chosen])))} {
  }

  SUREFOOT_INLINE void write(float* to, const float* from) const {
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(_mm256_loadu_ps(from), order_));
  }
  SUREFOOT_INLINE void write(std::uint32_t* to, const std::uint32_t* from) const {
    const __m256i words = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_permutevar8x32_epi32(words, order_));
  }

 private:
  __m256i order_;
};

}  // namespace surefoot::detail::avx2
