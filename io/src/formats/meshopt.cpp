#include "formats/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "surefoot/io/files.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// The first byte of vertex data in the codec's version 1, which only KHR_meshopt_compression allows.
constexpr char vertex_codec_1 = '\xa1';
/// meshopt needs at least 2 bits for 256 bytes, so a stream that claims a higher ratio is corrupt.
constexpr std::uint64_t max_meshopt_ratio = 1024;

using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

Decoder decoder_for(const MeshoptLayout& layout) {
  const bool index_sized = layout.stride == 2 || layout.stride == 4;
  if (layout.mode == "ATTRIBUTES" && layout.stride > 0 && layout.stride <= 256 && layout.stride % 4 == 0) {
    return meshopt_decodeVertexBuffer;
  }
  if (layout.mode == "TRIANGLES" && index_sized && layout.count % 3 == 0) {
    return meshopt_decodeIndexBuffer;
  }
  if (layout.mode == "INDICES" && index_sized) {
    return meshopt_decodeIndexSequence;
  }
  return nullptr;
}

}  // namespace

std::string decode_meshopt(std::string_view packed, const MeshoptLayout& layout) {
  const auto& [count, stride, mode, filter] = layout;
  const Decoder decode = decoder_for(layout);
  if (decode == nullptr || std::uint64_t{count} * stride >
                               std::min<std::uint64_t>(max_file_bytes, packed.size() * max_meshopt_ratio)) {
    fail("its meshopt mode, count, byteStride and byteLength do not agree");
  }
  std::string bytes(count * stride, '\0');
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    if (mode == "ATTRIBUTES" && packed.starts_with(vertex_codec_1)) {
      fail(
          "its KHR_meshopt_compression data is damaged, or is newer than this build's meshoptimizer reads; "
          "pack it again with `gltfpack -ce ext`");
    }
    fail("its meshopt data is damaged");
  }
  if (filter == "EXPONENTIAL" && mode == "ATTRIBUTES") {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (!filter.empty() && filter != "NONE") {
    fail("the meshopt filter \"{}\" does not suit it", excerpt(filter));
  }
  return bytes;
}

}  // namespace surefoot::io
