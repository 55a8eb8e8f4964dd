#include <zip.h>

#include <memory>

#include "formats/formats.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  Archive archive{source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error),
                  zip_discard};
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (!archive) {
    zip_source_free(source);
    fail("it is not a zip archive, or is truncated ({})", cause);
  }
  return archive;
}

/// `maps/OA_DM1.bsp` is `oa_dm1`.
std::string map_name(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return lower_case(extension_of(path) == "bsp" ? path.substr(0, path.size() - 4) : path);
}

std::map<std::string, zip_stat_t> find_maps(const Archive& archive) {
  std::map<std::string, zip_stat_t> maps;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
    zip_stat_t entry;
    if (zip_stat_index(archive.get(), index, 0, &entry) == 0 && extension_of(entry.name) == "bsp" &&
        !std::string_view{entry.name}.starts_with("__MACOSX/")) {
      maps.emplace(map_name(entry.name), entry);
    }
  }
  return maps;
}

/// Takes memory as the bytes arrive, since the stated size may be false.
std::string unpack(const Archive& archive, const zip_stat_t& entry) {
  if (entry.size > max_file_bytes) {
    fail("it unpacks to {} bytes, and the limit is {}", entry.size, max_file_bytes);
  }
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{
      zip_fopen_index(archive.get(), entry.index, 0), zip_fclose};
  if (!file) {
    fail("it cannot be unpacked ({})", zip_strerror(archive.get()));
  }
  std::string bytes;
  std::string block(1U << 16U, '\0');
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    if (count < 0 || bytes.size() + count > entry.size) {
      fail("it is damaged ({})", count < 0 ? zip_file_strerror(file.get()) : "longer than its stated size");
    }
    bytes.append(block, 0, static_cast<std::size_t>(count));
  }
  return bytes;
}

}  // namespace

std::vector<std::string> maps_in_pk3(std::string_view bytes) {
  std::vector<std::string> names;
  for (const auto& entry : find_maps(open_archive(bytes))) {
    names.push_back(entry.first);
  }
  return names;
}

std::string map_from_pk3(std::string_view bytes, std::string_view map) {
  const Archive archive = open_archive(bytes);
  const auto maps = find_maps(archive);
  if (maps.empty()) {
    fail("it holds no .bsp map");
  }
  if (map.empty() && maps.size() > 1) {
    fail("it holds {} maps, so name one as the map: {}", maps.size(), joined(maps_in_pk3(bytes)));
  }
  const auto found = map.empty() ? maps.begin() : maps.find(map_name(map));
  if (found == maps.end()) {
    const std::vector<std::string> names = maps_in_pk3(bytes);
    fail("it has no map \"{}\" (it has {}){}", map, joined(names), suggestion(map, names));
  }
  return within(found->second.name, [&] { return unpack(archive, found->second); });
}

}  // namespace surefoot::io
