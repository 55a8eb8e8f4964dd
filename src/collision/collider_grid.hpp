#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "collision/id_map.hpp"
#include "math/float3.hpp"
#include "math/hints.hpp"
#include "math/paged_list.hpp"
#include "math/prefetch.hpp"

namespace surefoot::detail {

/// A sparse grid that finds the small items near a character in one step, however large the level is. A
/// search of a tree takes a cache miss at each of its lower levels.
///
/// A query's lowest corner selects its cell. So a cell lists the items that touch it, and also those that lie
/// within `overhang` beyond its upper faces. It holds their boxes in whole steps from its own corner, a byte
/// for each face, so that one subtraction compares eight items.
class ColliderGrid {
 public:
  /// The most items that one cell lists.
  static constexpr std::size_t max_listed = 48;
  using Found = std::array<std::uint32_t, max_listed>;

  struct Search {
    /// The number of items found.
    unsigned count;
    /// The cell that was read, or null.
    const void* cell;
  };

  /// Returns false, and lists nothing, if the item is too large or too far away, or one of its cells is full.
  bool insert(std::uint32_t item, const Box& box);
  /// The box must be the one that the item was inserted with.
  void remove(std::uint32_t item, const Box& box);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// Whether a query is small enough for `find`.
  [[nodiscard]] SUREFOOT_INLINE static bool can_answer(const Box& box) {
    return contains({{}, overhang}, {{}, box.max - box.min}) && contains(range, box);
  }
  /// Finds every item that touches the box, and perhaps some that do not.
  SUREFOOT_INLINE Search find(const Box& box, Found& found) const {
    const Steps low = steps_of(box.min);
    const Cell* cell = cell_at(low);
    if (cell == nullptr) {
      return {0, nullptr};
    }
    const Steps high = steps_of(box.max);
    Faces limits;
    SUREFOOT_UNROLL
    for (unsigned axis = 0; axis < 3; ++axis) {
      const std::uint32_t from = low[axis] % cell_steps;
      limits[axis] = (from + high[axis] - low[axis] + guard) * each_byte;
      limits[axis + 3] = (max_step - from + guard) * each_byte;
    }
    unsigned count = cell->first.find(limits, found.data());
    for (const Bucket& bucket : cell->more)
      [[unlikely]] { count += bucket.find(limits, found.data() + count); }
    return {count, cell};
  }
  /// Prefetches the cell that `find` will read for a box with this lowest corner.
  SUREFOOT_INLINE void prefetch_cell(Float3 corner) const {
    if (const Cell* cell = contains(range, {corner, corner}) ? cell_at(steps_of(corner)) : nullptr) {
      prefetch(cell, 0, sizeof(Cell) - cache_line + 1);
    }
  }

 private:
  /// A place along x, y and z, in steps.
  using Steps = std::array<std::uint32_t, 3>;
  /// For the three lower faces and then the three upper faces, a word with one byte for each of eight boxes.
  /// Upper faces are counted down from `max_step`, so that a smaller byte always means a larger box.
  using Faces = std::array<std::uint64_t, 6>;

  /// Cells are 3.2 m wide and 12.8 m high.
  static constexpr Float3 steps_per_metre{20, 5, 20};
  static constexpr std::uint32_t cell_steps = 64;
  /// The largest query (m).
  static constexpr Float3 overhang{1.6F, 3, 1.6F};
  /// The cells cover this much (m).
  static constexpr Box range{uniform(-1e6F), uniform(1e6F)};

  static constexpr std::uint64_t each_byte = 0x0101010101010101U;
  static constexpr std::uint32_t max_step = 127;
  /// A byte with this bit keeps it after a subtraction, unless the other byte is larger than the rest of it.
  static constexpr std::uint32_t guard = 128;

  /// Up to sixteen items. Item `i` has byte `i / 2` in `faces[i % 2]`.
  struct Bucket {
    static constexpr unsigned capacity = 16;
    static constexpr std::uint32_t unused = 0xffffffffU;

    Bucket();
    /// `bytes` has one byte for each face.
    void set(unsigned place, std::uint32_t item, const std::array<std::uint32_t, 6>& bytes);

    SUREFOOT_INLINE unsigned find(const Faces& limits, std::uint32_t* found) const {
      std::uint64_t even = guard * each_byte;
      std::uint64_t odd = even;
      SUREFOOT_UNROLL
      for (unsigned face = 0; face < limits.size(); ++face) {
        even &= limits[face] - faces[0][face];
        odd &= limits[face] - faces[1][face];
      }
      unsigned count = 0;
      for (std::uint64_t rest = even >> 4U | odd; rest != 0; rest &= rest - 1) {
        found[count++] = items[static_cast<unsigned>(std::countr_zero(rest)) / 4];
      }
      return count;
    }

    std::array<Faces, 2> faces;
    std::array<std::uint32_t, capacity> items;
  };
  struct alignas(64) Cell {
    Bucket first;
    std::vector<Bucket> more;
    std::size_t count = 0;
  };
  /// One layer of `block_side` by `block_side` cells. Larger blocks make the table of blocks smaller, and so
  /// more likely to be in the caches, but they take more memory in a sparse level.
  static constexpr std::uint32_t block_side = 2;
  using Block = std::array<Cell, std::size_t{block_side} * block_side>;

  /// Rounding keeps order, so boxes that touch still do. A height of 0 is in the middle of a layer, which
  /// keeps the ground of most levels in that layer.
  SUREFOOT_INLINE static Steps steps_of(Float3 point) {
    constexpr int zero = (1 << 25) + cell_steps / 2;
    const Float3 steps{point.v * steps_per_metre.v};
    const auto whole = [](float part) { return static_cast<std::uint32_t>(static_cast<int>(part) + zero); };
    return {whole(steps.x()), whole(steps.y()), whole(steps.z())};
  }
  /// Two blocks that are far apart may share a key, which only makes their lists longer.
  SUREFOOT_INLINE static std::uint32_t block_key(const Steps& place) {
    constexpr std::uint32_t side = cell_steps * block_side;
    return (place[0] / side * 92'821 + place[1] / cell_steps * 689'287'499 + place[2] / side) % (1U << 31U);
  }
  SUREFOOT_INLINE static unsigned place_in_block(const Steps& place) {
    return place[0] / cell_steps % block_side * block_side + place[2] / cell_steps % block_side;
  }
  [[nodiscard]] SUREFOOT_INLINE const Cell* cell_at(const Steps& place) const {
    const std::uint32_t* number = block_numbers_.find(block_key(place));
    return number != nullptr ? &blocks_[*number][place_in_block(place)] : nullptr;
  }

  /// The most cells that list one item.
  static constexpr std::size_t max_cells = 32;
  /// Writes the lowest corner of each cell that must list an item, and returns them. It returns none if there
  /// are too many.
  static std::span<const Steps> cells_of(const Box& box, std::array<Steps, max_cells>& room);
  /// Makes the block if it is not there.
  Block& block_for(const Steps& corner);
  /// Where a cell has an item. For `Bucket::unused`, it adds a bucket if the others are full.
  static std::pair<Bucket*, unsigned> place_of(std::uint32_t item, Cell& cell);

  IdMap block_numbers_;
  PagedList<Block> blocks_;
  std::vector<std::uint32_t> unused_blocks_;
  std::size_t count_ = 0;
};

}  // namespace surefoot::detail
