#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "level/builder.hpp"

// One reader for each format. Each adds to the builder in the file's own units, and throws BadInput.
namespace surefoot::io {

void read_obj(std::string_view bytes, LevelBuilder& out);
void read_bsp(std::string_view bytes, LevelBuilder& out);
/// External buffers are looked up relative to `path`.
void read_gltf(std::string_view bytes, const std::string& path, const FileSource& files, LevelBuilder& out);

std::vector<std::string> maps_in_pk3(std::string_view bytes);
/// Returns the bytes of one map. `map` may be empty if the archive has only one.
std::string map_from_pk3(std::string_view bytes, std::string_view map);

}  // namespace surefoot::io
