#ifndef NDEBUG
#define NDEBUG
#endif
#include "math/assert.hpp"

void check_in_a_release_build([[maybe_unused]] bool (*condition)()) { SUREFOOT_ASSERT(condition()); }
