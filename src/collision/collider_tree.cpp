#include "collision/collider_tree.hpp"

#include <algorithm>
#include <bit>

#include "math/assert.hpp"
#include "math/bounds.hpp"

namespace surefoot::detail {
namespace {

/// The resolution of a key (steps in a metre).
constexpr double key_steps = 4;
/// An item that has moved or grown by no more than this keeps its place in the tree (steps).
constexpr std::uint32_t max_key_drift = 8;

}  // namespace

ColliderTree::Key ColliderTree::key_of(const Bounds& box, Handle leaf) {
  // Levels are built about zero, and this offset keeps zero well inside a cell of every size.
  constexpr double zero = 0x55555555;
  const auto steps = [](double metres, double offset) {
    return static_cast<std::uint32_t>(std::min(std::max(0.0, metres * key_steps + offset), 4e9));
  };
  const Vec3 centre = box.min / 2 + box.max / 2;
  return {steps(centre.y, zero), steps(centre.z, zero), steps(centre.x, zero),
          steps(largest_part(box.max - box.min), 0), leaf};
}

/// The rank of the highest interleaved bit in which two keys differ.
unsigned ColliderTree::distance(const Key& a, const Key& b) {
  constexpr unsigned parts = 4;
  constexpr unsigned tie_bits = 32;
  const std::uint32_t differences = (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]);
  if (differences == 0) {
    return tie_bits - static_cast<unsigned>(std::countl_zero(a[parts] ^ b[parts]));
  }
  const unsigned bit = 31 - static_cast<unsigned>(std::countl_zero(differences));
  unsigned part = 0;
  for (unsigned i = 1; i < parts; ++i) {
    part = (a[i] ^ b[i]) >> bit != 0 ? i : part;
  }
  return tie_bits + 1 + bit * parts + part;
}

ColliderTree::Handle ColliderTree::insert(std::uint32_t item, const Bounds& reach, const Bounds& extent) {
  const Handle leaf = allocate(unused_leaves_);
  branches_[leaf] = {rounded(reach), extent, key_of(extent, leaf), item};
  attach(leaf);
  return leaf;
}

void ColliderTree::update(Handle leaf, const Bounds& reach, const Bounds& extent) {
  Branch& branch = branches_[leaf];
  branch.reach = rounded(reach);
  branch.extent = extent;
  const Key key = key_of(extent, leaf);
  const auto is_near = [](std::uint32_t a, std::uint32_t b) {
    return a - b + max_key_drift <= 2 * max_key_drift;
  };
  if (std::equal(key.begin(), key.end(), branch.key.begin(), is_near)) {
    refit_upward(branch.parent);
  } else {
    detach(leaf);
    branch.key = key;
    attach(leaf);
  }
}

void ColliderTree::remove(Handle leaf) {
  detach(leaf);
  unused_leaves_.push_back(leaf);
}

ColliderTree::Handle ColliderTree::allocate(std::vector<Handle>& unused) {
  if (unused.empty()) {
    return static_cast<Handle>(branches_.grow());
  }
  const Handle handle = unused.back();
  unused.pop_back();
  return handle;
}

/// A single child needs no node, and is returned itself.
ColliderTree::Handle ColliderTree::make_node(std::span<const Handle> children) {
  if (children.size() == 1) {
    return children[0];
  }
  const bool is_new = unused_nodes_.empty();
  const Handle handle = allocate(unused_nodes_);
  Branch& node = branches_[handle];
  if (is_new) {
    node.id = static_cast<std::uint32_t>(nodes_.grow());
  }
  node.count = 0;
  for (const Handle child : children) {
    node.children[node.count++] = child;
    branches_[child].parent = handle;
  }
  refit(handle);
  return handle;
}

