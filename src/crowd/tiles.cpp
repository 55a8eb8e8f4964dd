#include "crowd/tiles.hpp"

#include <bit>
#include <numeric>
#include <tuple>

#include "math/bounds.hpp"
#include "math/prefetch.hpp"
#include "math/sort.hpp"

namespace surefoot::detail {
namespace {

/// The side of a tile, unless a hull is too large for it (m).
constexpr double min_side = 4;
/// A tile is at least this much wider than any hull (m). Characters in two partitions of one colour start
/// further apart than that. They cannot meet within a tick unless they approach at over 120 m/s, at 60 Hz.
constexpr double min_gap = 2;

double side_for(double largest_hull) {
  constexpr double largest_side = 32;  // Holds the largest hull that the motor takes.
  double side = min_side;
  while (side < largest_hull + min_gap && side < largest_side) {
    side *= 2;
  }
  return side;
}

bool comes_before(const Proxy& a, const Proxy& b) {
  return std::tie(a.pose.position.x, a.pose.position.z, a.pose.position.y, a.id) <
         std::tie(b.pose.position.x, b.pose.position.z, b.pose.position.y, b.id);
}

}  // namespace

void Tiles::resize(std::size_t characters) {
  std::size_t blocks = 1;
  while (blocks * tiles_per_block < 2 * characters) {
    blocks *= 2;
  }
  colour_shift_ = static_cast<unsigned>(std::countr_zero(blocks * tiles_per_block / colours));
  // The row length is odd, so that a line of blocks uses every table entry before it repeats one.
  blocks_per_row_ = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(blocks))) | 1U;
  starts_.resize(blocks * tiles_per_block + 1);
  entries_.resize(characters);
  coarse_centres_.resize(characters);
  extents_.resize((characters + batch_size - 1) / batch_size);
  character_tiles_.resize(characters);
  slot_tiles_.resize(characters);
}

void Tiles::measure(std::size_t batch, std::span<const Proxy> proxies) {
  const auto extent_of = [](const Proxy& proxy) {
    const Vec3 centre = proxy.pose.position;
    const double spine = proxy.is_long() ? length(proxy.front) : 0;
    return Extent{
        {centre, centre}, proxy.box.max - centre, 2 * (largest_part(proxy.core) + proxy.radius + spine)};
  };
  const std::size_t first = batch * batch_size;
  const std::size_t end = std::min(first + batch_size, proxies.size());
  Extent extent = extent_of(proxies[first]);
  for (std::size_t index = first + 1; index < end; ++index) {
    extent.add(extent_of(proxies[index]));
  }
  extents_[batch] = extent;
  // This uses the last tick's tile size, which rarely changes.
  find_tiles(first, end, proxies);
}

void Tiles::sort(std::span<const Proxy> proxies) {
  extent_ = extents_.front();
  for (const Extent& extent : extents_) {
    extent_.add(extent);
  }
  if (const double side = side_for(extent_.largest); side != side_) {
    side_ = side;
    per_metre_ = 1 / side;
    find_tiles(0, proxies.size(), proxies);
  }
  std::fill(starts_.begin(), starts_.end(), 0);
  for (const Tile tile : character_tiles_) {
    ++starts_[tile];
  }
  // Each entry of `starts_` now holds the end of its tile, and counts down as the tile is filled.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < proxies.size(); ++index) {
    const Slot slot = --starts_[character_tiles_[index]];
    entries_[slot].index = index;
    slot_tiles_[slot] = character_tiles_[index];
  }
}

void Tiles::finish(SlotRange part, std::span<const Proxy> proxies, std::span<Proxy> in_order) {
  for (Slot slot = part.first; slot < part.end; ++slot) {
    prefetch(&proxies[entries_[slot].index], 0, sizeof(Proxy));
  }
  for (Slot first = part.first; first < part.end;) {
    const Slot end = starts_[slot_tiles_[first] + 1];
    sort_items(entries_.begin() + first, entries_.begin() + end, [proxies](const Entry& a, const Entry& b) {
      return comes_before(proxies[a.index], proxies[b.index]);
    });
    for (; first < end; ++first) {
      entries_[first].first_in_partition = first_in_partition(first);
      in_order[first] = proxies[entries_[first].index];
      coarse_centres_[first] = to_float(in_order[first].pose.position);
    }
  }
}

void Tiles::prefetch_around(SlotRange part) const {
  if (part.first == part.end) {
    return;
  }
  for (unsigned colour = 0; colour < colours; ++colour) {
    const Slot first = starts_[colour << colour_shift_ | (slot_tiles_[part.first] & position_mask())];
    const Slot end = starts_[(colour << colour_shift_ | (slot_tiles_[part.end - 1] & position_mask())) + 1];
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

void Tiles::find_tiles(std::size_t first, std::size_t end, std::span<const Proxy> proxies) {
  for (std::size_t index = first; index < end; ++index) {
    character_tiles_[index] = tile_of(cube_of(proxies[index].pose.position));
  }
}

}  // namespace surefoot::detail
