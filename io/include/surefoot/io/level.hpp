#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/collider.hpp"
#include "surefoot/io/files.hpp"
#include "surefoot/shape.hpp"
#include "surefoot/world.hpp"

namespace surefoot::io {

/// An oscillation. At time t, each amplitude is multiplied by sin(360° × t / period + phase).
struct Sway {
  /// The amplitude of the displacement (m).
  Vec3 offset{};
  /// The amplitude of the rotation about the pivot: its direction is the axis, and its length is in degrees.
  Vec3 angle{};
  /// Seconds.
  double period = 1;
  /// Degrees.
  double phase = 0;
};

/// How a part moves. Parts with equal motions move as one rigid body. The pose depends only on the time, so a
/// rewind needs no saved poses.
struct PartMotion {
  /// m/s.
  Vec3 velocity{};
  /// Degrees a second about the vertical through `pivot`, positive to the left.
  double spin = 0;
  /// The centre of rotation, in world space at time 0.
  Vec3 pivot{};
  /// Waypoints, as offsets from the starting position. The part visits them in order, and then retraces its
  /// path.
  std::vector<Vec3> path;
  /// The speed along the path (m/s).
  double speed = 1;
  /// The pause at each waypoint (s).
  double wait = 0;
  /// If true, the part goes straight from the last waypoint to its starting position.
  bool loop = false;
  /// The sways are applied in order and before the spin, so their directions and axes rotate with the spin.
  std::vector<Sway> sway;

  [[nodiscard]] bool moves() const {
    return velocity != Vec3{} || spin != 0 || !path.empty() || !sway.empty();
  }
};

/// One collider of a level. Its geometry is relative to `collider.pose`, which is near enough to keep floats
/// precise.
struct Part {
  ShapeKind kind = ShapeKind::mesh;
  /// The vertices of a mesh, or the points of a convex hull.
  std::vector<Vec3f> vertices;
  /// Three indices per triangle.
  std::vector<std::uint32_t> indices;
  /// Empty, or one index into `Level::materials` per triangle.
  std::vector<std::uint32_t> materials;
  /// Used by a box.
  Vec3 half_extents{};
  /// Used by a sphere, a capsule or a cylinder.
  double radius = 0;
  double height = 0;
  /// Used by a height field.
  std::vector<float> heights;
  std::size_t columns = 0;
  double cell_size = 1;

  /// The collider's id is the part's index in `Level::parts`.
  Collider collider{};
  PartMotion motion{};

  /// The collider's names, as text.
  std::string layer = "default";
  std::vector<std::string> tags;
  std::string zone;

  /// The name in the file. Empty if parts with different names were merged.
  std::string name;
  /// These are only for display. The colour is `#rrggbb`, or empty.
  std::string label;
  std::string color;
};

struct Spawn {
  /// The position of the feet.
  Vec3 position{};
  double yaw = 0;
  std::string name;
};

/// A place that a character should be able to reach.
struct Goal {
  Vec3 position{};
  double radius = 1;
  std::string name;
};

/// A level as plain data, in metres, with Y up.
struct Level {
  std::vector<Part> parts;
  std::vector<Spawn> spawns;
  std::vector<Goal> goals;
  /// The material names. The first is empty, and is for triangles with no material.
  std::vector<std::string> materials{""};
  /// The number of degenerate triangles, which are left out of the parts.
  std::size_t dropped_triangles = 0;
  /// Warnings for the user, such as that the level's size suggests other units.
  std::vector<std::string> hints;
};

enum class UpAxis : std::uint8_t { y, z };

struct LevelOptions {
  /// Metres in one unit of the file. The default is 0.0254 for Quake maps, and 1 for other formats.
  std::optional<double> scale;
  /// The default is Z for Quake maps, and Y for other formats.
  std::optional<UpAxis> up;
  /// The map to load from a `.pk3`, such as `oa_dm1`. It may be empty if the archive has only one.
  std::string map;
};

/// Reads a .gltf, .glb, .obj, .bsp, .pk3 or scene .toml file. Returns the whole level, or an error that names
/// the cause.
Result<Level> load_level(const std::string& path, const LevelOptions& options = {},
                         const FileSource& files = DiskFiles{});

/// The names of the maps in a `.pk3`, sorted.
Result<std::vector<std::string>> list_maps(const std::string& path, const FileSource& files = DiskFiles{});

Result<Shape> make_shape(const Part& part);

/// Builds a world with a collider for each part. Parts with the same mesh share one shape. The movers are at
/// their poses for time 0.
Result<World> build_world(const Level& level);

/// Where a part is, `seconds` after the start.
Pose pose_at(const Part& part, double seconds);

/// Moves the level's movers through the tick that starts at `tick`. Ticks may come in any order.
Status move_parts(const Level& level, World& world, std::int64_t tick, double hz);

/// A part's surface in its own space, for drawing. Round shapes are faceted.
std::vector<Triangle> surface_of(const Part& part);

/// The triangles of every solid part at time 0, in world space.
std::vector<std::array<Vec3, 3>> solid_triangles(const Level& level);

/// The box around the solid parts at time 0, if there are any.
std::optional<Bounds> solid_bounds(const Level& level);

// Release 0.1.0 called PartMotion `Motion`, which is ambiguous with `surefoot::Motion` in a program that uses
// both namespaces. The CMake target `surefoot::io` keeps that name. `surefoot::level_io` and
// `surefoot::tools` leave it out.
#if defined(SUREFOOT_IO_MOTION_ALIAS) || !defined(SUREFOOT_IO_NO_MOTION_ALIAS)
using Motion = PartMotion;
#endif

}  // namespace surefoot::io
