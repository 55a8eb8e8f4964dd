#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "glue/transform.hpp"

namespace surefoot::godot {

/// Finds the items whose boxes touch a box. It is a loose grid over X and Z: an item is filed under the cell
/// of its box's lowest corner, on the finest level whose cells are as wide as the box.
template <class Item>
class SpatialHash {
 public:
  /// Where an item is filed. The item must keep it.
  struct Slot {
    std::uint32_t bucket = 0;
    int level = -1;
  };

  void place(Item* item, Slot& slot, const Bounds& box) {
    const double width = std::max(box.max.x - box.min.x, box.max.z - box.min.z);
    int level = 0;
    while (level < top_level && width > cell_size(level)) {
      ++level;
    }
    widest_[level] = std::max(widest_[level], width);
    const std::uint32_t bucket = bucket_of(level, cell_of(box.min.x, level), cell_of(box.min.z, level));
    if (level == slot.level && bucket == slot.bucket) {
      find(item, slot)->box = box;
      return;
    }
    remove(item, slot);
    slot = {bucket, level};
    buckets_[bucket].push_back({box, item});
    ++counts_[level];
  }

  void remove(Item* item, Slot& slot) {
    if (slot.level >= 0) {
      *find(item, slot) = buckets_[slot.bucket].back();
      buckets_[slot.bucket].pop_back();
      --counts_[slot.level];
      slot = {};
    }
  }

  /// Visits each item once. `visit` must not place or remove an item.
  template <class Visit>
  void for_each_touching(const Bounds& box, const Visit& visit) const {
    for (int level = 0; level <= top_level; ++level) {
      if (counts_[level] == 0) {
        continue;
      }
      const std::int64_t first_x = cell_of(box.min.x - widest_[level], level);
      const std::int64_t first_z = cell_of(box.min.z - widest_[level], level);
      const std::int64_t last_x = std::min(cell_of(box.max.x, level), first_x + side - 1);
      const std::int64_t last_z = std::min(cell_of(box.max.z, level), first_z + side - 1);
      for (std::int64_t z = first_z; z <= last_z; ++z) {
        for (std::int64_t x = first_x; x <= last_x; ++x) {
          visit_bucket(bucket_of(level, x, z), box, visit);
        }
      }
    }
  }

 private:
  struct Entry {
    Bounds box;
    Item* item;
  };

  /// Each level's cells are four times as wide as those of the one before. The top level is a single cell.
  static constexpr int top_level = 4;
  /// The grid repeats after this many cells.
  static constexpr std::int64_t side = 128;

  static double cell_size(int level) { return 2 << (2 * level); }
  static std::int64_t cell_of(double coordinate, int level) {
    constexpr double far = 1e12;
    const double cell = std::clamp(coordinate / cell_size(level), -far, far);
    // Adding `far` makes the number positive, so that the conversion rounds down.
    return level == top_level ? 0 : static_cast<std::int64_t>(cell + far);
  }
  static std::uint32_t bucket_of(int level, std::int64_t x, std::int64_t z) {
    return static_cast<std::uint32_t>((level * side + (z & (side - 1))) * side + (x & (side - 1)));
  }

  template <class Visit>
  void visit_bucket(std::uint32_t bucket, const Bounds& box, const Visit& visit) const {
    for (const Entry& entry : buckets_[bucket]) {
      if (bounds_touch(entry.box, box)) {
        visit(*entry.item);
      }
    }
  }

  auto find(Item* item, const Slot& slot) {
    std::vector<Entry>& entries = buckets_[slot.bucket];
    return std::find_if(entries.begin(), entries.end(),
                        [item](const Entry& entry) { return entry.item == item; });
  }

  std::vector<std::vector<Entry>> buckets_{top_level * side * side + 1};
  std::array<int, top_level + 1> counts_{};
  /// The widest box that each level has held.
  std::array<double, top_level + 1> widest_{};
};

}  // namespace surefoot::godot
