// The JSON is read directly, because Debian 12's tinygltf refuses both Draco and meshopt files.

#include "formats/gltf_file.hpp"

#include <charconv>

#include "bytes.hpp"
#include "formats/meshopt.hpp"
#include "surefoot/shape.hpp"
#include "text/text.hpp"

namespace surefoot::io::gltf {
namespace {

constexpr int max_nesting = 128;
constexpr std::uint64_t max_elements = 3 * Shape::max_triangles;

struct Component {
  std::size_t size;
  /// The integer value that represents 1 in a normalized accessor.
  double unit;
  double (*read)(std::string_view, std::uint64_t);
};

template <class T>
Component component(double unit) {
  return {sizeof(T), unit,
          [](std::string_view bytes, std::uint64_t at) -> double { return load<T>(bytes, at); }};
}

Component component_of(std::uint64_t type) {
  static const std::map<std::uint64_t, Component> types{
      {5120, component<std::int8_t>(127)},    {5121, component<std::uint8_t>(255)},
      {5122, component<std::int16_t>(32767)}, {5123, component<std::uint16_t>(65535)},
      {5125, component<std::uint32_t>(1)},    {5126, component<float>(1)}};
  if (!types.contains(type)) {
    fail("{} is not a componentType", type);
  }
  return types.at(type);
}

Json parse_json(std::string_view bytes) {
  const auto limit_depth = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > max_nesting) {
      fail("its JSON is nested more than {} deep", max_nesting);
    }
    return true;
  };
  try {
    return Json::parse(clean_text(bytes), limit_depth);
  } catch (const Json::exception& problem) {
    const std::string_view what = problem.what();
    fail("it is not glTF, or is truncated: {}",
         what.substr(0, what.find("; last read")).substr(what.find(' ') + 1));
  }
}

std::string from_data_uri(std::string_view uri) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::size_t marker = uri.find(";base64,");
  if (marker == std::string_view::npos) {
    fail("its data URI is not base64");
  }
  std::string bytes;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char letter : uri.substr(marker + 8, uri.find('=', marker) - marker - 8)) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) {
      fail("its data URI has a character that is not base64");
    }
    bits = bits << 6U | static_cast<unsigned>(digit);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes += static_cast<char>(bits >> count);
    }
  }
  return bytes;
}

std::string percent_decoded(std::string_view uri) {
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = uri[at];
    unsigned char coded = 0;
    const char* digits = uri.data() + at + 1;
    if (byte == '%' && at + 2 < uri.size() &&
        std::from_chars(digits, digits + 2, coded, 16).ptr == digits + 2) {
      byte = coded;
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return as_utf8(path);
}

}  // namespace

const Json& member(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

const Json& extension(const Json& object, const char* name) {
  return member(member(object, "extensions"), name);
}

const Json& list(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (!value.is_null() && !value.is_array()) {
    fail("\"{}\" must be a list", key);
  }
  return value;
}

std::uint64_t as_whole(const Json& value, std::string_view what) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > 0xffffffffU || number != std::floor(number)) {
    fail("\"{}\" is {}, and must be a whole number from 0 to 4294967295", what,
         value.is_null() ? "missing" : excerpt(value.dump()));
  }
  return static_cast<std::uint64_t>(number);
}

std::uint64_t whole(const Json& object, const char* key, std::optional<std::uint64_t> fallback) {
  return fallback && member(object, key).is_null() ? *fallback : as_whole(member(object, key), key);
}

