#pragma once

#include "surefoot/math.hpp"

#if defined(_MSC_VER)
#define SUREFOOT_NOINLINE __declspec(noinline)
#else
#define SUREFOOT_NOINLINE [[gnu::noinline]]
#endif

#if defined(_MSC_VER) || defined(SUREFOOT_SMALL_CODE)
#define SUREFOOT_UNROLL
#define SUREFOOT_FLATTEN
#else
#define SUREFOOT_UNROLL _Pragma("GCC unroll 16")
/// Inlines every call in a function, those of lambdas too.
#define SUREFOOT_FLATTEN [[gnu::flatten]]
#endif

// A tick runs through more code than the processor's first cache holds, so it pays to keep the usual path
// short and straight. These functions mark that path inside an expression, as [[likely]] does for a
// statement.
namespace surefoot::detail {

#ifdef __GNUC__
SUREFOOT_INLINE constexpr bool likely(bool holds) {
  return __builtin_expect(static_cast<long>(holds), 1) != 0;
}
SUREFOOT_INLINE constexpr bool unlikely(bool holds) {
  return __builtin_expect(static_cast<long>(holds), 0) != 0;
}
#else
SUREFOOT_INLINE constexpr bool likely(bool holds) { return holds; }
SUREFOOT_INLINE constexpr bool unlikely(bool holds) { return holds; }
#endif

/// A build for size leaves out the paths that only save time.
#ifdef SUREFOOT_SMALL_CODE
inline constexpr bool has_fast_paths = false;
#else
inline constexpr bool has_fast_paths = true;
#endif

}  // namespace surefoot::detail
