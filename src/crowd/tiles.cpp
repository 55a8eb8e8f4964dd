#include "crowd/tiles.hpp"

#include <numeric>
#include <tuple>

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
  std::size_t blocks = 1;
  while (blocks * block_size < 2 * characters) {
    blocks *= 2;
  }
  mask_ = static_cast<std::uint32_t>(blocks * block_size - 1);
  // Odd, so that a line of blocks goes through all of them before it meets itself.
  blocks_a_row_ = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(blocks))) | 1U;
  starts_.resize(blocks * block_size + 1);
  entries_.resize(characters);
  coarse_centres_.resize(characters);
  homes_.resize(characters);
  by_colour_.resize(characters);
}

void Tiles::sort(std::span<const Figure> figures) {
  measure(figures);
  std::fill(starts_.begin(), starts_.end(), 0);
  colour_starts_ = {};
  for (std::size_t index = 0; index < figures.size(); ++index) {
    const Tile home = homes_[index] = tile_of(cube_of(figures[index].pose.position));
    colour_starts_[colour_of(home) + 1] += starts_[home]++ == 0 ? 1 : 0;
  }
  std::partial_sum(colour_starts_.begin(), colour_starts_.end(), colour_starts_.begin());
  // Each start is now at its tile's end, and comes down as the tile is filled.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < figures.size(); ++index) {
    entries_[--starts_[homes_[index]]] = {figures[index].pose.position, index, figures[index].id};
  }
  auto next = colour_starts_;
  for (auto first = entries_.begin(); first != entries_.end();) {
    const Tile tile = homes_[first->index];
    const auto end = entries_.begin() + starts_[tile + 1];
    std::sort(first, end, [](const Entry& a, const Entry& b) { return comes_before(a, b); });
    by_colour_[next[colour_of(tile)]++] = tile;
    first = end;
  }
  std::transform(entries_.begin(), entries_.end(), coarse_centres_.begin(),
                 [](const Entry& entry) { return to_float(entry.centre); });
}

void Tiles::measure(std::span<const Figure> figures) {
  reach_ = {};
  bounds_.min = bounds_.max = figures.empty() ? Vec3{} : figures[0].pose.position;
  double largest = 0;
  for (const Figure& figure : figures) {
    reach_ = highest(reach_, figure.box.max - figure.pose.position);
    bounds_ = merged(bounds_, {figure.pose.position, figure.pose.position});
    largest = std::max(largest, 2 * (largest_part(figure.core) + figure.radius));
  }
  constexpr double largest_side = 32;  // Holds the largest hull that the motor takes.
  side_ = least_side;
  while (side_ < largest + least_gap && side_ < largest_side) {
    side_ *= 2;
  }
  per_metre_ = 1 / side_;
}

}  // namespace surefoot::detail
