#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

// The standard library's sorts cost about 2 kB of WebAssembly for each type and order that they are used
// with. With SUREFOOT_SMALL_CODE, a heap sort takes their place.
namespace surefoot::detail {

/// Sorts in place in O(n log n) time, with very little code. It is not stable.
template <class Iterator, class Less>
void heap_sort(Iterator first, Iterator last, Less less) {
  std::ptrdiff_t size = last - first;
  std::ptrdiff_t unheaped = size / 2;
  while (size > 1) {
    if (unheaped > 0) {
      --unheaped;
    } else {
      std::iter_swap(first, first + --size);
    }
    for (std::ptrdiff_t parent = unheaped; parent < size / 2;) {
      std::ptrdiff_t child = 2 * parent + 1;
      if (child + 1 < size && less(first[child], first[child + 1])) {
        ++child;
      }
      if (!less(first[parent], first[child])) {
        break;
      }
      std::iter_swap(first + parent, first + child);
      parent = child;
    }
  }
}

/// The same as std::sort. The order of equivalent items differs between platforms, so no result may depend on
/// it.
template <class Iterator, class Less = std::less<>>
void sort_items(Iterator first, Iterator last, Less less = {}) {
#if defined(SUREFOOT_SMALL_CODE)
  heap_sort(first, last, less);
#else
  std::sort(first, last, less);
#endif
}

/// The same as std::stable_sort.
template <class Item, class Less>
void sort_stably(std::vector<Item>& items, Less less) {
#if defined(SUREFOOT_SMALL_CODE)
  std::vector<Item> given = std::exchange(items, {});
  std::vector<Item*> order(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    order[i] = &given[i];
  }
  heap_sort(order.begin(), order.end(),
            [&less](const Item* a, const Item* b) { return a < b ? !less(*b, *a) : less(*a, *b); });
  for (Item* item : order) {
    items.push_back(std::move(*item));
  }
#else
  std::stable_sort(items.begin(), items.end(), less);
#endif
}

}  // namespace surefoot::detail
