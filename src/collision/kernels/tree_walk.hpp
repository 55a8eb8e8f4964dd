#pragma once

#include <cstdint>

#include "collision/kernels.hpp"
#include "collision/kernels/triangles.hpp"

// Finds the leaves of an eight-wide tree that touch a region.
namespace surefoot::detail::SUREFOOT_LANES {

/// One bit for each child of a node that touches a region.
template <class Wanted>
SUREFOOT_INLINE unsigned touched_children(const Node& node, const Wanted& region) {
  unsigned touched = 0;
  for (unsigned first = 0; first < tree_width; first += width) {
    touched |= bits(region.touches(load3(node.rows, 0, first), load3(node.rows, 3, first))) << first;
  }
  return touched;
}

SUREFOOT_INLINE void append_children(const Node& node, unsigned chosen, std::uint32_t* list,
                                     unsigned& count) {
  for (unsigned first = 0; first < tree_width; first += width) {
    const unsigned part = (chosen >> first) & ((1U << width) - 1);
    Packer{part}.write(&list[count], &node.child[first]);
    count += count_lanes(part);
  }
}

/// Visits `node`, and then the pending nodes, until none is left or `found` is nearly full. Returns the
/// number of leaves in `found`. Afterwards `node` is the last node that was visited.
template <class Nodes, class Wanted>
SUREFOOT_INLINE_LARGE unsigned walk(const Nodes& nodes, const Node*& node, const Wanted& region,
                                    std::uint32_t* pending, unsigned& pending_count, std::uint32_t* found,
                                    unsigned found_count = 0) {
  for (;;) {
    const unsigned touched = touched_children(*node, region);
    const unsigned inner = touched & ~node->leaf_columns;
    append_children(*node, touched & node->leaf_columns, found, found_count);
    const bool is_full = unlikely(found_count >= found_at_once);
    // Going straight to the first child, not by way of the list, halves the wait at each level.
    if (inner != 0) {
      append_children(*node, is_full ? inner : inner & (inner - 1), pending, pending_count);
    }
    if (is_full || (inner == 0 && pending_count == 0)) {
      return found_count;
    }
    node = &nodes[inner != 0 ? node->child[first_lane(inner)] : pending[--pending_count]];
  }
}

inline unsigned search(const PagedList<Node>& nodes, TreeSearch& search) {
  unsigned pending_count = search.pending_count - 1;
  const Node* node = &nodes[search.pending[pending_count]];
  const unsigned count =
      walk(nodes, node, BoxLanes{search.box}, search.pending.data(), pending_count, search.found.data());
  search.pending_count = pending_count;
  search.last_node = node;
  return count;
}

}  // namespace surefoot::detail::SUREFOOT_LANES
