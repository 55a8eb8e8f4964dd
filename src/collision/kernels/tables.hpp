#pragma once

#include "collision/kernels.hpp"

// The build defines SUREFOOT_AVX2, because that file alone needs a compiler flag. The others come with the
// target.
#ifndef SUREFOOT_SCALAR
#if defined(__wasm_simd128__)
#define SUREFOOT_WASM
#elif defined(__SSE2__) || defined(_M_X64)
#define SUREFOOT_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SUREFOOT_NEON
#endif
#endif

#if defined(SUREFOOT_AVX2) && !defined(SUREFOOT_SSE2)
#undef SUREFOOT_AVX2
#endif

namespace surefoot::detail {

extern const Kernels scalar_kernels;
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
extern const Kernels neon_kernels;
extern const Kernels wasm_kernels;

}  // namespace surefoot::detail
