#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "surefoot/math.hpp"

// The graph's places lie on a square lattice that is aligned with the world. Up is +Y.
namespace surefoot::detail::nav {

/// The index of a column of the lattice, or of a block of columns.
struct Cell {
  std::int32_t x = 0;
  std::int32_t z = 0;
  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.z + b.z}; }
  friend bool operator<(Cell a, Cell b) { return a.z != b.z ? a.z < b.z : a.x < b.x; }
};

/// A place has a neighbour in each of eight directions, of which the odd ones are diagonal. In water it also
/// has one above and one below.
inline constexpr unsigned directions = 8;
inline constexpr unsigned upward = 8;
inline constexpr unsigned downward = 9;
inline constexpr unsigned neighbours = 10;
inline constexpr std::array<Cell, neighbours> steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {0, 0}, {0, 0}}};

constexpr unsigned opposite(unsigned direction) {
  return direction < directions ? (direction + directions / 2) % directions : upward + downward - direction;
}

/// The direction of a step whose two parts are -1, 0 or 1, and not both 0.
constexpr unsigned direction_of(int x, int z) {
  constexpr std::array<unsigned, 9> table{5, 6, 7, 4, 0, 0, 3, 2, 1};
  return table[3 * (z + 1) + x + 1];
}

/// The direction that is nearest to a horizontal vector.
inline unsigned direction_along(Vec3 v) {
  constexpr double half_sector = 0.41421356;  // The tangent of 22.5 degrees.
  const auto part = [](double own, double other) {
    return std::fabs(own) > half_sector * std::fabs(other) ? (own > 0 ? 1 : -1) : 0;
  };
  return direction_of(part(v.x, v.z), part(v.z, v.x));
}

inline Vec3 heading_of(unsigned direction) {
  return normalized(Vec3{1.0 * steps[direction].x, 0, 1.0 * steps[direction].z});
}

inline constexpr int block_side = 8;
inline constexpr std::size_t block_columns = std::size_t{block_side} * block_side;
/// The lattice covers this many cells on each side of the origin, so a block's index fits in 16 bits.
inline constexpr int lattice_reach = 250'000;

constexpr Cell block_of(Cell column) { return {column.x >> 3, column.z >> 3}; }
constexpr std::size_t place_in_block(Cell column) {
  return static_cast<std::size_t>(column.z & 7) * block_side + static_cast<std::size_t>(column.x & 7);
}
constexpr Cell column_in(Cell block, std::size_t place) {
  return {block.x * block_side + static_cast<int>(place % block_side),
          block.z * block_side + static_cast<int>(place / block_side)};
}
constexpr std::uint32_t key_of(Cell block) {
  return static_cast<std::uint32_t>(block.x + 0x8000) << 16U | static_cast<std::uint32_t>(block.z + 0x8000);
}

constexpr Vec3 flat(Vec3 v) { return {v.x, 0, v.z}; }
constexpr Vec3 raised(Vec3 point, double height) { return {point.x, point.y + height, point.z}; }
constexpr Vec3 right_of(Vec3 heading) { return {-heading.z, 0, heading.x}; }
inline double flat_distance(Vec3 a, Vec3 b) { return length(flat(a - b)); }

/// Shortens a vector to at most `most`.
inline Vec3 limited(Vec3 v, double most) {
  return length_squared(v) > most * most ? normalized(v) * most : v;
}

}  // namespace surefoot::detail::nav
