#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "math/bounds.hpp"

namespace surefoot::detail {

/// A height-balanced binary tree of boxes, in which an item is added or removed in logarithmic time.
class BoxTree {
 public:
  using Handle = std::uint32_t;

  Handle insert(const Bounds& box, std::uint32_t item);
  void remove(Handle leaf);

  [[nodiscard]] bool empty() const { return root_ == none; }
  [[nodiscard]] const Bounds& box(Handle leaf) const { return nodes_[leaf].box; }
  [[nodiscard]] std::optional<Bounds> bounds() const {
    return empty() ? std::nullopt : std::optional{nodes_[root_].box};
  }

  template <class Visit>
  void for_each_touching(const Bounds& box, Visit visit) const {
    std::array<Handle, max_height> pending;
    std::size_t count = 0;
    if (!empty()) {
      pending[count++] = root_;
    }
    while (count > 0) {
      const Entry& node = nodes_[pending[--count]];
      if (!overlaps(node.box, box)) {
        continue;
      }
      if (node.height == 0) {
        visit(node.child[0]);
      } else {
        pending[count++] = node.child[0];
        pending[count++] = node.child[1];
      }
    }
  }

 private:
  static constexpr Handle none = 0xffffffffU;
  /// Far above what a balanced tree of 2^32 items reaches.
  static constexpr std::size_t max_height = 96;

  struct Entry {
    Bounds box{};
    /// A leaf keeps its item in the first.
    std::array<Handle, 2> child{none, none};
    Handle parent = none;
    int height = 0;
  };

  Handle allocate(const Entry& entry);
  [[nodiscard]] Handle best_sibling(const Bounds& box) const;
  void replace(Handle old_node, Handle new_node);
  void adopt(Handle parent, Handle first, Handle second);
  void repair_upward(Handle node);

  std::vector<Entry> nodes_;
  std::vector<Handle> free_;
  Handle root_ = none;
};

}  // namespace surefoot::detail
