#pragma once

#include "level/loader.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// Whether a key at the top of a file holds `[[box]]`, `[[mesh]]` or other tables that make a scene.
bool is_scene_table(const Field& member);

struct SceneTable {
  std::string kind;
  Field field;
};
/// The scene's tables, in file order.
std::vector<SceneTable> scene_tables(const Field& root);

/// Checks the version and the names of the keys at the top of a scene or scenario.
void check_scenario_keys(const Field& root);

/// Reads the `map`, `scale` and `up_axis` keys that accompany a `level`.
LevelOptions level_options_of(const Field& root);

/// Adds the scene's tables to `base`, in file order.
Level add_scene(Level base, const Field& root, LevelLoader& loader);

/// A scene or scenario file as a level: its `level`, its tables, and its `spawn` as the first spawn point.
Level read_scene(std::string_view bytes, const std::string& path, LevelLoader& loader);

}  // namespace surefoot::io
