#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/proxy.hpp"
#include "math/bounds.hpp"
#include "math/float3.hpp"

namespace surefoot::detail {

/// A spatial hash of a crowd, which decides the order of its updates. Space is divided into cubes, and 2 x 2
/// x 2 cubes make a partition. Partitions have eight colours, and no two of one colour touch, so all the
/// partitions of one colour can be stepped in parallel. Update slots are ordered by colour, partition, cube,
/// position and id. A tile is an entry of the hash table, so distant cubes of one colour may share a tile.
class Tiles {
 public:
  static constexpr unsigned colours = 8;
  /// The number of proxies that one call of `measure` handles.
  static constexpr std::size_t batch_size = 256;
  /// A character's position in the update order.
  using Slot = std::uint32_t;
  struct SlotRange {
    Slot first = 0;
    Slot end = 0;
  };

  struct Entry {
    /// The character's index in the crowd's lists.
    std::uint32_t index = 0;
    Slot first_in_partition = 0;
  };

  /// Allocates memory, so that a tick does not have to.
  void resize(std::size_t characters);
  /// Step 1: finds the bounds and the tiles of one batch of proxies. Batches can run in parallel.
  void measure(std::size_t batch, std::span<const Proxy> proxies);
  /// Step 2: assigns a range of slots to each tile.
  void sort(std::span<const Proxy> proxies);
  /// Step 3: orders the slots in one part, and copies their proxies in that order. Parts can run in parallel.
  void finish(SlotRange part, std::span<const Proxy> proxies, std::span<Proxy> in_order);

  [[nodiscard]] double side() const { return side_; }
  /// How far from its centre any hull reaches, along each axis.
  [[nodiscard]] Vec3 reach() const { return extent_.reach; }

  /// The entries, indexed by slot.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] SlotRange slots_of_colour(unsigned colour) const {
    return {starts_[colour << colour_shift_], starts_[(colour + 1) << colour_shift_]};
  }
  /// Divides `all` into parts of about `size` slots, and returns one part. A part has only whole partitions,
  /// so it may be empty.
  [[nodiscard]] SlotRange part_of(SlotRange all, std::size_t part, std::size_t size) const {
    const auto border = [&](std::size_t slot) { return slot < all.end ? first_in_partition(slot) : all.end; };
    return {border(all.first + part * size), border(all.first + (part + 1) * size)};
  }
  /// Fetches most of what `for_each_in` will read during a part of one colour.
  void prefetch_around(SlotRange part) const;

  /// Calls `visit(slot)` for each character whose hull's centre started the tick in the box, to float
  /// precision. If the box is at most three tiles wide, no character is visited twice.
  template <class Visit>
  void for_each_in(const Bounds& box, Visit visit) const {
    const Box coarse{to_float(box.min), to_float(box.max)};
    const Cube low = cube_of(highest(box.min, extent_.centres.min));
    const Cube high = cube_of(lowest(box.max, extent_.centres.max));
    for (std::int64_t x = low[0]; x <= high[0]; ++x) {
      for (std::int64_t z = low[2]; z <= high[2]; ++z) {
        for (std::int64_t y = low[1]; y <= high[1]; ++y) {
          const Tile tile = tile_of({x, y, z});
          for (Slot i = starts_[tile]; i < starts_[tile + 1]; ++i) {
            if (contains(coarse, {coarse_centres_[i], coarse_centres_[i]})) {
              visit(i);
            }
          }
        }
      }
    }
  }

 private:
  using Tile = std::uint32_t;
  using Cube = std::array<std::int64_t, 3>;
  static constexpr Tile tiles_per_partition = 8;
  /// A block is one partition of each colour.
  static constexpr std::size_t tiles_per_block = std::size_t{colours} * tiles_per_partition;

  /// The bounds and the largest size of a set of proxies.
  struct Extent {
    Bounds centres{};
    Vec3 reach{};
    /// The greatest width or height of a hull.
    double largest = 0;

    void add(const Extent& other);
  };

  void find_tiles(std::size_t first, std::size_t end, std::span<const Proxy> proxies);

  [[nodiscard]] Slot first_in_partition(std::size_t slot) const {
    return starts_[slot_tiles_[slot] / tiles_per_partition * tiles_per_partition];
  }

  [[nodiscard]] Tile position_mask() const { return (1U << colour_shift_) - 1; }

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
    // The offset keeps ground near height 0 within one layer of partitions.
    const auto y = static_cast<std::uint32_t>(cube[1] + 1);
    const auto corner = [&](unsigned bit) {
      return (x >> bit & 1U) << 2U | (z >> bit & 1U) << 1U | (y >> bit & 1U);
    };
    const std::uint32_t block = (x >> 2U) * blocks_per_row_ + (z >> 2U) + (y >> 2U) * 0x9e3779b1U;
    return corner(1) << colour_shift_ | ((block * tiles_per_partition + corner(0)) & position_mask());
  }

  double side_ = 1;
  double per_metre_ = 1;
  Extent extent_;
  /// The extent of each batch.
  std::vector<Extent> extents_;
  /// The bits of a tile's number from this position upward are its colour.
  unsigned colour_shift_ = 0;
  std::uint32_t blocks_per_row_ = 1;
  /// Where each tile's entries start, and where the last one's end.
  std::vector<Slot> starts_;
  std::vector<Entry> entries_;
  /// The centre of each slot's hull.
  std::vector<Float3> coarse_centres_;
  /// Each character's tile.
  std::vector<Tile> character_tiles_;
  /// Each slot's tile.
  std::vector<Tile> slot_tiles_;
};

}  // namespace surefoot::detail
