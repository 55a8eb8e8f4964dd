#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace surefoot::detail {

/// A list with a fixed capacity, which never allocates. Its unused places are left uninitialised.
template <class T, unsigned Capacity>
class FixedList {
 public:
  static constexpr unsigned capacity = Capacity;

  /// Returns false if there is no room.
  bool push(const T& item) {
    if (size_ == Capacity) {
      return false;
    }
    items_[size_++] = item;
    return true;
  }
  template <class Test>
  void erase_if(Test test) {
    truncate(static_cast<unsigned>(std::remove_if(items_.data(), items_.data() + size_, test) - begin()));
  }
  /// Keeps only the first `size` items.
  void truncate(unsigned size) { size_ = std::min(size, size_); }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return items_.data() + size_; }
  const T& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::array<T, Capacity> items_;
  unsigned size_ = 0;
};

}  // namespace surefoot::detail
