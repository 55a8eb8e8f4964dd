#include "collision/kernels/tables.hpp"

#ifdef SUREFOOT_AVX2
#include "math/lanes/avx2.hpp"

#define SUREFOOT_LANES avx2
#include "collision/kernels/queries.hpp"

namespace surefoot::detail {

const Kernels avx2_kernels = avx2::kernel_table(Simd::avx2);

}  // namespace surefoot::detail
#endif
