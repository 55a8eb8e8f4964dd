#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/io/files.hpp"

namespace surefoot::io::gltf {

using Json = nlohmann::json;

/// Returns null if the key is absent.
const Json& member(const Json& object, const char* key);
/// The object's extension of this name, or null.
const Json& extension(const Json& object, const char* name);
/// Returns an empty list if the key is absent.
const Json& list(const Json& object, const char* key);
/// Reads a count, offset or index. The key is required unless there is a fallback.
std::uint64_t whole(const Json& object, const char* key, std::optional<std::uint64_t> fallback = {});
std::uint64_t as_whole(const Json& value, std::string_view what);
std::string text(const Json& object, const char* key);
/// Reads a list that must have the same length as the fallback.
std::vector<double> numbers(const Json& object, const char* key, std::vector<double> fallback);

/// A .gltf or .glb file: its JSON, and the numbers behind its accessors. Buffers load when first needed.
class File {
 public:
  File(std::string_view bytes, std::string path, const FileSource& files);

  [[nodiscard]] const Json& root() const { return root_; }
  /// One of the file's `nodes`, `meshes` and so on.
  [[nodiscard]] const Json& item(const char* kind, std::uint64_t index) const;
  /// A buffer view's bytes, decompressed.
  std::string_view view(std::uint64_t index);
  /// An accessor's elements, each of `width` numbers. A width of 16 is a matrix.
  std::vector<double> read(std::uint64_t accessor, std::size_t width);

 private:
  std::string_view buffer(std::uint64_t index);
  [[nodiscard]] const Json& compression_of(const Json& view) const;
  std::string decompress(const Json& meshopt);
  std::vector<double> read_elements(const Json& source, std::uint64_t type, std::uint64_t count,
                                    std::size_t width);
  void apply_sparse(const Json& accessor, std::size_t width, std::vector<double>& values);

  Json root_;
  std::optional<std::string_view> binary_chunk_;
  std::string path_;
  const FileSource* files_;
  std::map<std::uint64_t, std::string> buffers_;
  std::map<std::uint64_t, std::string> decompressed_;
};

}  // namespace surefoot::io::gltf
