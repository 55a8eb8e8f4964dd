// Stands in for the file system, Draco and libzip. The other side is src/files/host.ts.
#include <cstring>

#include "bridge.hpp"
#include "formats/draco.hpp"
#include "formats/zip.hpp"
#include "level/builder.hpp"
#include "text/text.hpp"

// Each returns the length of its answer or, for a failure, -1 less the length of the cause.
extern "C" int host_read_file(const char* path);
extern "C" int host_decode_draco(const char* bytes, std::size_t size, std::uint32_t attribute);
extern "C" int host_zip_entries(const char* bytes, std::size_t size);
extern "C" int host_zip_unpack(const char* bytes, std::size_t size, const char* name, std::size_t limit);
extern "C" int host_take(char* answer);

namespace surefoot {
namespace {

Result<std::string> take(int length) {
  std::string answer(static_cast<std::size_t>(length < 0 ? -1 - length : length), '\0');
  host_take(answer.data());
  if (length < 0) {
    return Error{std::move(answer)};
  }
  return answer;
}

std::string take_or_fail(int length, std::string_view problem) {
  Result<std::string> answer = take(length);
  if (!answer) {
    io::fail("{} ({})", problem, answer.error().message);
  }
  return *std::move(answer);
}

template <class T>
T next(std::string_view& bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

}  // namespace

Result<std::string> js::HostFiles::read(const std::string& path) const {
  Result<std::string> bytes = take(host_read_file(path.c_str()));
  if (!bytes) {
    return Error{path + ": " + bytes.error().message};
  }
  return bytes;
}

io::Mesh io::decode_draco(std::string_view bytes, std::uint32_t position_attribute) {
  const std::string answer = take_or_fail(host_decode_draco(bytes.data(), bytes.size(), position_attribute),
                                          "its Draco data is damaged");
  std::string_view rest = answer;
  const auto points = next<std::uint32_t>(rest);
  const auto faces = next<std::uint32_t>(rest);
  check_triangle_count(faces);
  Mesh mesh;
  while (mesh.vertices.size() < points) {
    mesh.vertices.push_back(next<Vec3f>(rest));
  }
  while (mesh.indices.size() < 3 * faces) {
    mesh.indices.push_back(next<std::uint32_t>(rest));
    if (mesh.indices.back() >= points) {
      fail("its Draco data has an index past its vertices");
    }
  }
  return mesh;
}

std::vector<std::string> io::zip_entries(std::string_view bytes) {
  const std::string lines =
      take_or_fail(host_zip_entries(bytes.data(), bytes.size()), "it is not a zip archive, or is truncated");
  const std::vector<std::string_view> names = split(lines, "\n");
  return {names.begin(), names.end()};
}

std::string io::zip_unpack(std::string_view bytes, const std::string& name) {
  return take_or_fail(host_zip_unpack(bytes.data(), bytes.size(), name.c_str(), max_file_bytes),
                      "it cannot be unpacked");
}

}  // namespace surefoot
