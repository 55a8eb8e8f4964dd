#pragma once

#include <string>
#include <vector>

#include "surefoot/io/level.hpp"

namespace surefoot::io {

/// What a level's shape suggests about the options that were left unset: other units, or Z up.
std::vector<std::string> size_hints(const Level& level, const LevelOptions& options);

/// Hints about names that are probably not what the author meant: those that lost letters because the file
/// was saved in a legacy encoding, and zones whose name is nearly that of a built-in zone.
std::vector<std::string> name_hints(const Level& level);

}  // namespace surefoot::io
