#pragma once

#include <string>
#include <vector>

#include "surefoot/io/level.hpp"

namespace surefoot::io {

/// What a level's shape suggests about the options that were left unset: other units, or Z up.
std::vector<std::string> size_hints(const Level& level, const LevelOptions& options);

}  // namespace surefoot::io
