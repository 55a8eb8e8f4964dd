#pragma once

#include "formats/gltf_file.hpp"

namespace surefoot::io::gltf {

/// Refuses a file that requires an extension which we do not read, and which could change its collision
/// geometry.
void check_required_extensions(const File& file);

}  // namespace surefoot::io::gltf
