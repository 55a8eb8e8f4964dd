#include "collision/kernels/tables.hpp"

#ifdef SUREFOOT_NEON
#include "math/lanes/neon.hpp"

#define SUREFOOT_LANES neon
#include "collision/kernels/queries.hpp"

namespace surefoot::detail {

const Kernels neon_kernels = neon::kernel_table(Simd::neon);

}  // namespace surefoot::detail
#endif
