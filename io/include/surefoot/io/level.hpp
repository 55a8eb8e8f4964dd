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

/// A motion to and fro. At time t, the share of each amplitude is sin(360° × t / period + phase).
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

/// How a part moves. Parts with equal motions move as one rigid body. Its pose depends on the time alone, so
/// a rewind needs no saved poses.
struct Motion {
  /// m/s.
  Vec3 velocity{};
  /// Degrees a second about the vertical through `pivot`, positive to the left.
  double spin = 0;
  /// In world space, at time 0.
  Vec3 pivot{};
  /// Offsets from its first place, which it visits in turn before it goes back the way it came.
  std::vector<Vec3> path;
  /// Along the path (m/s).
  double speed = 1;
  /// The rest at each stop of the path (s).
  double wait = 0;
  /// From the last stop, go straight to the first place.
  bool loop = false;
  /// Applied in order, before the spin, so their directions and axes turn with it.
  std::vector<Sway> sway;

  [[nodiscard]] bool moves() const {
    return velocity != Vec3{} || spin != 0 || !path.empty() || !sway.empty();
  }
};

/// One collider of a level. Its geometry is in the space of `collider.pose`, which stands near enough for
/// floats to be precise.
struct Part {
  ShapeKind kind = ShapeKind::mesh;
  /// Of a mesh, or the points of a convex hull.
  std::vector<Vec3f> vertices;
  /// Three a triangle.
  std::vector<std::uint32_t> indices;
  /// None, or one a triangle: its place in `Level::materials`.
  std::vector<std::uint32_t> materials;
  /// Of a box.
  Vec3 half_extents{};
  /// Of a sphere or capsule.
  double radius = 0;
  double height = 0;
  /// Of a height field.
  std::vector<float> heights;
  std::size_t columns = 0;
  double cell_size = 1;

  /// Its id is the part's place in `Level::parts`.
  Collider collider{};
  Motion motion{};

  /// The collider's names, as text.
  std::string layer = "default";
  std::vector<std::string> tags;
  std::string zone;

  /// What the file calls it. Empty when parts with different names were merged.
  std::string name;
  /// For display alone. The colour is `#rrggbb`, or empty.
  std::string label;
  std::string color;
};

struct Spawn {
  /// The feet.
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
  /// The first is the empty name, for triangles with no material.
  std::vector<std::string> materials{""};
  /// Triangles with no area, which are left out of the parts.
  std::size_t dropped_triangles = 0;
  /// What the user should know, such as that the level's size suggests other units.
  std::vector<std::string> hints;
};

enum class UpAxis : std::uint8_t { y, z };

struct LevelOptions {
  /// Metres in one unit of the file. Unset: 0.0254 for Quake maps, and 1 for the rest.
  std::optional<double> scale;
  /// Unset: Z for Quake maps, and Y for the rest.
  std::optional<UpAxis> up;
  /// Which map of a `.pk3`, such as `oa_dm1`. Not needed if it holds only one.
  std::string map;
};

/// Reads a .gltf, .glb, .obj, .bsp, .pk3 or scene .toml file: all of it, or an error that names the cause.
Result<Level> load_level(const std::string& path, const LevelOptions& options = {},
                         const FileSource& files = DiskFiles{});

/// The names of the maps in a `.pk3`, sorted.
Result<std::vector<std::string>> list_maps(const std::string& path, const FileSource& files = DiskFiles{});

Result<Shape> make_shape(const Part& part);

/// A world with a collider for each part, and the movers where they are at time 0.
Result<World> build_world(const Level& level);

/// Where a part is, `seconds` after the start.
Pose pose_at(const Part& part, double seconds);

/// Moves the level's movers through the tick that starts at `tick`. Ticks may come in any order.
Status move_parts(const Level& level, World& world, std::int64_t tick, double hz);

/// A part's surface in its own space, for drawing. Spheres and capsules are faceted.
std::vector<Triangle> surface_of(const Part& part);

/// The triangles of every solid part at time 0, in world space.
std::vector<std::array<Vec3, 3>> solid_triangles(const Level& level);

/// The box around the solid parts at time 0, if there are any.
std::optional<Bounds> solid_bounds(const Level& level);

}  // namespace surefoot::io
