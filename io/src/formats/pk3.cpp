#include "formats/formats.hpp"
#include "surefoot/io/decoders.hpp"
#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// Converts a path such as `maps/OA_DM1.bsp` to the map's name, `oa_dm1`.
std::string map_name(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return lower_case(extension_of(path) == "bsp" ? path.substr(0, path.size() - 4) : path);
}

/// Each map's path in the archive, by its name.
std::map<std::string, std::string> find_maps(std::string_view bytes) {
  std::map<std::string, std::string> maps;
  for (const std::string& path : must(zip_entries(bytes))) {
    if (extension_of(path) == "bsp" && !path.starts_with("__MACOSX/")) {
      maps.emplace(map_name(path), path);
    }
  }
  return maps;
}

}  // namespace

std::vector<std::string> maps_in_pk3(std::string_view bytes) {
  std::vector<std::string> names;
  for (const auto& entry : find_maps(bytes)) {
    names.push_back(entry.first);
  }
  return names;
}

std::string map_from_pk3(std::string_view bytes, std::string_view map) {
  const auto maps = find_maps(bytes);
  if (maps.empty()) {
    fail("it holds no .bsp map");
  }
  if (map.empty() && maps.size() > 1) {
    fail("it holds {} maps, so name one as the map: {}", maps.size(), joined(maps_in_pk3(bytes)));
  }
  const auto found = map.empty() ? maps.begin() : maps.find(map_name(map));
  if (found == maps.end()) {
    const std::vector<std::string> names = maps_in_pk3(bytes);
    fail("it has no map \"{}\" (it has {}){}", map, joined(names), suggestion(excerpt(map), names));
  }
  return within(found->second, [&] { return must(zip_unpack(bytes, found->second)); });
}

}  // namespace surefoot::io
