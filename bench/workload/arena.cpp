#include "workload/arena.hpp"

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <stdexcept>

namespace surefoot::workload {
namespace {

/// Slopes of up to about 40 degrees.
double terrain_height(double x, double z) {
  const auto wave = [](double metres, double period) { return sin_cos_degrees(360 * metres / period).sin; };
  return 3 * wave(x, 61) * wave(z, 47) + 0.6 * wave(x + z, 17) + 0.12 * wave(x, 4.3) * wave(z, 5.1);
}

}  // namespace

void require(const Status& status) {
  if (!status) {
    throw std::runtime_error{status.error().message};
  }
}

io::Level terrain(int cells) {
  constexpr int spawn_spacing = 8;
  const auto is_spawn_line = [cells](int line) {
    return line % spawn_spacing == 0 && line > 0 && line < cells;
  };
  io::Level level;
  io::Part& mesh = level.parts.emplace_back();
  mesh.collider.id = 0;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const double x = column - cells / 2.0;
      const double z = row - cells / 2.0;
      const Vec3 point{x, terrain_height(x, z), z};
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      const auto next_row = here + static_cast<std::uint32_t>(cells) + 1;
      mesh.vertices.push_back(narrow(point));
      if (row < cells && column < cells) {
        mesh.indices.insert(mesh.indices.end(), {here, next_row, here + 1, here + 1, next_row, next_row + 1});
      }
      if (is_spawn_line(row) && is_spawn_line(column)) {
        level.spawns.push_back({point + Vec3{0, 0.5, 0}});
      }
    }
  }
  return level;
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
  if (!std::filesystem::exists(maps)) {
    std::cerr << maps << " is missing, so the real maps are skipped\n";
    return {"terrain"};
  }
  return {"terrain", "oa_dm1", "oa_rpg3dm2", "oa_shouse", "oa_dm4", "aggressor", "q3dm6ish"};
}

}  // namespace surefoot::workload
