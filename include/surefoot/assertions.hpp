#pragma once

namespace surefoot {

/// An internal check that failed. It shows a fault in Surefoot, because bad input is refused before any
/// check.
struct Assertion {
  const char* expression = "";
  const char* file = "";
  int line = 0;
};

/// The host's hook for failed assertions. Surefoot does not define this function. If Surefoot's sources are
/// compiled with `SUREFOOT_ASSERT_HOOK` defined, the host must define it. It is called on the thread that
/// runs the check, and it must not throw. If it returns, the tick goes on.
void on_assertion_failed(const Assertion& assertion);

}  // namespace surefoot
