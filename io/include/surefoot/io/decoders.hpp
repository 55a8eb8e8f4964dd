#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"

// All that the level readers need from Draco and libzip. A port to a platform without those libraries leaves
// out formats/draco.cpp and formats/zip.cpp, and defines these three functions itself, as the JavaScript
// package does.
namespace surefoot::io {

struct DracoMesh {
  std::vector<Vec3> vertices;
  /// Three for each triangle. The caller checks that they are in range.
  std::vector<std::uint32_t> indices;
};

/// `position_attribute` is the unique id of the attribute that holds the positions.
Result<DracoMesh> decode_draco(std::string_view bytes, std::uint32_t position_attribute);

/// The paths of the files in a zip archive.
Result<std::vector<std::string>> zip_entries(std::string_view bytes);
/// Decompresses one file of a zip archive. It fails if the file is larger than `max_file_bytes`.
Result<std::string> zip_unpack(std::string_view bytes, const std::string& name);

}  // namespace surefoot::io
