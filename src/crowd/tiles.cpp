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

double side_for(double largest_hull) {
  constexpr double largest_side = 32;  // Holds the largest hull that the motor takes.
  double side = least_side;
  while (side < largest_hull + least_gap && side < largest_side) {
    side *= 2;
  }
  return side;
}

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
  extents_.resize((characters + batch_size - 1) / batch_size);
  homes_.resize(characters);
  tiles_.resize(characters);
}

void Tiles::survey(std::size_t batch, std::span<const Figure> figures) {
  const auto extent_of = [](const Figure& figure) {
    const Vec3 centre = figure.pose.position;
    return Extent{{centre, centre}, figure.box.max - centre, 2 * (largest_part(figure.core) + figure.radius)};
  };
  const std::size_t first = batch * batch_size;
  const std::size_t end = std::min(first + batch_size, figures.size());
  Extent extent = extent_of(figures[first]);
  for (std::size_t index = first + 1; index < end; ++index) {
    extent.add(extent_of(figures[index]));
  }
  extents_[batch] = extent;
  // With the last tick's side, which seldom changes.
  find_homes(first, end, figures);
}

void Tiles::sort(std::span<const Figure> figures) {
  extent_ = extents_.front();
  for (const Extent& extent : extents_) {
    extent_.add(extent);
  }
  if (const double side = side_for(extent_.largest); side != side_) {
    side_ = side;
    per_metre_ = 1 / side;
    find_homes(0, figures.size(), figures);
  }
  std::fill(starts_.begin(), starts_.end(), 0);
  for (const Tile home : homes_) {
    ++starts_[home];
  }
  // Each start is now at its tile's end, and comes down as the tile is filled.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < figures.size(); ++index) {
    const Turn turn = --starts_[homes_[index]];
    entries_[turn].index = index;
    tiles_[turn] = homes_[index];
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
      entries_[first].first_in_district = first_in_district(first);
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

void Tiles::Extent::add(const Extent& other) {
  centres = merged(centres, other.centres);
  reach = highest(reach, other.reach);
  largest = std::max(largest, other.largest);
}

void Tiles::find_homes(std::size_t first, std::size_t end, std::span<const Figure> figures) {
  for (std::size_t index = first; index < end; ++index) {
    homes_[index] = tile_of(cube_of(figures[index].pose.position));
  }
}

}  // namespace surefoot::detail
