#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "surefoot/collider.hpp"

namespace surefoot::detail {

/// Maps collider ids to numbers, in one array with linear probing. A standard map would allocate for each
/// collider, which is much of the time that streaming takes.
class IdMap {
 public:
  struct Item {
    ColliderId id = no_collider;
    std::uint32_t number = 0;
  };

  /// Null if the id is not there.
  [[nodiscard]] const std::uint32_t* find(ColliderId id) const {
    const Item& item = items_[place_of(id)];
    return item.id != no_collider ? &item.number : nullptr;
  }
  /// In no order. The unused places have the id `no_collider`.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }

  /// The id must be new.
  void insert(Item item) {
    if (2 * ++count_ > items_.size()) {
      for (const Item old : std::exchange(items_, std::vector<Item>(2 * items_.size()))) {
        items_[place_of(old.id)] = old;
      }
    }
    items_[place_of(item.id)] = item;
  }

  /// The id must be there.
  void erase(ColliderId id) {
    std::size_t place = place_of(id);
    items_[place] = {};
    --count_;
    // The items that follow may have been pushed past this place, so each is put back.
    for (place = next(place); items_[place].id != no_collider; place = next(place)) {
      const Item item = std::exchange(items_[place], {});
      items_[place_of(item.id)] = item;
    }
  }

 private:
  [[nodiscard]] std::size_t next(std::size_t place) const { return (place + 1) & (items_.size() - 1); }

  /// Where the id is, or else the unused place at which it would go.
  [[nodiscard]] std::size_t place_of(ColliderId id) const {
    constexpr std::uint32_t golden_ratio = 0x9e3779b9U;
    const std::uint32_t mixed = id * golden_ratio;
    auto place = static_cast<std::size_t>(std::uint64_t{mixed} * items_.size() >> 32U);
    while (items_[place].id != id && items_[place].id != no_collider) {
      place = next(place);
    }
    return place;
  }

  /// The size is a power of two, and at least half of the places are unused.
  std::vector<Item> items_ = std::vector<Item>(8);
  std::size_t count_ = 0;
};

}  // namespace surefoot::detail
