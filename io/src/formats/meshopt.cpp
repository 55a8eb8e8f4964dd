#include "formats/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "surefoot/io/files.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// meshopt spends at least 2 bits on 16 bytes, so a stream that claims to grow by much more is false.
constexpr std::uint64_t max_meshopt_ratio = 256;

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
