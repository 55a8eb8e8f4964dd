#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>

#include "level/geometry.hpp"
#include "surefoot/io/level.hpp"

namespace surefoot::io {

/// The largest coordinate (m). A double is still accurate to a micrometre there.
inline constexpr double max_coordinate = 1e9;
inline constexpr std::size_t max_parts = 1'000'000;

/// Refuses a triangle count that is over the limit. Call it before allocating the triangles.
void check_triangle_count(std::uint64_t count);

/// Gathers what a reader finds into a Level: converts units, checks limits, drops triangles with no area,
/// keeps floats small, and merges the meshes that only their names tell apart.
///
/// A `style` is a Part without geometry: the names, surface and motion that the geometry is to have.
class LevelBuilder {
 public:
  /// `to_level` transforms everything that is added into the level's space.
  explicit LevelBuilder(const Affine& to_level = {}) : to_level_{to_level} {}
  /// Extends an existing level, whose parts keep their ids.
  explicit LevelBuilder(Level level);

  /// The index of the material with this name.
  std::uint32_t material(const std::string& name);

  /// A trigger needs an inside, so it becomes the convex hull of the mesh.
  void add_mesh(Mesh mesh, Part style);
  /// Adds the convex hull of the points, or a box if they are the corners of one.
  void add_convex(std::vector<Vec3> points, Part style);
  void add_part(Part part);
  void add_spawn(Spawn spawn);
  void add_goal(Goal goal);
  void add_hint(const std::string& hint);
  void add_level(Level level);

  /// The number of triangles added, including the degenerate ones that were dropped.
  [[nodiscard]] std::uint64_t triangles() const { return triangles_; }
  Level finish() { return std::move(level_); }

 private:
  using MergeKey = std::pair<std::string, std::array<double, 3>>;

  void convert_style(Part& style) const;
  std::size_t store(Part part);
  std::size_t mesh_part(const Part& style, const std::string& kind, Vec3 origin);
  void count_triangles(std::uint64_t more);

  Affine to_level_;
  Level level_;
  std::map<std::string, std::uint32_t> material_numbers_{{"", 0}};
  std::map<MergeKey, std::size_t> merged_;
  std::uint64_t triangles_ = 0;
};

}  // namespace surefoot::io
