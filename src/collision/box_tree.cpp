#include "collision/box_tree.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

double half_area(const Bounds& box) {
  const Vec3 size = box.max - box.min;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

BoxTree::Handle BoxTree::insert(const Bounds& box, std::uint32_t item) {
  const Handle leaf = allocate({.coarse = rounded(box), .child = {item, none}, .box = box});
  if (empty()) {
    root_ = leaf;
    return leaf;
  }
  const Handle sibling = best_sibling(box);
  const Handle parent = allocate({});
  replace(sibling, parent);
  adopt(parent, sibling, leaf);
  repair_upward(parent);
  return leaf;
}

void BoxTree::remove(Handle leaf) {
  const Handle parent = nodes_[leaf].parent;
  free_.push_back(leaf);
  if (parent == none) {
    root_ = none;
    return;
  }
  const Handle sibling = nodes_[parent].child[nodes_[parent].child[0] == leaf ? 1 : 0];
  replace(parent, sibling);
  free_.push_back(parent);
  repair_upward(nodes_[sibling].parent);
}

BoxTree::Handle BoxTree::allocate(const Entry& entry) {
  if (free_.empty()) {
    nodes_.push_back(entry);
    return static_cast<Handle>(nodes_.size() - 1);
  }
  const Handle handle = free_.back();
  free_.pop_back();
  nodes_[handle] = entry;
  return handle;
}

BoxTree::Handle BoxTree::best_sibling(const Bounds& box) const {
  const auto cost = [&](Handle child) {
    const Entry& node = nodes_[child];
    return half_area(merged(node.box, box)) - (node.height == 0 ? 0 : half_area(node.box));
  };
  Handle node = root_;
  while (nodes_[node].height > 0) {
    const auto [first, second] = nodes_[node].child;
    node = cost(first) <= cost(second) ? first : second;
  }
  return node;
}

void BoxTree::replace(Handle old_node, Handle new_node) {
  const Handle parent = nodes_[old_node].parent;
  nodes_[new_node].parent = parent;
  (parent == none ? root_ : nodes_[parent].child[nodes_[parent].child[0] == old_node ? 0 : 1]) = new_node;
}

void BoxTree::adopt(Handle parent, Handle first, Handle second) {
  Entry& node = nodes_[parent];
  node.child = {first, second};
  node.box = merged(nodes_[first].box, nodes_[second].box);
  node.coarse = rounded(node.box);
  node.height = 1 + std::max(nodes_[first].height, nodes_[second].height);
  nodes_[first].parent = parent;
  nodes_[second].parent = parent;
}

void BoxTree::repair_upward(Handle node) {
  const auto shorter_first = [&](Handle parent) {
    const auto [a, b] = nodes_[parent].child;
    return nodes_[a].height <= nodes_[b].height ? std::pair{a, b} : std::pair{b, a};
  };
  for (; node != none; node = nodes_[node].parent) {
    const auto [low, high] = shorter_first(node);
    if (nodes_[high].height - nodes_[low].height > 1) {
      const auto [stays, rises] = shorter_first(high);
      adopt(high, low, stays);
      adopt(node, high, rises);
    } else {
      adopt(node, low, high);
    }
  }
}

}  // namespace surefoot::detail
