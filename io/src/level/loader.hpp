#pragma once

#include <string>
#include <vector>

#include "level/geometry.hpp"
#include "surefoot/io/level.hpp"

namespace surefoot::io {

/// Loads one level and the files that it includes. Throws BadInput.
class LevelLoader {
 public:
  explicit LevelLoader(const FileSource& files) : files_{&files} {}

  Level load(const std::string& path, const LevelOptions& options);

 private:
  Level read(const std::string& path, std::string bytes, const LevelOptions& options);

  const FileSource* files_;
  /// The scenes that are being read, outermost first.
  std::vector<std::string> open_;
  std::size_t loads_ = 0;
};

Level transformed(Level level, const Affine& affine);

}  // namespace surefoot::io
