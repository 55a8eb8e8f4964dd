#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace surefoot::detail {

/// Folds the bytes of values, which must have no padding, into a hash. Each round can be undone, so inputs
/// that differ in one word never collide.
template <class... Values>
std::uint64_t digest(std::uint64_t mixed, const Values&... values) {
  const auto fold = [&mixed](const void* bytes, std::size_t size) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    for (std::size_t at = 0; at < size; at += sizeof mixed) {
      std::uint64_t word = 0;
      std::memcpy(&word, static_cast<const char*>(bytes) + at,
                  size - at < sizeof word ? size - at : sizeof word);
      mixed = (mixed ^ word) * golden_ratio;
      mixed ^= mixed >> 29U;
    }
  };
  static_assert((std::is_trivially_copyable_v<Values> && ...));
  (fold(&values, sizeof values), ...);
  return mixed;
}

/// The initial value of a digest. It must not be 0, because a word of zeros would leave that unchanged.
inline constexpr std::uint64_t digest_start = 0x9e3779b97f4a7c15U;

}  // namespace surefoot::detail