std::string text(const Json& object, const char* key) {
  const Json& value = member(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

std::vector<double> numbers(const Json& object, const char* key, std::vector<double> fallback) {
  const Json& values = list(object, key);
  if (values.is_null()) {
    return fallback;
  }
  if (values.size() != fallback.size() ||
      !std::all_of(values.begin(), values.end(), [](const Json& value) { return value.is_number(); })) {
    fail("\"{}\" must be {} numbers", key, fallback.size());
  }
  return values.get<std::vector<double>>();
}

File::File(std::string_view bytes, std::string path, const FileSource& files)
    : path_{std::move(path)}, files_{&files} {
  if (bytes.starts_with("glTF")) {
    bytes = slice(bytes, 0, load<std::uint32_t>(slice(bytes, 0, 20, "the header"), 8), "the whole file");
    const std::uint64_t end = std::uint64_t{20} + load<std::uint32_t>(bytes, 12);
    if (end + 8 <= bytes.size() && bytes.substr(end + 4).starts_with("BIN")) {
      binary_chunk_ = slice(bytes, end + 8, load<std::uint32_t>(bytes, end), "the binary chunk");
    }
    bytes = slice(bytes, 20, end - 20, "the JSON chunk");
  }
  root_ = parse_json(bytes);
  if (const std::string version = text(member(root_, "asset"), "version"); !version.starts_with('2')) {
    fail("its asset.version is \"{}\", and only glTF 2 is read", excerpt(version));
  }
}

const Json& File::item(const char* kind, std::uint64_t index) const {
  const Json& all = list(root_, kind);
  if (index >= all.size() || !all[index].is_object()) {
    fail("it uses {}[{}], which is not among the file's {} {}", kind, index, all.size(), kind);
  }
  return all[index];
}

std::string_view File::buffer(std::uint64_t index) {
  const Json& description = item("buffers", index);
  return within(fmt::format("buffer {}", index), [&] {
    const bool is_chunk = !description.contains("uri");
    if (is_chunk && (index != 0 || !binary_chunk_)) {
      fail("it has no uri, and there is no binary chunk for it");
    }
    if (!is_chunk && !buffers_.contains(index)) {
      const std::string uri = text(description, "uri");
      buffers_[index] = uri.starts_with("data:")
                            ? from_data_uri(uri)
                            : must(files_->read(path_beside(path_, percent_decoded(uri))));
    }
    return slice(is_chunk ? *binary_chunk_ : buffers_[index], 0, whole(description, "byteLength"), "it");
  });
}

const Json& File::compression_of(const Json& view) const {
  const Json& newer = extension(view, "KHR_meshopt_compression");
  if (newer.is_null()) {
    return extension(view, "EXT_meshopt_compression");
  }
  // The decoder may be too old for this data, so an uncompressed copy is better where the file has one.
  static const Json none;
  const std::uint64_t index = whole(view, "buffer");
  const bool has_copy = item("buffers", index).contains("uri") || (index == 0 && binary_chunk_);
  const Json& required = list(root_, "extensionsRequired");
  const bool optional =
      std::find(required.begin(), required.end(), "KHR_meshopt_compression") == required.end();
  return has_copy && optional ? none : newer;
}

std::string File::decompress(const Json& meshopt) {
  const std::string_view packed = slice(buffer(whole(meshopt, "buffer")), whole(meshopt, "byteOffset", 0),
                                        whole(meshopt, "byteLength"), "its meshopt data");
  return decode_meshopt(packed, {static_cast<std::size_t>(whole(meshopt, "count")),
                                 static_cast<std::size_t>(whole(meshopt, "byteStride")),
                                 text(meshopt, "mode"), text(meshopt, "filter")});
}

std::string_view File::view(std::uint64_t index) {
  const Json& description = item("bufferViews", index);
  return within(fmt::format("bufferView {}", index), [&]() -> std::string_view {
    const Json& meshopt = compression_of(description);
    if (meshopt.is_null()) {
      return slice(buffer(whole(description, "buffer")), whole(description, "byteOffset", 0),
                   whole(description, "byteLength"), "it");
    }
    if (!decompressed_.contains(index)) {
      decompressed_[index] = decompress(meshopt);
    }
    return decompressed_[index];
  });
}

std::vector<double> File::read_elements(const Json& source, std::uint64_t type, std::uint64_t count,
                                        std::size_t width) {
  const Component part = component_of(type);
  const std::uint64_t size = part.size * width;
  const std::uint64_t number = whole(source, "bufferView");
  const std::uint64_t stated_stride = whole(item("bufferViews", number), "byteStride", 0);
  const std::uint64_t stride = stated_stride == 0 ? size : stated_stride;
  if (stride < size) {
    fail("its elements have {} bytes, but the byteStride is {}", size, stride);
  }
  const std::string_view bytes =
      slice(view(number), whole(source, "byteOffset", 0), count == 0 ? 0 : (count - 1) * stride + size, "it");
  std::vector<double> values(static_cast<std::size_t>(count) * width);
  for (std::size_t at = 0; at < values.size(); ++at) {
    values[at] = part.read(bytes, at / width * stride + at % width * part.size);
  }
  return values;
}

void File::apply_sparse(const Json& accessor, std::size_t width, std::vector<double>& values) {
  const Json& sparse = member(accessor, "sparse");
  const std::uint64_t count = whole(sparse, "count");
  const Json& indices = member(sparse, "indices");
  const std::vector<double> places = read_elements(indices, whole(indices, "componentType"), count, 1);
  const std::vector<double> changes =
      read_elements(member(sparse, "values"), whole(accessor, "componentType"), count, width);
  const std::size_t elements = values.size() / width;
  for (std::size_t at = 0; at < places.size(); ++at) {
    if (!(places[at] >= 0 && places[at] < static_cast<double>(elements))) {
      fail("a sparse index is {}, but there are only {} elements", places[at], elements);
    }
    std::copy_n(&changes[at * width], width, &values[static_cast<std::size_t>(places[at]) * width]);
  }
}

std::vector<double> File::read(std::uint64_t accessor, std::size_t width) {
  const Json& description = item("accessors", accessor);
  return within(fmt::format("accessor {}", accessor), [&] {
    const std::string wanted = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    if (text(description, "type") != wanted) {
      fail("its type is \"{}\", and must be {}", excerpt(text(description, "type")), wanted);
    }
    const std::uint64_t count = whole(description, "count");
    if (count > max_elements) {
      fail("it has {} elements, and the limit is {} ({} triangles)", count, max_elements,
           Shape::max_triangles);
    }
    const std::uint64_t type = whole(description, "componentType");
    std::vector<double> values = description.contains("bufferView")
                                     ? read_elements(description, type, count, width)
                                     : std::vector<double>(static_cast<std::size_t>(count) * width);
    if (description.contains("sparse")) {
      apply_sparse(description, width, values);
    }
    if (member(description, "normalized") == true) {
      const double unit = component_of(type).unit;
      for (double& value : values) {
        value = std::max(value / unit, -1.0);
      }
    }
    return values;
  });
}

}  // namespace surefoot::io::gltf
