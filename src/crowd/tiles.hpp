#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/figure.hpp"

namespace surefoot::detail {

/// A crowd, sorted into cubes of space. The cubes have eight colours, and no two of a colour touch, so all
/// those of one colour can be stepped at once.
class Tiles {
 public:
  static constexpr unsigned colours = 8;
  using Cell = std::array<std::int64_t, 3>;

  struct Entry {
    /// The hull's centre when the tick began.
    Vec3 centre{};
    /// The character's place in the crowd's lists.
    std::uint32_t index = 0;
    ColliderId id = no_collider;
  };

  struct Tile {
    Cell cell{};
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    unsigned colour = 0;
  };

  /// Makes room, so that `sort` need not.
  void resize(std::size_t characters);
  void sort(std::span<const Figure> figures);

  [[nodiscard]] double side() const { return side_; }
  /// How far from its entry's centre any hull reaches, along each axis.
  [[nodiscard]] Vec3 reach() const { return reach_; }
  /// The numbers of a colour's tiles.
  [[nodiscard]] std::span<const std::uint32_t> of_colour(unsigned colour) const {
    return std::span{by_colour_}.subspan(starts_[colour], starts_[colour + 1] - starts_[colour]);
  }
  [[nodiscard]] const Tile& tile(std::uint32_t number) const { return tiles_[number]; }
  /// In order of place, and on one spot in order of id.
  [[nodiscard]] std::span<const Entry> entries(const Tile& tile) const {
    return std::span{entries_}.subspan(tile.first, tile.count);
  }

  /// Calls `visit(tile)` for each tile that touches a box, in an order that depends on their places alone.
  template <class Visit>
  void for_each_in(const Bounds& box, Visit visit) const {
    Cell low = cell_of(box.min);
    Cell high = cell_of(box.max);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::max(low[axis], lowest_[axis]);
      high[axis] = std::min(high[axis], highest_[axis]);
    }
    for (std::int64_t x = low[0]; x <= high[0]; ++x) {
      for (std::int64_t y = low[1]; y <= high[1]; ++y) {
        for (std::int64_t z = low[2]; z <= high[2]; ++z) {
          if (const std::uint32_t number = table_[slot_of({x, y, z})]; number != none) {
            visit(tiles_[number]);
          }
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t none = 0xffffffffU;

  void measure(std::span<const Figure> figures);
  void count(std::span<const Figure> figures);
  void lay_out();

  [[nodiscard]] Cell cell_of(Vec3 point) const {
    const auto floor_of = [this](double coordinate) {
      constexpr double limit = 1e18;  // Inside what the integer holds.
      const double scaled = std::max(-limit, std::min(limit, coordinate * per_metre_));
      const auto whole = static_cast<std::int64_t>(scaled);
      return whole - (scaled < static_cast<double>(whole) ? 1 : 0);
    };
    return {floor_of(point.x), floor_of(point.y), floor_of(point.z)};
  }

  /// The table's slot that holds a cell's tile, or else the empty one where it would go.
  [[nodiscard]] std::size_t slot_of(const Cell& cell) const {
    const std::uint64_t mixed = static_cast<std::uint64_t>(cell[0]) * 0x9e3779b97f4a7c15U +
                                static_cast<std::uint64_t>(cell[1]) * 0xc2b2ae3d27d4eb4fU +
                                static_cast<std::uint64_t>(cell[2]) * 0x165667b19e3779f9U;
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = static_cast<std::size_t>(mixed >> 32U) & mask;
    for (; table_[slot] != none; slot = (slot + 1) & mask) {
      const Cell& held = tiles_[table_[slot]].cell;
      if (held[0] == cell[0] && held[1] == cell[1] && held[2] == cell[2]) {
        break;
      }
    }
    return slot;
  }

  double side_ = 1;
  double per_metre_ = 1;
  Vec3 reach_{};
  Cell lowest_{};
  Cell highest_{};
  std::uint32_t tile_count_ = 0;
  std::array<std::uint32_t, colours + 1> starts_{};
  std::vector<std::uint32_t> table_;
  std::vector<Tile> tiles_;
  std::vector<std::uint32_t> by_colour_;
  /// Each character's tile.
  std::vector<std::uint32_t> homes_;
  std::vector<Entry> entries_;
};

}  // namespace surefoot::detail
