#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "surefoot/io/level.hpp"
#include "surefoot/nav_graph.hpp"

namespace surefoot::io {

/// The newest `version` of what `nav_json` writes.
inline constexpr int nav_json_version = 1;

/// A level in the form that `bake_navigation` takes.
struct NavLevel {
  /// The parts that stay where they are. One that only spins or sways counts as still.
  World world;
  /// The seeds are the spawn points and the teleporters' destinations, and the lifts are the parts with a
  /// path.
  NavOptions options;
  /// The key for `write_nav_graph` and `read_nav_graph`.
  std::uint64_t key = 0;
};

Result<NavLevel> prepare_navigation(const Level& level);

/// The part of a world that is within `margin` of the box around some points, horizontally. It is empty if
/// the world is.
std::optional<Bounds> bounds_around(const GeometrySource& world, std::span<const Vec3> points, double margin);

/// Reads a graph's file. It fails if the graph was baked for another level or character.
Result<NavGraph> load_nav_graph(const std::string& path, const Level& level, const Blueprint& blueprint,
                                const FileSource& files = DiskFiles{});

/// A summary of the graph with each of its links, and the links again in the forms that Detour and Godot
/// take.
std::string nav_json(const NavGraph& graph);

}  // namespace surefoot::io
