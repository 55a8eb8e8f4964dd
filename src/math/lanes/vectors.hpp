#pragma once

// Vectors of lanes. Include one lane type first, and name its namespace in SUREFOOT_LANES.

#include <array>
#include <bit>
#include <cstdint>

#include "math/float3.hpp"
#include "math/hints.hpp"

#if defined(_MSC_VER)
#include <intrin.h>
#endif

namespace surefoot::detail::SUREFOOT_LANES {

using detail::abs;
using detail::max;
using detail::min;

SUREFOOT_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }
SUREFOOT_INLINE Mask operator>=(Lanes a, Lanes b) { return b <= a; }
SUREFOOT_INLINE bool any(Mask mask) { return bits(mask) != 0; }
SUREFOOT_INLINE Lanes zero() { return splat(0); }
SUREFOOT_INLINE Lanes clamp(Lanes v, Lanes low, Lanes high) { return min(max(v, low), high); }

/// The lowest lane in a set that is not empty.
SUREFOOT_INLINE unsigned first_lane(unsigned set) {
#if defined(_MSC_VER)
  unsigned long lane = 0;
  _BitScanForward(&lane, set);
  return lane;
#else
  return static_cast<unsigned>(__builtin_ctz(set));
#endif
}

/// The number of lanes in a set of at most eight.
SUREFOOT_INLINE unsigned count_lanes(unsigned set) {
#ifdef __POPCNT__
  return static_cast<unsigned>(__builtin_popcount(set));
#else
  constexpr std::uint64_t nibble_counts = 0x4332322132212110U;
  return static_cast<unsigned>(((nibble_counts >> (4 * (set & 15U))) & 15U) +
                               ((nibble_counts >> (4 * (set >> 4U))) & 15U));
#endif
}

/// The first `count` lanes.
SUREFOOT_INLINE Mask first_lanes(unsigned count) {
  static constexpr std::array<float, 8> numbers{0, 1, 2, 3, 4, 5, 6, 7};
  return load(numbers.data()) < splat(static_cast<float>(count));
}

SUREFOOT_INLINE float lane(Lanes a, unsigned number) {
  std::array<float, width> values;
  store(values.data(), a);
  return values[number];
}

#ifndef SUREFOOT_LANES_HAVE_PACKER
/// Writes chosen lanes side by side.
class Packer {
 public:
  SUREFOOT_INLINE explicit Packer(unsigned chosen) : chosen_{chosen} {}

  template <class T>
  SUREFOOT_INLINE void write(T* to, const T* from) const {
    for (unsigned i = 0; i < width; ++i) {
      *to = from[i];
      to += (chosen_ >> i) & 1U;
    }
  }

 private:
  unsigned chosen_;
};
#endif

#ifndef SUREFOOT_LANES_HAVE_BYTES
/// One bit for each column whose six bytes are each at most the whole part of their row's limit. Bytes and
/// limits must be from 0 to 127.
SUREFOOT_INLINE std::uint32_t columns_at_most(const std::array<std::array<std::uint8_t, 32>, 6>& rows,
                                              Float3 first_limits, Float3 last_limits) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t each_byte = 0x0101010101010101U;
  // A byte with this bit keeps it after a subtraction, unless the other byte is larger than the rest of it.
  constexpr std::uint64_t guards = 128 * each_byte;
  std::array<std::uint64_t, 4> kept{guards, guards, guards, guards};
  SUREFOOT_UNROLL
  for (unsigned row = 0; row < rows.size(); ++row) {
    const auto limit =
        static_cast<unsigned>(static_cast<int>((row < 3 ? first_limits : last_limits).v[row % 3]));
    const auto words = __builtin_bit_cast(decltype(kept), rows[row]);
    SUREFOOT_UNROLL
    for (unsigned i = 0; i < kept.size(); ++i) {
      kept[i] &= (limit * each_byte | guards) - words[i];
    }
  }
  std::uint32_t columns = 0;
  SUREFOOT_UNROLL
  for (unsigned i = 0; i < kept.size(); ++i) {
    // The product has a word's eight guards side by side in its top byte.
    columns |= static_cast<std::uint32_t>(kept[i] * 0x0002040810204081U >> 56U) << (8 * i);
  }
  return columns;
}
#endif

struct Lanes3 {
  Lanes x;
  Lanes y;
  Lanes z;
};

SUREFOOT_INLINE Lanes3 splat(const Float3& v) { return {splat(v.x()), splat(v.y()), splat(v.z())}; }
SUREFOOT_INLINE Float3 lane(const Lanes3& v, unsigned number) {
  return {lane(v.x, number), lane(v.y, number), lane(v.z, number)};
}
SUREFOOT_INLINE Lanes3 operator+(const Lanes3& a, const Lanes3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
SUREFOOT_INLINE Lanes3 operator-(const Lanes3& a, const Lanes3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
SUREFOOT_INLINE Lanes3 operator*(const Lanes3& v, Lanes s) { return {v.x * s, v.y * s, v.z * s}; }
SUREFOOT_INLINE Lanes dot(const Lanes3& a, const Lanes3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SUREFOOT_INLINE Lanes3 cross(const Lanes3& a, const Lanes3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SUREFOOT_INLINE Lanes3 abs(const Lanes3& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
SUREFOOT_INLINE Lanes3 min(const Lanes3& a, const Lanes3& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
SUREFOOT_INLINE Lanes3 max(const Lanes3& a, const Lanes3& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
SUREFOOT_INLINE Lanes3 select(Mask mask, const Lanes3& yes, const Lanes3& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
SUREFOOT_INLINE Lanes3 negate_where(Mask mask, const Lanes3& v) {
  return {negate_where(mask, v.x), negate_where(mask, v.y), negate_where(mask, v.z)};
}

/// Whether the box from `low` to `high` touches another.
SUREFOOT_INLINE Mask overlaps(const Lanes3& low, const Lanes3& high, const Lanes3& other_low,
                              const Lanes3& other_high) {
  return ((low.x <= other_high.x) & (high.x >= other_low.x)) &
         ((low.y <= other_high.y) & (high.y >= other_low.y)) &
         ((low.z <= other_high.z) & (high.z >= other_low.z));
}

struct BoxLanes {
  Lanes3 low;
  Lanes3 high;

  SUREFOOT_INLINE explicit BoxLanes(const Box& box) : low{splat(box.min)}, high{splat(box.max)} {}

  [[nodiscard]] SUREFOOT_INLINE Mask touches(const Lanes3& other_low, const Lanes3& other_high) const {
    return overlaps(low, high, other_low, other_high);
  }
};

/// A box and all that is within a radius of it.
struct RegionLanes {
  Lanes3 low;
  Lanes3 high;
  Lanes radius_squared;

  SUREFOOT_INLINE RegionLanes(const Box& core, float radius)
      : low{splat(core.min)}, high{splat(core.max)}, radius_squared{splat(radius * radius)} {}

  /// False for a box with NaN in it.
  [[nodiscard]] SUREFOOT_INLINE_LARGE Mask touches(const Lanes3& other_low, const Lanes3& other_high) const {
    const Lanes3 apart = max({zero(), zero(), zero()}, max(other_low - high, low - other_high));
    return dot(apart, apart) <= radius_squared;
  }
};

}  // namespace surefoot::detail::SUREFOOT_LANES
