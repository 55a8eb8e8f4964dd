#pragma once

// SUREFOOT_ASSERT checks an internal invariant. By default it is the standard `assert`, which NDEBUG removes.
// The host's hook is bound by the linker, so that the core needs no global variable to hold it.
#ifdef SUREFOOT_ASSERT_HOOK
#include "surefoot/assertions.hpp"
#define SUREFOOT_ASSERT(condition) \
  ((condition) ? static_cast<void>(0) : ::surefoot::on_assertion_failed({#condition, __FILE__, __LINE__}))
#else
#include <cassert>
#define SUREFOOT_ASSERT(condition) assert(condition)
#endif