void ColliderTree::attach(Handle leaf) {
  const Key key = branches_[leaf].key;
  Handle parent = none;
  Handle nearest = root_;
  while (nearest != none && branches_[nearest].height > 0) {
    parent = nearest;
    const Branch& node = branches_[parent];
    unsigned least = ~0U;
    for (const Handle child : std::span{node.children.data(), node.count}) {
      const unsigned apart = distance(key, branches_[child].key);
      nearest = apart < least ? child : (apart == least ? none : nearest);
      least = std::min(least, apart);
    }
    // The key branches off in this node if several children are equally near.
    if (nearest == none || node.height == 1) {
      add_child(parent, leaf);
      return;
    }
  }
  replace(parent, nearest, nearest == none ? leaf : make_node(std::array{nearest, leaf}));
  refit_upward(parent);
}

void ColliderTree::detach(Handle leaf) {
  Handle parent = branches_[leaf].parent;
  if (parent == none) {
    root_ = none;
  } else {
    Branch& node = branches_[parent];
    replace(parent, leaf, node.children[node.count - 1]);
    if (--node.count == 1) {
      replace(node.parent, parent, node.children[0]);
      unused_nodes_.push_back(parent);
      parent = node.parent;
    }
  }
  refit_upward(parent);
}

void ColliderTree::add_child(Handle node, Handle child) {
  Branch& branch = branches_[node];
  branch.children[branch.count++] = child;
  branches_[child].parent = node;
  if (branch.count <= tree_width) {
    refit_upward(node);
    return;
  }
  // A full node splits at the highest bit in which its children differ.
  std::array children = branch.children;
  const Key first = branches_[children[0]].key;
  unsigned widest = 0;
  for (const Handle other : children) {
    widest = std::max(widest, distance(first, branches_[other].key));
  }
  const auto count = static_cast<std::size_t>(
      std::partition(children.begin(), children.end(),
                     [&](Handle other) { return distance(first, branches_[other].key) < widest; }) -
      children.begin());
  SUREFOOT_ASSERT(count > 0 && count < children.size());
  const Handle parent = branch.parent;
  const std::array halves{make_node(std::span{children}.first(count)),
                          make_node(std::span{children}.subspan(count))};
  const unsigned height = 1 + std::max(branches_[halves[0]].height, branches_[halves[1]].height);
  // The halves get a node of their own if that does not make the parent higher.
  const bool has_headroom = parent == none || height < branches_[parent].height;
  replace(parent, node, has_headroom ? make_node(halves) : halves[0]);
  unused_nodes_.push_back(node);
  if (has_headroom) {
    refit_upward(parent);
  } else {
    add_child(parent, halves[1]);
  }
}

void ColliderTree::replace(Handle parent, Handle old_child, Handle new_child) {
  branches_[new_child].parent = parent;
  (parent == none ? root_
                  : *std::find(branches_[parent].children.begin(), branches_[parent].children.end(),
                               old_child)) = new_child;
}

/// Recomputes a node from its children, and returns whether its parent must be recomputed too.
bool ColliderTree::refit(Handle node) {
  Branch& branch = branches_[node];
  const Branch& first = branches_[branch.children[0]];
  Box reach = first.reach;
  Bounds extent = first.extent;
  unsigned height = 0;
  Node& columns = nodes_[branch.id] = empty_node();
  for (unsigned column = 0; column < branch.count; ++column) {
    const Branch& child = branches_[branch.children[column]];
    set_child(columns, column, child.reach, child.id, child.height == 0);
    reach = merged(reach, child.reach);
    extent = merged(extent, child.extent);
    height = std::max(height, child.height + 1);
  }
  const bool is_same = reach.min == branch.reach.min && reach.max == branch.reach.max &&
                       extent.min == branch.extent.min && extent.max == branch.extent.max &&
                       height == branch.height && first.key == branch.key;
  branch.reach = reach;
  branch.extent = extent;
  branch.height = height;
  branch.key = first.key;
  return !is_same;
}

void ColliderTree::refit_upward(Handle node) {
  while (node != none && refit(node)) {
    node = branches_[node].parent;
  }
  top_ = empty() ? Top{} : Top{branches_[root_].reach, branches_[root_].id, branches_[root_].height == 0};
}

}  // namespace surefoot::detail
