#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "surefoot/io/level.hpp"
#include "surefoot/world.hpp"

namespace surefoot::workload {

/// Where ./run puts OpenArena's maps.
inline constexpr const char* default_maps = "build/maps/pak1-maps.pk3";

inline constexpr std::array quake_maps{"oa_dm1", "oa_rpg3dm2", "oa_shouse",
                                       "oa_dm4", "aggressor",  "q3dm6ish"};
inline constexpr std::array generated_arenas{"terrain",    "bumpy_20cm", "bumpy_10cm",
                                             "bare_floor", "props",      "town"};
/// The number of props in the arena of that name.
inline constexpr std::size_t prop_count = 20'000;

/// A level that is ready to walk in.
struct Arena {
  std::string name;
  io::Level level;
  World world;
  /// Below this height a character has fallen out.
  double bottom = 0;
  /// If true, a peer gets one body for each collider. Otherwise it gets the whole level as one mesh.
  bool keeps_colliders = false;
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

Arena make_arena(std::string name, io::Level level);

/// `name` is a generated arena, a map in the archive `maps` (read at 1/32 m a unit), or a level file with an
/// optional
/// `@SCALE` after it.
Arena load_arena(const std::string& name, const std::string& maps);

/// The terrain and the Quake maps. If the archive is missing, it warns on standard error and leaves
/// out the maps.
std::vector<std::string> default_arenas(const std::string& maps);

}  // namespace surefoot::workload
