#include "workload/arena.hpp"

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <stdexcept>

#include "workload/levels.hpp"

namespace surefoot::workload {

void require(const Status& status) {
  if (!status) {
    throw std::runtime_error{status.error().message};
  }
}

Arena make_arena(std::string name, io::Level level) {
  World world = require(io::build_world(level));
  const double bottom = world.bounds().value_or(Bounds{}).min.y - 2;
  return {std::move(name), std::move(level), std::move(world), bottom};
}

Arena load_arena(const std::string& name, const std::string& maps) {
  if (name == "terrain") {
    return make_arena(name, terrain(256));
  }
  if (name == "bumpy_20cm" || name == "bumpy_10cm") {
    return make_arena(name, bumpy_ground(name == "bumpy_20cm" ? 0.2 : 0.1));
  }
  if (name == "bare_floor") {
    return make_arena(name, bare_floor());
  }
  if (name == "props" || name == "town") {
    Arena arena = make_arena(name, name == "props" ? props(prop_count) : town());
    arena.keeps_colliders = true;
    return arena;
  }
  if (name.find('.') == std::string::npos) {
    return make_arena(name, require(io::load_level(maps, {.scale = 1.0 / 32, .map = name})));
  }
  const std::size_t mark = name.rfind('@');
  io::LevelOptions options;
  if (mark != std::string::npos) {
    options.scale = std::strtod(name.c_str() + mark + 1, nullptr);
  }
  return make_arena(name, require(io::load_level(name.substr(0, mark), options)));
}

std::vector<std::string> default_arenas(const std::string& maps) {
  std::vector<std::string> names{"terrain"};
  if (std::filesystem::exists(maps)) {
    names.insert(names.end(), quake_maps.begin(), quake_maps.end());
  } else {
    std::cerr << maps << " is missing, so the Quake maps are skipped\n";
  }
  return names;
}

}  // namespace surefoot::workload
