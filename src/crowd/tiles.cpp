#include "crowd/tiles.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "math/bounds.hpp"

namespace surefoot::detail {
namespace {

/// The side of a tile, unless a hull is too large for it (m).
constexpr double least_side = 4;
/// Characters in two tiles of one colour start at least this far apart, so they cannot meet in a tick unless
/// they close in faster: 120 m/s at 60 Hz (m).
constexpr double least_gap = 2;

bool comes_before(const Tiles::Entry& a, const Tiles::Entry& b) {
  return std::tie(a.centre.x, a.centre.z, a.centre.y, a.id) <
         std::tie(b.centre.x, b.centre.z, b.centre.y, b.id);
}

}  // namespace

void Tiles::resize(std::size_t characters) {
  std::size_t slots = 2;
  while (slots < 2 * characters) {
    slots *= 2;
  }
  table_.resize(slots);
  tiles_.resize(characters);
  by_colour_.resize(characters);
  homes_.resize(characters);
  entries_.resize(characters);
}

void Tiles::sort(std::span<const Figure> figures) {
  measure(figures);
  count(figures);
  lay_out();
  for (std::uint32_t index = 0; index < figures.size(); ++index) {
    Tile& home = tiles_[homes_[index]];
    entries_[home.first + home.count++] = {figures[index].pose.position, index, figures[index].id};
  }
  for (const Tile& tile : std::span{tiles_}.first(tile_count_)) {
    const auto first = entries_.begin() + tile.first;
    std::sort(first, first + tile.count, [](const Entry& a, const Entry& b) { return comes_before(a, b); });
  }
}

void Tiles::measure(std::span<const Figure> figures) {
  reach_ = {};
  double largest = 0;
  for (const Figure& figure : figures) {
    reach_ = highest(reach_, figure.box.max - figure.pose.position);
    largest = std::max(largest, 2 * (largest_part(figure.core) + figure.radius));
  }
  constexpr double largest_side = 32;  // Holds the largest hull that the motor takes.
  side_ = least_side;
  while (side_ < largest + least_gap && side_ < largest_side) {
    side_ *= 2;
  }
  per_metre_ = 1 / side_;
}

void Tiles::count(std::span<const Figure> figures) {
  std::fill(table_.begin(), table_.end(), none);
  tile_count_ = 0;
  for (std::size_t index = 0; index < figures.size(); ++index) {
    const Cell cell = cell_of(figures[index].pose.position);
    std::uint32_t& number = table_[slot_of(cell)];
    if (number == none) {
      number = tile_count_++;
      const auto odd = [&cell](unsigned axis) { return (static_cast<unsigned>(cell[axis]) & 1U) << axis; };
      tiles_[number] = {.cell = cell, .colour = odd(0) | odd(1) | odd(2)};
    }
    ++tiles_[number].count;
    homes_[index] = number;
  }
}

/// Gives each tile its stretch of the entries, still empty, and lists the tiles by colour.
void Tiles::lay_out() {
  starts_ = {};
  std::uint32_t first = 0;
  for (Tile& tile : std::span{tiles_}.first(tile_count_)) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      lowest_[axis] = first == 0 ? tile.cell[axis] : std::min(lowest_[axis], tile.cell[axis]);
      highest_[axis] = first == 0 ? tile.cell[axis] : std::max(highest_[axis], tile.cell[axis]);
    }
    tile.first = first;
    first += std::exchange(tile.count, 0);
    ++starts_[tile.colour + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  auto next = starts_;
  for (std::uint32_t number = 0; number < tile_count_; ++number) {
    by_colour_[next[tiles_[number].colour]++] = number;
  }
}

}  // namespace surefoot::detail
