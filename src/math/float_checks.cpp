// The project's CMake files set the right flags. These catch a build that compiles the sources its own way.
#include <cfloat>
#include <limits>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile Surefoot's own sources with -fno-fast-math -ffp-contract=off, or /fp:precise"
#endif

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Surefoot cannot use x87 arithmetic: compile with -msse2 -mfpmath=sse"
#endif

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559);
