#pragma once

#include <cstdio>
#include <vector>

#include "surefoot/io/journal.hpp"

namespace surefoot::cli {

/// What happened in a finished run, in order, with each named expectation at the time that decided it.
/// Unless `whole`, routine events are left out and a long run is cut short.
void print_account(const io::Runner& runner, const io::Journal& journal,
                   const std::vector<io::Verdict>& verdicts, bool whole);

/// Each failure, and then one line for the run. Returns whether all passed.
bool print_outcome(std::FILE* out, const io::Runner& runner, const std::vector<io::Verdict>& verdicts);

}  // namespace surefoot::cli
