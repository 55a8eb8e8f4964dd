#pragma once

#include <string>
#include <vector>

#include "surefoot/io/level.hpp"

namespace surefoot::io {

/// What a level's shape suggests about the options that were left unset: other units, or Z up.
std::vector<std::string> size_hints(const Level& level, const LevelOptions& options);

/// Returns a hint if names have lost letters because the file was saved in a legacy encoding.
std::optional<std::string> encoding_hint(const Level& level);

}  // namespace surefoot::io
