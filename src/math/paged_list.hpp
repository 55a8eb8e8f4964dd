#pragma once

#include <cstddef>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::detail {

/// A list that grows by one page at a time. A vector would now and then move all of its items, which takes
/// milliseconds in a large world.
template <class Item>
class PagedList {
 public:
  SUREFOOT_INLINE Item& operator[](std::size_t index) { return pages_[index / page_size][index % page_size]; }
  SUREFOOT_INLINE const Item& operator[](std::size_t index) const {
    return pages_[index / page_size][index % page_size];
  }

  /// Appends an item with its default value, and returns its index.
  std::size_t grow() {
    if (size_ % page_size == 0) {
      pages_.emplace_back(page_size);
    }
    return size_++;
  }

 private:
  static constexpr std::size_t page_size = 32;

  std::vector<std::vector<Item>> pages_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
