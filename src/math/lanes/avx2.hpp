#pragma once

#include <immintrin.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "math/float3.hpp"
#include "math/hints.hpp"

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

#define SUREFOOT_LANES_HAVE_BYTES
/// Compares 32 bytes in one instruction. vectors.hpp says what the result means.
SUREFOOT_INLINE std::uint32_t columns_at_most(const std::array<std::array<std::uint8_t, 32>, 6>& rows,
                                              Float3 first_limits, Float3 last_limits) {
  const __m256i first = _mm256_broadcastsi128_si256(_mm_cvttps_epi32(first_limits.v));
  const __m256i last = _mm256_broadcastsi128_si256(_mm_cvttps_epi32(last_limits.v));
  __m256i above = _mm256_setzero_si256();
  SUREFOOT_UNROLL
  for (unsigned row = 0; row < rows.size(); ++row) {
    const __m256i limit =
        _mm256_shuffle_epi8(row < 3 ? first : last, _mm256_set1_epi8(static_cast<char>(row % 3 * 4)));
    const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(rows[row].data()));
    above = _mm256_or_si256(above, _mm256_cmpgt_epi8(bytes, limit));
  }
  return ~static_cast<std::uint32_t>(_mm256_movemask_epi8(above));
}

#define SUREFOOT_LANES_CAN_APPEND
/// Puts chosen lanes side by side in a register, after the first `kept` of those that it has.
class Appender {
 public:
  /// At least one lane must be chosen, and `kept` must be less than `width`.
  SUREFOOT_INLINE Appender(unsigned chosen, unsigned kept) {
    // A blend goes by the top bit, and a permutation by the lowest three.
    const std::uint64_t marks =
        0x8080808080808080U >> (8 * (width - static_cast<unsigned>(_mm_popcnt_u32(chosen))));
    const std::uint64_t places = (lane_lists[chosen] | marks) << (8 * kept);
    order_ = _mm256_cvtepi8_epi32(_mm_cvtsi64_si128(static_cast<long long>(places)));
  }

  [[nodiscard]] SUREFOOT_INLINE Lanes append(Lanes to, Lanes from) const {
    return {_mm256_blendv_ps(to.v, _mm256_permutevar8x32_ps(from.v, order_), _mm256_castsi256_ps(order_))};
  }

 private:
  __m256i order_;
};

#define SUREFOOT_LANES_CAN_UNPACK
/// Reads a table of up to 24 floats at eight places. It may read up to the end of the table's last set of
/// lanes, and always reads two sets.
class TableReader {
 public:
  SUREFOOT_INLINE explicit TableReader(const void* places)
      : places_{_mm256_cvtepu8_epi32(_mm_loadl_epi64(static_cast<const __m128i*>(places)))} {}

  [[nodiscard]] SUREFOOT_INLINE Lanes read(const void* table, unsigned size) const {
    // A blend goes by the top bit, so the shifts bring there the bits that choose the set.
    const auto* values = static_cast<const float*>(table);
    const __m256 two = _mm256_blendv_ps(from(values), from(values + width), shifted<28>());
    return {size <= 2 * width ? two
                              : _mm256_blendv_ps(two, from(values + std::size_t{2} * width), shifted<27>())};
  }

 private:
  [[nodiscard]] SUREFOOT_INLINE __m256 from(const float* set) const {
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(set), places_);
  }
  template <int Bits>
  [[nodiscard]] SUREFOOT_INLINE __m256 shifted() const {
    return _mm256_castsi256_ps(_mm256_slli_epi32(places_, Bits));
  }

  __m256i places_;
};

/// Four doubles.
struct WideLanes {
  __m256d v;
};

SUREFOOT_INLINE WideLanes load_wide(const float* from) { return {_mm256_cvtps_pd(_mm_loadu_ps(from))}; }
SUREFOOT_INLINE Lanes narrow_lanes(WideLanes low, WideLanes high) {
  return {_mm256_set_m128(_mm256_cvtpd_ps(high.v), _mm256_cvtpd_ps(low.v))};
}
SUREFOOT_INLINE WideLanes operator+(WideLanes a, WideLanes b) { return {_mm256_add_pd(a.v, b.v)}; }
SUREFOOT_INLINE WideLanes operator-(WideLanes a, WideLanes b) { return {_mm256_sub_pd(a.v, b.v)}; }
SUREFOOT_INLINE WideLanes operator*(WideLanes a, WideLanes b) { return {_mm256_mul_pd(a.v, b.v)}; }
SUREFOOT_INLINE WideLanes operator/(WideLanes a, WideLanes b) { return {_mm256_div_pd(a.v, b.v)}; }
SUREFOOT_INLINE WideLanes sqrt(WideLanes a) { return {_mm256_sqrt_pd(a.v)}; }

}  // namespace surefoot::detail::avx2
