#include "collision/shortcuts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace surefoot::detail {
namespace {

/// A finer grid saves little more (m).
constexpr float finest_side = 2;
/// A tree with fewer nodes is as quickly searched from its root.
constexpr std::size_t min_nodes = 16;

struct Branch {
  Box box;
  std::uint32_t child;
  bool leaf;
};

/// A set of the tree's branches that fits in one node.
struct Cut {
  std::array<Branch, tree_width> branches;
  unsigned count = 0;
};

Cut branches_touching(const Node& node, const Box& region) {
  Cut cut{};
  for (unsigned column = 0; column < tree_width; ++column) {
    const auto corner = [&](unsigned row) {
      return Float3{node.rows[row][column], node.rows[row + 1][column], node.rows[row + 2][column]};
    };
    if (const Box box{corner(0), corner(3)}; overlaps(box, region)) {
      cut.branches[cut.count++] = {box, node.child[column], ((node.leaf_columns >> column) & 1U) != 0};
    }
  }
  return cut;
}

/// Replaces one branch of the cut by its children, choosing the branch that saves the most visits per extra
/// column. Returns false if no branch has room to open.
bool open_a_branch(const MeshTree& tree, const Box& region, Cut& cut) {
  float best_gain = 0;
  unsigned best = 0;
  Cut inside{};
  for (unsigned i = 0; i < cut.count; ++i) {
    const Branch& branch = cut.branches[i];
    if (branch.leaf) {
      continue;
    }
    const Cut own = branches_touching(tree.nodes[branch.child], region);
    const float visits = exposure({max(branch.box.min, region.min), min(branch.box.max, region.max)});
    const float gain =
        own.count <= 1 ? std::numeric_limits<float>::max() : visits / static_cast<float>(own.count - 1);
    if (cut.count - 1 + own.count <= tree_width && gain > best_gain) {
      best_gain = gain;
      best = i;
      inside = own;
    }
  }
  if (best_gain == 0) {
    return false;
  }
  cut.branches[best] = cut.branches[--cut.count];
  std::copy_n(inside.branches.begin(), inside.count, cut.branches.begin() + cut.count);
  cut.count += inside.count;
  return true;
}

Node node_for(const MeshTree& tree, const Box& region) {
  Cut cut = branches_touching(tree.nodes[0], region);
  while (open_a_branch(tree, region, cut)) {
  }
  Node node = empty_node();
  for (unsigned column = 0; column < cut.count; ++column) {
    const Branch& branch = cut.branches[column];
    set_child(node, column, branch.box, branch.child, branch.leaf);
  }
  return node;
}

}  // namespace

Shortcuts::Shortcuts(const MeshTree& tree, const Box& bounds, std::size_t bytes) : origin_{bounds.min} {
  const std::size_t max_cells = bytes / sizeof(Node);
  const Float3 size = bounds.max - bounds.min;
  if (tree.nodes.size() < min_nodes || max_cells < min_nodes || !is_finite(widen(size))) {
    return;
  }
  float side = finest_side;
  const auto cells_along = [&side](float length) {
    return std::floor(static_cast<double>(length) / side) + 1;
  };
  while (cells_along(size.x()) * cells_along(size.y()) * cells_along(size.z()) >
         static_cast<double>(max_cells)) {
    side *= 1.125F;
  }
  const auto columns = static_cast<int>(cells_along(size.x()));
  rows_ = static_cast<int>(cells_along(size.z()));
  layers_ = static_cast<int>(cells_along(size.y()));
  per_metre_ = 1 / side;
  last_cell_ = {static_cast<float>(columns - 1), static_cast<float>(layers_ - 1),
                static_cast<float>(rows_ - 1)};
  // Rounding may give a query the cell next to its own.
  const Float3 rounding =
      (abs(bounds.min) + abs(bounds.max) + uniform(side)) * (8 * std::numeric_limits<float>::epsilon());
  cells_.reserve(static_cast<std::size_t>(columns) * rows_ * layers_);
  for (int x = 0; x < columns; ++x) {
    for (int z = 0; z < rows_; ++z) {
      for (int y = 0; y < layers_; ++y) {
        const Float3 low =
            origin_ + Float3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)} * side;
        cells_.push_back(node_for(tree, grown({low, low + uniform(side) + overhang}, rounding)));
      }
    }
  }
}

}  // namespace surefoot::detail
