#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/id_map.hpp"
#include "math/float3.hpp"
#include "math/paged_list.hpp"

namespace surefoot::detail {

/// A sparse grid that finds the small items near a character in one step, however large the level is. A
/// search of a tree takes a cache miss at each of its lower levels.
///
/// A query's lowest corner selects its cell. So a cell lists the items that touch it, and also those that lie
/// within `overhang` beyond its upper faces.
class ColliderGrid {
 public:
  /// The most items that one cell lists.
  static constexpr std::size_t max_listed = 48;

  /// It has the layout of a `Box`, with the item's number in the unused lane.
  struct Listing {
    Vec3f min;
    std::uint32_t item;
    Vec3f max;
    std::uint32_t unused;

    [[nodiscard]] SUREFOOT_INLINE bool touches(const Box& box) const {
      return overlaps(__builtin_bit_cast(Box, *this), box);
    }
  };

  /// Returns false, and lists nothing, if the item is too large or too far away, or one of its cells is full.
  bool insert(std::uint32_t item, const Box& box);
  /// The box must be the one that the item was inserted with.
  void remove(std::uint32_t item, const Box& box);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// Whether a query is small enough for `listed_near`.
  [[nodiscard]] SUREFOOT_INLINE static bool can_answer(const Box& box) {
    return contains({{}, overhang}, {{}, box.max - box.min}) && contains(range, box);
  }
  /// A list that has every item that touches the box.
  [[nodiscard]] SUREFOOT_INLINE std::span<const Listing> listed_near(const Box& box) const {
    const Cell cell = cell_of(box.min);
    const std::uint32_t* block = block_numbers_.find(block_key(cell));
    return block != nullptr ? blocks_[*block].lists[place_in_block(cell)] : std::span<const Listing>{};
  }

 private:
  /// The largest query (m).
  static constexpr Float3 overhang{1.6F, 3, 1.6F};
  /// The cells cover this much (m).
  static constexpr Box range{uniform(-1e6F), uniform(1e6F)};
  static constexpr unsigned block_side = 8;

  /// One layer of `block_side` by `block_side` cells.
  struct Block {
    std::array<std::vector<Listing>, std::size_t{block_side} * block_side> lists;
    std::size_t listings = 0;
  };
  /// A cell's indices along x, y and z.
  using Cell = std::array<std::uint32_t, 3>;

  /// Cells are 4 m wide and 8 m high. Rounding toward zero makes those about zero twice as large, which keeps
  /// the ground of most levels in one layer.
  SUREFOOT_INLINE static Cell cell_of(Float3 point) {
    constexpr int zero = 1 << 20;
    const auto index = [](float cells) { return static_cast<std::uint32_t>(static_cast<int>(cells) + zero); };
    return {index(point.x() / 4), index(point.y() / 8), index(point.z() / 4)};
  }
  /// Blocks that are kilometres apart may share a key, which only makes their lists longer.
  SUREFOOT_INLINE static std::uint32_t block_key(const Cell& cell) {
    return (cell[1] % 512 * 2048 + cell[0] / block_side % 2048) * 2048 + cell[2] / block_side % 2048;
  }
  SUREFOOT_INLINE static unsigned place_in_block(const Cell& cell) {
    return cell[0] % block_side * block_side + cell[2] % block_side;
  }

  /// The most cells that list one item.
  static constexpr std::size_t max_cells = 32;
  /// Writes the cells that must list an item, and returns them. It returns none if there are too many.
  static std::span<const Cell> cells_of(const Box& box, std::array<Cell, max_cells>& room);

  IdMap block_numbers_;
  PagedList<Block> blocks_;
  std::vector<std::uint32_t> unused_blocks_;
  std::size_t count_ = 0;
};

}  // namespace surefoot::detail
