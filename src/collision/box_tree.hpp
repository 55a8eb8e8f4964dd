#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "math/bounds.hpp"
#include "math/float3.hpp"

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

  /// Calls `visit(item)` for each item whose box touches this one, when both are rounded to floats.
  template <class Visit>
  SUREFOOT_INLINE void for_each_touching(const Bounds& box, Visit visit) const {
    if (empty()) [[unlikely]] {
      return;
    }
    const Box wanted = rounded(box);
    std::array<Handle, max_height> pending;
    std::size_t count = 0;
    pending[0] = root_;
    count += overlaps(nodes_[root_].coarse, wanted) ? 1 : 0;
    while (count > 0) {
      const Entry& node = nodes_[pending[--count]];
      if (node.height == 0) {
        visit(node.child[0]);
        continue;
      }
      for (const Handle child : node.child) {
        pending[count] = child;
        count += overlaps(nodes_[child].coarse, wanted) ? 1 : 0;
      }
    }
  }

  [[nodiscard]] SUREFOOT_INLINE bool touches(const Bounds& box) const {
    bool found = false;
    for_each_touching(box, [&](std::uint32_t /*item*/) { found = true; });
    return found;
  }

 private:
  static constexpr Handle none = 0xffffffffU;
  /// This depth is far above what a balanced tree of 2^32 items reaches.
  static constexpr std::size_t max_height = 96;

  /// Rounding keeps order, so boxes that touch still do.
  SUREFOOT_INLINE static Box rounded(const Bounds& box) { return {to_float(box.min), to_float(box.max)}; }

  struct Entry {
    Box coarse{};
    /// A leaf keeps its item in the first child slot.
    std::array<Handle, 2> child{none, none};
    Handle parent = none;
    int height = 0;
    Bounds box{};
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
