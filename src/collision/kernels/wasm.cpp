#include "collision/kernels/tables.hpp"

#ifdef SUREFOOT_WASM
#include "math/lanes/wasm.hpp"

#define SUREFOOT_LANES wasm
#include "collision/kernels/queries.hpp"

namespace surefoot::detail {

const Kernels wasm_kernels = wasm::kernel_table(Simd::wasm);

}  // namespace surefoot::detail
#endif
