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

/// A crowd, sorted into cubes of space, which gives the order of its turns. Two cubes each way make a
/// district. Districts have eight colours, and no two of a colour touch, so all those of one colour can be
/// stepped at once. The turns go by colour, district, cube, place, and on one spot by id.
///
/// Space is endless and the table is not, so cubes that are far apart, and of one colour, may share a tile.
class Tiles {
 public:
  static constexpr unsigned colours = 8;
  /// How many figures `survey` takes at once.
  static constexpr std::size_t batch_size = 256;
  /// A place in the order.
  using Turn = std::uint32_t;
  struct Turns {
    Turn first = 0;
    Turn end = 0;
  };

  struct Entry {
    /// The character's place in the crowd's lists.
    std::uint32_t index = 0;
    Turn first_in_district = 0;
  };

  /// Makes room, so that `sort` need not.
  void resize(std::size_t characters);
  /// Looks at one batch of the figures. Several batches can be surveyed at once.
  void survey(std::size_t batch, std::span<const Figure> figures);
  /// Once all are, gives each tile its turns.
  void sort(std::span<const Figure> figures);
  /// Then orders the turns of one part, and copies their figures. Several parts can be finished at once.
  void finish(Turns part, std::span<const Figure> figures, std::span<Figure> in_order);

  [[nodiscard]] double side() const { return side_; }
  /// How far from its centre any hull reaches, along each axis.
  [[nodiscard]] Vec3 reach() const { return extent_.reach; }

  /// By turn.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] Turns turns_of_colour(unsigned colour) const {
    return {starts_[colour << colour_shift_], starts_[(colour + 1) << colour_shift_]};
  }
  /// One of the parts of about `size` turns that `all` falls into. It has whole districts, so it may be
  /// empty.
  [[nodiscard]] Turns part_of(Turns all, std::size_t part, std::size_t size) const {
    const auto border = [&](std::size_t turn) { return turn < all.end ? first_in_district(turn) : all.end; };
    return {border(all.first + part * size), border(all.first + (part + 1) * size)};
  }
  /// Fetches most of what `for_each_in` will read during a part of one colour.
  void prefetch_around(Turns part) const;

  /// Calls `visit(turn)` for each entry whose hull's centre began in a box, to a float's precision. In a box
  /// of up to three sides, none comes twice.
  template <class Visit>
  void for_each_in(const Bounds& box, Visit visit) const {
    const Box coarse{to_float(box.min), to_float(box.max)};
    const Cube low = cube_of(highest(box.min, extent_.centres.min));
    const Cube high = cube_of(lowest(box.max, extent_.centres.max));
    for (std::int64_t x = low[0]; x <= high[0]; ++x) {
      for (std::int64_t z = low[2]; z <= high[2]; ++z) {
        for (std::int64_t y = low[1]; y <= high[1]; ++y) {
          const Tile tile = tile_of({x, y, z});
          for (Turn i = starts_[tile]; i < starts_[tile + 1]; ++i) {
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
  static constexpr Tile tiles_a_district = 8;
  /// A block is one district of each colour.
  static constexpr std::size_t tiles_a_block = std::size_t{colours} * tiles_a_district;

  /// Of some figures.
  struct Extent {
    Bounds centres{};
    Vec3 reach{};
    /// The greatest width or height of a hull.
    double largest = 0;

    void add(const Extent& other);
  };

  void find_homes(std::size_t first, std::size_t end, std::span<const Figure> figures);

  [[nodiscard]] Turn first_in_district(std::size_t turn) const {
    return starts_[tiles_[turn] / tiles_a_district * tiles_a_district];
  }

  [[nodiscard]] Tile place_mask() const { return (1U << colour_shift_) - 1; }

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
    // Ground about height 0 then stays within one layer of districts.
    const auto y = static_cast<std::uint32_t>(cube[1] + 1);
    const auto corner = [&](unsigned bit) {
      return (x >> bit & 1U) << 2U | (z >> bit & 1U) << 1U | (y >> bit & 1U);
    };
    const std::uint32_t block = (x >> 2U) * blocks_a_row_ + (z >> 2U) + (y >> 2U) * 0x9e3779b1U;
    return corner(1) << colour_shift_ | ((block * tiles_a_district + corner(0)) & place_mask());
  }

  double side_ = 1;
  double per_metre_ = 1;
  Extent extent_;
  /// Of each batch.
  std::vector<Extent> extents_;
  /// A tile's bits from this one up are its colour.
  unsigned colour_shift_ = 0;
  std::uint32_t blocks_a_row_ = 1;
  /// Where each tile's entries start, and where the last one's end.
  std::vector<Turn> starts_;
  std::vector<Entry> entries_;
  /// Of the entries' hulls.
  std::vector<Float3> coarse_centres_;
  /// Each character's tile.
  std::vector<Tile> homes_;
  /// Each turn's.
  std::vector<Tile> tiles_;
};

}  // namespace surefoot::detail
