#include "crowd/tiles.hpp"

#include <bit>
#include <numeric>
#include <tuple>

#include "math/bounds.hpp"
#include "math/prefetch.hpp"

namespace surefoot::detail {
namespace {

/// The side of a tile, unless a hull is too large for it (m).
constexpr double least_side = 4;
/// A tile is at least this much wider than any hull. Characters in two districts of one colour start further
/// apart than that, so they cannot meet in a tick unless they close in faster: 120 m/s at 60 Hz (m).
constexpr double least_gap = 2;

bool comes_before(const Figure& a, const Figure& b) {
  return std::tie(a.pose.position.x, a.pose.position.z, a.pose.position.y, a.id) <
         std::tie(b.pose.position.x, b.pose.position.z, b.pose.position.y, b.id);
}

}  // namespace

void Tiles::resize(std::size_t characters) {
  std::size_t blocks = 1;
  while (blocks * tiles_a_block < 2 * characters) {
    blocks *= 2;
  }
  colour_shift_ = static_cast<unsigned>(std::countr_zero(blocks * tiles_a_block / colours));
  // Odd, so that a line of blocks goes through all of them before it meets itself.
  blocks_a_row_ = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(blocks))) | 1U;
  starts_.resize(blocks * tiles_a_block + 1);
  entries_.resize(characters);
  coarse_centres_.resize(characters);
  homes_.resize(characters);
  tiles_.resize(characters);
}

void Tiles::sort(std::span<const Figure> figures) {
  measure(figures);
  std::fill(starts_.begin(), starts_.end(), 0);
  for (std::size_t index = 0; index < figures.size(); ++index) {
    homes_[index] = tile_of(cube_of(figures[index].pose.position));
    ++starts_[homes_[index]];
  }
  // Each start is now at its tile's end, and comes down as the tile is filled.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < figures.size(); ++index) {
    const Turn turn = --starts_[homes_[index]];
    entries_[turn].index = index;
    tiles_[turn] = homes_[index];
  }
  for (Turn turn = 0; turn < entries_.size(); ++turn) {
    entries_[turn].first_in_district = first_in_district(turn);
  }
}

void Tiles::finish(Turns part, std::span<const Figure> figures, std::span<Figure> in_order) {
  for (Turn turn = part.first; turn < part.end; ++turn) {
    prefetch(&figures[entries_[turn].index], 0, sizeof(Figure));
  }
  for (Turn first = part.first; first < part.end;) {
    const Turn end = starts_[tiles_[first] + 1];
    std::sort(entries_.begin() + first, entries_.begin() + end, [figures](const Entry& a, const Entry& b) {
      return comes_before(figures[a.index], figures[b.index]);
    });
    for (; first < end; ++first) {
      in_order[first] = figures[entries_[first].index];
      coarse_centres_[first] = to_float(in_order[first].pose.position);
    }
  }
}

void Tiles::prefetch_around(Turns part) const {
  if (part.first == part.end) {
    return;
  }
  for (unsigned colour = 0; colour < colours; ++colour) {
    const Turn first = starts_[colour << colour_shift_ | (tiles_[part.first] & place_mask())];
    const Turn end = starts_[(colour << colour_shift_ | (tiles_[part.end - 1] & place_mask())) + 1];
    if (first < end) {
      prefetch(coarse_centres_.data(), first * sizeof(Float3), end * sizeof(Float3));
    }
  }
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
