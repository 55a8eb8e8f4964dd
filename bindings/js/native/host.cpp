// Stands in for the file system, Draco and libzip. The other side is src/files/host.ts.
#include <algorithm>
#include <cstring>

#include "bridge.hpp"
#include "surefoot/io/decoders.hpp"

// Each returns the length of its answer. For a failure, it returns -1 minus the length of the error message.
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

/// Takes an answer, and puts `problem` in front of the cause of a failure.
Result<std::string> take(int length, const std::string& problem) {
  Result<std::string> answer = take(length);
  if (!answer) {
    return Error{problem + " (" + answer.error().message + ")"};
  }
  return answer;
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

Result<io::DracoMesh> io::decode_draco(std::string_view bytes, std::uint32_t position_attribute) {
  const Result<std::string> answer =
      take(host_decode_draco(bytes.data(), bytes.size(), position_attribute), "its Draco data is damaged");
  if (!answer) {
    return answer.error();
  }
  std::string_view rest = *answer;
  const auto points = next<std::uint32_t>(rest);
  const auto faces = next<std::uint32_t>(rest);
  DracoMesh mesh;
  while (mesh.vertices.size() < points) {
    mesh.vertices.push_back(next<Vec3f>(rest));
  }
  while (mesh.indices.size() < std::size_t{3} * faces) {
    mesh.indices.push_back(next<std::uint32_t>(rest));
  }
  return mesh;
}

Result<std::vector<std::string>> io::zip_entries(std::string_view bytes) {
  const Result<std::string> lines =
      take(host_zip_entries(bytes.data(), bytes.size()), "it is not a zip archive, or is truncated");
  if (!lines) {
    return lines.error();
  }
  std::vector<std::string> names;
  for (std::size_t start = 0; start < lines->size();) {
    const std::size_t end = std::min(lines->find('\n', start), lines->size());
    names.push_back(lines->substr(start, end - start));
    start = end + 1;
  }
  return names;
}

Result<std::string> io::zip_unpack(std::string_view bytes, const std::string& name) {
  return take(host_zip_unpack(bytes.data(), bytes.size(), name.c_str(), max_file_bytes),
              "it cannot be unpacked");
}

}  // namespace surefoot
