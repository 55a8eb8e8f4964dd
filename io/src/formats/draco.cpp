#include <draco/compression/decode.h>

#include "level/builder.hpp"
#include "surefoot/io/decoders.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

DracoMesh run_draco(std::string_view bytes, std::uint32_t position_attribute) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::Mesh decoded;
  if (const draco::Status status = draco::Decoder{}.DecodeBufferToGeometry(&buffer, &decoded); !status.ok()) {
    fail("its Draco data is damaged ({})", status.error_msg());
  }
  const draco::PointAttribute* positions = decoded.GetAttributeByUniqueId(position_attribute);
  if (positions == nullptr || positions->num_components() != 3) {
    fail("its Draco data has no positions");
  }
  check_triangle_count(decoded.num_faces());
  DracoMesh mesh;
  for (draco::PointIndex point{0}; point < decoded.num_points(); ++point) {
    std::array<double, 3> p{};
    if (positions->mapped_index(point).value() >= positions->size() ||
        !positions->ConvertValue(positions->mapped_index(point), 3, p.data())) {
      fail("its Draco data has a position that cannot be read");
    }
    mesh.vertices.push_back({p[0], p[1], p[2]});
  }
  for (draco::FaceIndex face{0}; face < decoded.num_faces(); ++face) {
    for (const draco::PointIndex& corner : decoded.face(face)) {
      mesh.indices.push_back(corner.value());
    }
  }
  return mesh;
}

}  // namespace

Result<DracoMesh> decode_draco(std::string_view bytes, std::uint32_t position_attribute) {
  return guarded([&] { return run_draco(bytes, position_attribute); });
}

}  // namespace surefoot::io
