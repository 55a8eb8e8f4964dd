#include "collision/kernels/tables.hpp"

#ifdef SUREFOOT_SSE2
#include "math/lanes/sse2.hpp"

#define SUREFOOT_LANES sse2
#include "collision/kernels/queries.hpp"

namespace surefoot::detail {

const Kernels sse2_kernels = sse2::kernel_table(Simd::sse2);

}  // namespace surefoot::detail
#endif
