#include "collision/collider_grid.hpp"

#include <algorithm>

namespace surefoot::detail {

ColliderGrid::Bucket::Bucket() {
  // No query reaches the last step, so an unused place touches none.
  for (Faces& half : faces) {
    half.fill(max_step * each_byte);
  }
  items.fill(unused);
}

void ColliderGrid::Bucket::set(unsigned place, std::uint32_t item,
                               const std::array<std::uint32_t, 6>& bytes) {
  const unsigned shift = place / 2 * 8;
  for (unsigned face = 0; face < bytes.size(); ++face) {
    std::uint64_t& word = faces[place % 2][face];
    word = (word & ~(std::uint64_t{max_step} << shift)) | std::uint64_t{bytes[face]} << shift;
  }
  items[place] = item;
}

std::span<const ColliderGrid::Steps> ColliderGrid::cells_of(const Box& box,
                                                            std::array<Steps, max_cells>& room) {
  if (!contains(range, box)) {
    return {};
  }
  // `can_answer` rounds the size of a query.
  constexpr float rounding = 1.001F;
  Steps first = steps_of(box.min - overhang * rounding);
  for (std::uint32_t& steps : first) {
    steps -= steps % cell_steps;
  }
  const Steps last = steps_of(box.max);
  std::size_t count = 0;
  for (std::uint32_t y = first[1]; y <= last[1]; y += cell_steps) {
    for (std::uint32_t x = first[0]; x <= last[0]; x += cell_steps) {
      for (std::uint32_t z = first[2]; z <= last[2]; z += cell_steps) {
        if (count == room.size()) {
          return {};
        }
        room[count++] = {x, y, z};
      }
    }
  }
  return {room.data(), count};
}

std::pair<ColliderGrid::Bucket*, unsigned> ColliderGrid::place_of(std::uint32_t item, Cell& cell) {
  Bucket* bucket = &cell.first;
  for (std::size_t next = 0;; ++next) {
    const auto place = static_cast<unsigned>(std::find(bucket->items.begin(), bucket->items.end(), item) -
                                             bucket->items.begin());
    if (place < Bucket::capacity) {
      return {bucket, place};
    }
    bucket = next < cell.more.size() ? &cell.more[next] : &cell.more.emplace_back();
  }
}

ColliderGrid::Block& ColliderGrid::block_for(const Steps& corner) {
  if (const std::uint32_t* number = block_numbers_.find(block_key(corner))) {
    return blocks_[*number];
  }
  if (unused_blocks_.empty()) {
    unused_blocks_.push_back(static_cast<std::uint32_t>(blocks_.grow()));
  }
  const std::uint32_t number = unused_blocks_.back();
  unused_blocks_.pop_back();
  block_numbers_.insert({block_key(corner), number});
  return blocks_[number];
}

bool ColliderGrid::insert(std::uint32_t item, const Box& box) {
  std::array<Steps, max_cells> room;
  const std::span<const Steps> corners = cells_of(box, room);
  const auto is_full = [this](const Steps& corner) {
    const Cell* cell = cell_at(corner);
    return cell != nullptr && cell->count == max_listed;
  };
  if (corners.empty() || std::any_of(corners.begin(), corners.end(), is_full)) {
    return false;
  }
  const Steps low = steps_of(box.min);
  const Steps high = steps_of(box.max);
  for (const Steps& corner : corners) {
    std::array<std::uint32_t, 6> bytes{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      bytes[axis] = std::max(low[axis], corner[axis]) - corner[axis];
      bytes[axis + 3] = max_step - std::min(high[axis] - corner[axis], std::uint32_t{max_step});
    }
    Cell& cell = block_for(corner)[place_in_block(corner)];
    const auto [bucket, place] = place_of(Bucket::unused, cell);
    bucket->set(place, item, bytes);
    ++cell.count;
  }
  ++count_;
  return true;
}

void ColliderGrid::remove(std::uint32_t item, const Box& box) {
  std::array<Steps, max_cells> room;
  for (const Steps& corner : cells_of(box, room)) {
    const std::uint32_t number = *block_numbers_.find(block_key(corner));
    Block& block = blocks_[number];
    Cell& cell = block[place_in_block(corner)];
    const auto [bucket, place] = place_of(item, cell);
    bucket->set(place, Bucket::unused, {max_step, max_step, max_step, max_step, max_step, max_step});
    // A level that streams would otherwise keep a block for every place that it has ever loaded.
    if (--cell.count == 0 &&
        std::all_of(block.begin(), block.end(), [](const Cell& one) { return one.count == 0; })) {
      block_numbers_.erase(block_key(corner));
      unused_blocks_.push_back(number);
    }
  }
  --count_;
}

}  // namespace surefoot::detail
