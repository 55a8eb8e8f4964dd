#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "collision/kernels.hpp"
#include "math/float3.hpp"
#include "math/paged_list.hpp"

namespace surefoot::detail {

/// An eight-wide bounding-volume hierarchy in which an item is added, moved or removed without a rebuild.
///
/// It is a radix tree over each item's centre and size, whose bits are interleaved as in a Morton code. So
/// the items are grouped by place whatever the order in which they come, and a large item stays near the
/// root. The binary radix tree is packed into wide nodes by the rules of the height-optimized trie (Binna et
/// al., 2018).
class ColliderTree {
 public:
  using Handle = std::uint32_t;

  /// Rounding keeps order, so boxes that touch still do.
  SUREFOOT_INLINE static Box rounded(const Bounds& box) { return {to_float(box.min), to_float(box.max)}; }

  /// Searches find the item by its `reach`. Only `bounds` uses its `extent`.
  Handle insert(std::uint32_t item, const Bounds& reach, const Bounds& extent);
  void update(Handle leaf, const Bounds& reach, const Bounds& extent);
  void remove(Handle leaf);

  [[nodiscard]] bool empty() const { return root_ == none; }
  [[nodiscard]] const Box& reach(Handle leaf) const { return branches_[leaf].reach; }
  /// The box around the extents of all the items.
  [[nodiscard]] std::optional<Bounds> bounds() const {
    return empty() ? std::nullopt : std::optional{branches_[root_].extent};
  }

  /// Calls `visit(items, node)` with the items whose reach touches the box, some at a time. `node` is the
  /// last node that the search visited.
  template <class Visit>
  SUREFOOT_INLINE void for_each_touching(const Kernels& kernels, const Box& wanted, Visit visit) const {
    if (!overlaps(top_.reach, wanted)) {
      return;
    }
    if (top_.is_item) {
      visit(std::span{&top_.id, 1}, nullptr);
      return;
    }
    TreeSearch search;
    start(search, wanted);
    do {
      const std::span items{search.found.data(), kernels.search(nodes_, search)};
      visit(items, search.last_node);
    } while (search.pending_count > 0);
  }

  /// The only item, if there is exactly one and its reach touches the box.
  [[nodiscard]] SUREFOOT_INLINE const std::uint32_t* only_item(const Box& wanted) const {
    return top_.is_item && overlaps(top_.reach, wanted) ? &top_.id : nullptr;
  }

  [[nodiscard]] SUREFOOT_INLINE bool touches(const Kernels& kernels, const Bounds& box) const {
    // The box was just written number by number, and a wider read would stall until those writes finish.
    const Vec3f min = narrow(box.min);
    const Vec3f max = narrow(box.max);
    const Box wanted{{min.x, min.y, min.z}, {max.x, max.y, max.z}};
    if (const bool may_touch = overlaps(top_.reach, wanted); !may_touch || top_.is_item) {
      return may_touch;
    }
    TreeSearch search;
    start(search, wanted);
    return kernels.search(nodes_, search) > 0;
  }

 private:
  static constexpr Handle none = 0xffffffffU;

  /// The centre's y, z and x and the size, in whole steps. The last number tells apart items that share them.
  using Key = std::array<std::uint32_t, 5>;

  /// An item or a node.
  struct Branch {
    Box reach{};
    Bounds extent{};
    /// A node has the key of one of the items below it.
    Key key{};
    /// The item's number, or the node's index in `nodes_`.
    std::uint32_t id = 0;
    Handle parent = none;
    /// The height of an item is 0.
    unsigned height = 0;
    unsigned count = 0;
    /// There is room for one child too many, which makes the node split.
    std::array<Handle, tree_width + 1> children{};
  };

  /// A copy of what a search needs from the root.
  struct Top {
    Box reach = nowhere;
    std::uint32_t id = 0;
    bool is_item = false;
  };

  SUREFOOT_INLINE void start(TreeSearch& search, const Box& box) const {
    search.box = box;
    search.pending[0] = top_.id;
    search.pending_count = 1;
  }
  static Key key_of(const Bounds& box, Handle leaf);
  static unsigned distance(const Key& a, const Key& b);

  Handle allocate(std::vector<Handle>& unused);
  Handle make_node(std::span<const Handle> children);
  void attach(Handle leaf);
  void detach(Handle leaf);
  void add_child(Handle node, Handle child);
  void replace(Handle parent, Handle old_child, Handle new_child);
  bool refit(Handle node);
  void refit_upward(Handle node);

  Top top_;
  PagedList<Node> nodes_;
  PagedList<Branch> branches_;
  std::vector<Handle> unused_leaves_;
  std::vector<Handle> unused_nodes_;
  Handle root_ = none;
};

}  // namespace surefoot::detail
