#undef NDEBUG
#include "math/assert.hpp"

void check_in_a_debug_build(bool (*condition)()) { SUREFOOT_ASSERT(condition()); }
