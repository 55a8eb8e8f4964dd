#pragma once

#include <cstddef>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::detail {

/// A list that grows by one page at a time. A vector would now and then move all of its items, which takes
/// milliseconds in a large world.
template <class Item, std::size_t PageSize = 32>
class PagedList {
 public:
  SUREFOOT_INLINE Item& operator[](std::size_t index) { return pages_[index / PageSize][index % PageSize]; }
  SUREFOOT_INLINE const Item& operator[](std::size_t index) const {
    return pages_[index / PageSize][index % PageSize];
  }

  /// Appends an item with its default value, and returns its index.
  std::size_t grow() {
    if (size_ % PageSize == 0) {
      pages_.emplace_back(PageSize);
    }
    return size_++;
  }

 private:
  std::vector<std::vector<Item>> pages_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
