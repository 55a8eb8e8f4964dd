#pragma once

#include <cstdio>
#include <vector>

#include "surefoot/io/journal.hpp"

namespace surefoot::cli {

/// Prints the events of a finished run in order, with each named expectation at the time when it was decided.
/// Unless `whole` is set, routine events are omitted and a long list is truncated.
void print_summary(const io::Runner& runner, const io::Journal& journal,
                   const std::vector<io::Verdict>& verdicts, bool whole);

/// Prints each failure, and then one line for the run. Returns whether all expectations passed.
bool print_outcome(std::FILE* out, const io::Runner& runner, const std::vector<io::Verdict>& verdicts);

}  // namespace surefoot::cli
