#include "collision/collider_grid.hpp"

#include <algorithm>

namespace surefoot::detail {

std::span<const ColliderGrid::Cell> ColliderGrid::cells_of(const Box& box,
                                                           std::array<Cell, max_cells>& room) {
  if (!contains(range, box)) {
    return {};
  }
  // `can_answer` rounds the size of a query.
  constexpr float rounding = 1.001F;
  const Cell first = cell_of(box.min - overhang * rounding);
  const Cell last = cell_of(box.max);
  std::size_t count = 0;
  for (std::uint32_t y = first[1]; y <= last[1]; ++y) {
    for (std::uint32_t x = first[0]; x <= last[0]; ++x) {
      for (std::uint32_t z = first[2]; z <= last[2]; ++z) {
        if (count == room.size()) {
          return {};
        }
        room[count++] = {x, y, z};
      }
    }
  }
  return {room.data(), count};
}

bool ColliderGrid::insert(std::uint32_t item, const Box& box) {
  std::array<Cell, max_cells> room;
  const std::span<const Cell> cells = cells_of(box, room);
  const auto is_full = [this](const Cell& cell) {
    const std::uint32_t* block = block_numbers_.find(block_key(cell));
    return block != nullptr && blocks_[*block].lists[place_in_block(cell)].size() == max_listed;
  };
  if (cells.empty() || std::any_of(cells.begin(), cells.end(), is_full)) {
    return false;
  }
  for (const Cell& cell : cells) {
    const std::uint32_t key = block_key(cell);
    if (block_numbers_.find(key) == nullptr) {
      if (unused_blocks_.empty()) {
        unused_blocks_.push_back(static_cast<std::uint32_t>(blocks_.grow()));
      }
      block_numbers_.insert({key, unused_blocks_.back()});
      unused_blocks_.pop_back();
    }
    Block& block = blocks_[*block_numbers_.find(key)];
    std::vector<Listing>& list = block.lists[place_in_block(cell)];
    constexpr std::size_t usual_size = 8;
    list.reserve(usual_size);
    list.push_back(
        {{box.min.x(), box.min.y(), box.min.z()}, item, {box.max.x(), box.max.y(), box.max.z()}, 0});
    ++block.listings;
  }
  ++count_;
  return true;
}

void ColliderGrid::remove(std::uint32_t item, const Box& box) {
  std::array<Cell, max_cells> room;
  for (const Cell& cell : cells_of(box, room)) {
    const std::uint32_t number = *block_numbers_.find(block_key(cell));
    Block& block = blocks_[number];
    std::vector<Listing>& list = block.lists[place_in_block(cell)];
    *std::find_if(list.begin(), list.end(), [item](const Listing& one) { return one.item == item; }) =
        list.back();
    list.pop_back();
    // A level that streams would otherwise keep a block for every place that it has ever loaded.
    if (--block.listings == 0) {
      block_numbers_.erase(block_key(cell));
      unused_blocks_.push_back(number);
    }
  }
  --count_;
}

}  // namespace surefoot::detail
