#include "math/lanes/scalar.hpp"
#include "collision/kernels/tables.hpp"

#define SUREFOOT_LANES scalar
#include "collision/kernels/queries.hpp"

namespace surefoot::detail {

const Kernels scalar_kernels = scalar::kernel_table(Simd::scalar);

}  // namespace surefoot::detail
