#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/figure.hpp"
#include "math/bounds.hpp"
#include "math/float3.hpp"

namespace surefoot::detail {

/// A crowd, sorted into cubes of space. The cubes have eight colours, and no two of a colour touch, so all
/// those of one colour can be stepped at once.
///
/// Space is endless and the table is not, so cubes that are far apart, and of one colour, may share a tile.
/// Cubes that are near each other have tiles that are near each other in memory.
class Tiles {
 public:
  static constexpr unsigned colours = 8;
  using Tile = std::uint32_t;

  struct Entry {
    /// The hull's centre when the tick began.
    Vec3 centre{};
    /// The character's place in the crowd's lists.
    std::uint32_t index = 0;
    ColliderId id = no_collider;
  };

  /// Makes room, so that `sort` need not.
  void resize(std::size_t characters);
  void sort(std::span<const Figure> figures);

  [[nodiscard]] double side() const { return side_; }
  /// How far from its entry's centre any hull reaches, along each axis.
  [[nodiscard]] Vec3 reach() const { return reach_; }

  [[nodiscard]] static unsigned colour_of(Tile tile) {
    return (tile & 1U) | (tile >> 1U & 2U) | (tile >> 3U & 4U);
  }
  /// Those that are not empty.
  [[nodiscard]] std::span<const Tile> of_colour(unsigned colour) const {
    return std::span{by_colour_}.subspan(colour_starts_[colour],
                                         colour_starts_[colour + 1] - colour_starts_[colour]);
  }
  /// In order of place, and on one spot in order of id.
  [[nodiscard]] std::span<const Entry> entries(Tile tile) const {
    return {entries_.data() + starts_[tile], starts_[tile + 1] - starts_[tile]};
  }

  [[nodiscard]] const Float3* coarse_centres(Tile tile) const { return &coarse_centres_[starts_[tile]]; }

  /// Calls `visit(tile, entry)` for each entry whose centre is in a box. In a box of up to three sides, none
  /// comes twice.
  template <class Visit>
  void for_each_in(const Bounds& box, Visit visit) const {
    const Box coarse{to_float(box.min), to_float(box.max)};
    const Cube low = cube_of({std::max(box.min.x, bounds_.min.x), std::max(box.min.y, bounds_.min.y),
                              std::max(box.min.z, bounds_.min.z)});
    const Cube high = cube_of({std::min(box.max.x, bounds_.max.x), std::min(box.max.y, bounds_.max.y),
                               std::min(box.max.z, bounds_.max.z)});
    for (std::int64_t x = low[0]; x <= high[0]; ++x) {
      for (std::int64_t z = low[2]; z <= high[2]; ++z) {
        for (std::int64_t y = low[1]; y <= high[1]; ++y) {
          const Tile tile = tile_of({x, y, z});
          for (std::uint32_t i = starts_[tile]; i < starts_[tile + 1]; ++i) {
            if (contains(coarse, {coarse_centres_[i], coarse_centres_[i]}) &&
                overlaps(box, {entries_[i].centre, entries_[i].centre})) {
              visit(tile, entries_[i]);
            }
          }
        }
      }
    }
  }

 private:
  using Cube = std::array<std::int64_t, 3>;
  /// A block of tiles is 8 cubes along X and Z, and 4 along Y.
  static constexpr std::size_t block_size = 256;

  void measure(std::span<const Figure> figures);

  [[nodiscard]] Cube cube_of(Vec3 point) const {
    const auto floor_of = [this](double coordinate) {
      constexpr double limit = 1e18;  // Inside what the integer holds.
      const double scaled = std::max(-limit, std::min(limit, coordinate * per_metre_));
      const auto whole = static_cast<std::int64_t>(scaled);
      return whole - (scaled < static_cast<double>(whole) ? 1 : 0);
    };
    return {floor_of(point.x), floor_of(point.y), floor_of(point.z)};
  }

  [[nodiscard]] Tile tile_of(const Cube& cube) const {
    const auto x = static_cast<std::uint32_t>(cube[0]);
    const auto z = static_cast<std::uint32_t>(cube[2]);
    // Ground about height 0 then stays within one layer of blocks.
    const auto y = static_cast<std::uint32_t>(cube[1] + 2);
    const std::uint32_t block = (x >> 3U) * blocks_a_row_ + (z >> 3U) + (y >> 2U) * 0x9e3779b1U;
    return (block << 8U | (x & 7U) << 5U | (z & 7U) << 2U | (y & 3U)) & mask_;
  }

  double side_ = 1;
  double per_metre_ = 1;
  Vec3 reach_{};
  /// Around all the entries' centres.
  Bounds bounds_{};
  std::uint32_t mask_ = 0;
  std::uint32_t blocks_a_row_ = 1;
  /// Where each tile's entries start, and where the last one's end.
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
  /// Of the entries, rounded, which is quicker to rule out by.
  std::vector<Float3> coarse_centres_;
  /// Each character's tile.
  std::vector<Tile> homes_;
  std::vector<Tile> by_colour_;
  std::array<std::uint32_t, colours + 1> colour_starts_{};
};

}  // namespace surefoot::detail
