#pragma once

#include <cstddef>
#include <cstdint>

#include "math/hints.hpp"

namespace surefoot::detail {

inline constexpr std::size_t cache_line = 64;

#if defined(__GNUC__) && !defined(__wasm__)
inline constexpr bool has_prefetch = true;
#else
inline constexpr bool has_prefetch = false;
#endif

/// Asks for the cache line of one byte of an object. It reads nothing, so the object may be gone, or null.
SUREFOOT_INLINE void prefetch([[maybe_unused]] const void* object, [[maybe_unused]] std::size_t offset = 0) {
#if defined(__GNUC__) && !defined(__wasm__)
  // NOLINTNEXTLINE(performance-no-int-to-ptr): arithmetic on a null pointer is undefined.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(object) + offset));
  __asm__ volatile("");  // Without this, gcc sees no effect and drops the call.
#endif
}

/// The same for the bytes from `first` up to `end`, of an object that is not null.
SUREFOOT_INLINE void prefetch(const void* object, std::size_t first, std::size_t end) {
  SUREFOOT_UNROLL
  for (std::size_t offset = first; offset < end; offset += cache_line) {
    prefetch(object, offset);
  }
  if ((end - 1 - first) % cache_line != 0) {
    prefetch(object, end - 1);
  }
}

}  // namespace surefoot::detail
