#pragma once

#include <string>
#include <utility>
#include <vector>

#include "surefoot/io/level.hpp"
#include "surefoot/world.hpp"

namespace surefoot::workload {

/// Where ./run puts OpenArena's maps.
inline constexpr const char* default_maps = "build/maps/pak1-maps.pk3";

/// A level that is ready to walk in.
struct Arena {
  std::string name;
  io::Level level;
  World world;
  /// Below this height a character has fallen out.
  double bottom = 0;
};

/// Each returns the value, or throws the error's message. They are for programs that can only print it and
/// exit.
void require(const Status& status);
template <class T>
T require(Result<T> result) {
  if (!result) {
    require(Status{result.error()});
  }
  return *std::move(result);
}

/// Rolling hills: one mesh of `cells` by `cells` square metres, two triangles each, with spawns all over it.
io::Level terrain(int cells);

Arena make_arena(std::string name, io::Level level);

/// `name` is `terrain`, a map in the archive `maps` (read at 1/32 m a unit), or a level file with an optional
/// `@SCALE` after it.
Arena load_arena(const std::string& name, const std::string& maps);

/// The terrain and six maps. If the archive is missing, it warns on standard error and returns only the
/// terrain.
std::vector<std::string> default_arenas(const std::string& maps);

}  // namespace surefoot::workload
