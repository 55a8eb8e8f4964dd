#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "surefoot/io/level.hpp"

namespace surefoot::fuzz {

inline void require(bool holds, const std::string& what) {
  if (!holds) {
    std::fprintf(stderr, "broken promise: %s\n", what.c_str());
    std::abort();
  }
}

/// Any bytes are either refused with a message that names the file, or give a level that makes a world.
inline int load_as(const std::string& path, const std::uint8_t* data, std::size_t size) {
  io::MemoryFiles files;
  files.add(path, {data, data + size});
  const Result<io::Level> level = io::load_level(path, {}, files);
  if (!level) {
    require(level.error().message.starts_with(path), level.error().message);
    return 0;
  }
  const Result<World> world = io::build_world(*level);
  require(static_cast<bool>(world), world.error().message);
  return 0;
}

}  // namespace surefoot::fuzz
