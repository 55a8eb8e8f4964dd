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

/// A set of the tree's branches that fits in one cell.
struct Cut {
  std::array<Branch, Shortcut::capacity> branches;
  unsigned count = 0;
};

Cut branches_touching(const Node& node, const Box& region) {
  Cut cut;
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
  for (unsigned i = 0; i < cut.count; ++i) {
    const Branch& branch = cut.branches[i];
    if (branch.leaf) {
      continue;
    }
    const Cut own = branches_touching(tree.nodes[branch.child], region);
    const float visits = exposure({max(branch.box.min, region.min), min(branch.box.max, region.max)});
    const float gain =
        own.count <= 1 ? std::numeric_limits<float>::max() : visits / static_cast<float>(own.count - 1);
    if (cut.count - 1 + own.count <= Shortcut::capacity && gain > best_gain) {
      best_gain = gain;
      best = i;
    }
  }
  if (best_gain == 0) {
    return false;
  }
  const Cut inside = branches_touching(tree.nodes[cut.branches[best].child], region);
  cut.branches[best] = cut.branches[--cut.count];
  std::copy_n(inside.branches.begin(), inside.count, cut.branches.begin() + cut.count);
  cut.count += inside.count;
  return true;
}

/// The box around those of a leaf's triangles whose own boxes touch a region.
Box box_in(const Leaf& leaf, const Box& region) {
  Box whole = nowhere;
  for (unsigned column = 0; column < tree_width; ++column) {
    const auto [a, b, c] = triangle_in(leaf, column).corners;
    const Box box{min(min(to_float(a), to_float(b)), to_float(c)),
                  max(max(to_float(a), to_float(b)), to_float(c))};
    whole = overlaps(box, region) ? merged(whole, box) : whole;
  }
  return whole;
}

}  // namespace

Shortcut Shortcuts::shortcut_for(const MeshTree& tree, const Box& region, Float3 cell) const {
  Cut cut = branches_touching(tree.nodes[0], region);
  while (open_a_branch(tree, region, cut)) {
  }
  Shortcut shortcut{};
  for (auto& row : shortcut.faces) {
    row.fill(static_cast<std::uint8_t>(Shortcut::max_step + 1));
  }
  for (unsigned column = 0; column < cut.count; ++column) {
    const Branch& branch = cut.branches[column];
    const Box box = branch.leaf && tree.packed.empty()
                        ? box_in(tree.leaves[branch.child & ~MeshTree::wide_flag], region)
                        : branch.box;
    if (!overlaps(box, region)) {
      continue;
    }
    const Float3 lower = steps_of(box.min, cell);
    const Float3 upper = uniform(Shortcut::max_step) - steps_of(box.max, cell);
    for (unsigned axis = 0; axis < 3; ++axis) {
      shortcut.faces[axis][column] = static_cast<std::uint8_t>(lower.v[axis]);
      shortcut.faces[axis + 3][column] = static_cast<std::uint8_t>(upper.v[axis]);
    }
    shortcut.child[column] = branch.child;
    shortcut.leaf_columns |= (branch.leaf ? 1U : 0U) << column;
  }
  return shortcut;
}

Shortcuts::Shortcuts(const MeshTree& tree, const Box& bounds, std::size_t bytes) : origin_{bounds.min} {
  const std::size_t max_cells = bytes / sizeof(Shortcut);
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
  const auto rows = static_cast<int>(cells_along(size.z()));
  const auto layers = static_cast<int>(cells_along(size.y()));
  per_metre_ = 1 / side;
  last_cell_ = {static_cast<float>(columns - 1), static_cast<float>(layers - 1),
                static_cast<float>(rows - 1)};
  layers_ = static_cast<std::size_t>(layers);
  column_size_ = static_cast<std::size_t>(rows) * layers_;
  const auto steps_along = [side](float beyond) { return Shortcut::max_step * side / (side + beyond); };
  steps_per_cell_ = {steps_along(overhang.x()), steps_along(overhang.y()), steps_along(overhang.z())};
  // Rounding may give a query the cell next to its own.
  const Float3 rounding =
      (abs(bounds.min) + abs(bounds.max) + uniform(side)) * (8 * std::numeric_limits<float>::epsilon());
  cells_.reserve(static_cast<std::size_t>(columns) * rows * layers);
  for (int x = 0; x < columns; ++x) {
    for (int z = 0; z < rows; ++z) {
      for (int y = 0; y < layers; ++y) {
        const Float3 cell{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        const Float3 low = origin_ + cell * side;
        cells_.push_back(shortcut_for(tree, grown({low, low + uniform(side) + overhang}, rounding), cell));
      }
    }
  }
}

}  // namespace surefoot::detail
