#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/math.hpp"

/// The records of a Quake 3 map that affect collision, in the file's own layout.
namespace surefoot::io::bsp {

inline constexpr std::uint32_t solid_contents = 0x1;
inline constexpr std::uint32_t lava_contents = 0x8;
inline constexpr std::uint32_t slime_contents = 0x10;
inline constexpr std::uint32_t water_contents = 0x20;
inline constexpr std::uint32_t player_clip_contents = 0x10000;
inline constexpr std::uint32_t slick_surface = 0x2;
inline constexpr std::uint32_t patch_type = 2;

struct Range {
  std::uint32_t first;
  std::uint32_t count;
};

struct Shader {
  std::array<char, 64> name;
  std::uint32_t surface_flags;
  std::uint32_t contents;
};

struct FilePlane {
  Vec3f normal;
  float offset;
};

struct Model {
  std::array<float, 6> bounds;
  Range surfaces;
  Range brushes;
};

struct Brush {
  Range sides;
  std::uint32_t shader;
};

struct Side {
  std::uint32_t plane;
  std::uint32_t shader;
};

struct Vertex {
  Vec3f position;
  std::array<float, 8> unused;
};

struct DrawSurface {
  std::uint32_t shader;
  std::uint32_t fog;
  std::uint32_t type;
  Range vertices;
  std::array<std::uint32_t, 19> unused;
  std::uint32_t columns;
  std::uint32_t rows;
};

/// Keys are in lower case.
using Entity = std::map<std::string, std::string>;

/// A parsed map, in which every index and range has been checked.
struct File {
  std::vector<Entity> entities;
  std::vector<Shader> shaders;
  std::vector<FilePlane> planes;
  std::vector<Model> models;
  std::vector<Brush> brushes;
  std::vector<Side> sides;
  std::vector<Vertex> vertices;
  std::vector<DrawSurface> surfaces;
};

File parse(std::string_view bytes);

template <class T>
std::span<const T> items(const std::vector<T>& all, Range range) {
  return std::span{all}.subspan(range.first, range.count);
}

}  // namespace surefoot::io::bsp
