#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace surefoot::io {

/// The keys of EXT_meshopt_compression or KHR_meshopt_compression, as the file gives them.
struct MeshoptLayout {
  std::size_t count = 0;
  std::size_t stride = 0;
  std::string mode;
  std::string filter;
};

std::string decode_meshopt(std::string_view packed, const MeshoptLayout& layout);

}  // namespace surefoot::io
