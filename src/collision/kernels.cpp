#include "collision/kernels.hpp"

#include "collision/kernels/tables.hpp"

#if defined(SUREFOOT_AVX2) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace surefoot {
namespace detail {
namespace {

#ifdef SUREFOOT_AVX2
bool processor_has_avx2() {
#ifdef _MSC_VER
  std::array<int, 4> features{};
  __cpuid(features.data(), 1);
  constexpr int avx_and_xsave = (1 << 28) | (1 << 27);
  if ((features[2] & avx_and_xsave) != avx_and_xsave || (_xgetbv(0) & 6) != 6) {
    return false;
  }
  __cpuidex(features.data(), 7, 0);
  return (features[1] & (1 << 5)) != 0;
#else
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2");
#endif
}
#endif

}  // namespace

const Kernels* kernels_for(Simd simd) {
  switch (simd) {
    case Simd::scalar:
      return &scalar_kernels;
#ifdef SUREFOOT_SSE2
    case Simd::sse2:
      return &sse2_kernels;
#endif
#ifdef SUREFOOT_AVX2
    case Simd::avx2:
      return processor_has_avx2() ? &avx2_kernels : nullptr;
#endif
#ifdef SUREFOOT_NEON
    case Simd::neon:
      return &neon_kernels;
#endif
#ifdef SUREFOOT_WASM
    case Simd::wasm:
      return &wasm_kernels;
#endif
    default:
      return nullptr;
  }
}

const Kernels& active_kernels() {
#ifdef SUREFOOT_WASM
  // WebAssembly has one instruction set, and leaving out the scalar kernels keeps the download small.
  return wasm_kernels;
#else
  static const Kernels* const fastest = [] {
    for (const Simd simd : {Simd::avx2, Simd::sse2, Simd::neon, Simd::wasm}) {
      if (const Kernels* kernels = kernels_for(simd)) {
        return kernels;
      }
    }
    return &scalar_kernels;
  }();
  return *fastest;
#endif
}

}  // namespace detail

Simd active_simd() { return detail::active_kernels().simd; }

const char* to_string(Simd simd) {
  constexpr std::array<const char*, 5> names{"scalar", "SSE2", "AVX2", "NEON", "WebAssembly SIMD"};
  return names[static_cast<std::size_t>(simd)];
}

}  // namespace surefoot
