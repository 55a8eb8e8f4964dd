#include "collision/mesh_tree.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

#include "collision/packed_leaf.hpp"
#include "collision/tolerances.hpp"
#include "math/sort.hpp"

namespace surefoot::detail {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr unsigned bin_count = 16;
/// About this many triangles fill a node whose children are all leaves.
constexpr std::size_t full_node = std::size_t{7} * tree_width;
/// From this depth on, splits are even, which bounds the depth whatever the mesh.
constexpr unsigned even_split_depth = MeshTree::max_depth - 10;

float part(Float3 v, unsigned axis) { return axis == 0 ? v.x() : (axis == 1 ? v.y() : v.z()); }

struct Item {
  Box box;
  std::uint32_t triangle;
};

Float3 doubled_centre(const Item& item) { return item.box.min + item.box.max; }

struct Group {
  std::span<Item> items;
  Box box = nowhere;
};

Group group_of(std::span<Item> items) {
  Group group{items};
  for (const Item& item : items) {
    group.box = merged(group.box, item.box);
  }
  return group;
}

struct Bin {
  Box box = nowhere;
  std::size_t count = 0;

  void add(const Box& other, std::size_t more) {
    box = merged(box, other);
    count += more;
  }
  /// The cost is counted in leaves, so that splits which fill their leaves are preferred.
  [[nodiscard]] float cost() const {
    const std::size_t leaves = (count + tree_width - 1) / tree_width;
    return count == 0 ? infinity : exposure(box) * static_cast<float>(leaves);
  }
};

struct Split {
  float cost = infinity;
  unsigned axis = 0;
  float low = 0;
  float scale = 0;
  unsigned first_right_bin = 0;
  Box left = nowhere;
  Box right = nowhere;

  [[nodiscard]] unsigned bin_of(const Item& item) const {
    const float place = (part(doubled_centre(item), axis) - low) * scale;
    return static_cast<unsigned>(clamp(place, 0, bin_count - 1));
  }
};

Split best_split(std::span<const Item> items, const Box& centres, unsigned axis) {
  Split split{.axis = axis, .low = part(centres.min, axis)};
  const float extent = part(centres.max, axis) - split.low;
  if (!(extent > tolerance::seam)) {
    return split;
  }
  split.scale = bin_count / extent;
  std::array<Bin, bin_count> bins{};
  for (const Item& item : items) {
    bins[split.bin_of(item)].add(item.box, 1);
  }
  std::array<Bin, bin_count> from_right = bins;
  for (unsigned i = bin_count - 1; i-- > 0;) {
    from_right[i].add(from_right[i + 1].box, from_right[i + 1].count);
  }
  Bin left;
  for (unsigned i = 1; i < bin_count; ++i) {
    left.add(bins[i - 1].box, bins[i - 1].count);
    const float cost = left.cost() + from_right[i].cost();
    if (cost < split.cost) {
      split.cost = cost;
      split.first_right_bin = i;
      split.left = left.box;
      split.right = from_right[i].box;
    }
  }
  return split;
}

/// Bins seldom divide a small group into whole leaves. This sorts the group along its longest side, and
/// returns a split that does, if that costs less than `best_cost`.
std::optional<std::array<Group, 2>> divide_into_full_leaves(std::span<Item> items, const Box& centres,
                                                            float best_cost) {
  const Float3 size = centres.max - centres.min;
  const unsigned axis = size.x() >= max(size.y(), size.z()) ? 0 : (size.y() >= size.z() ? 1 : 2);
  sort_items(items.begin(), items.end(), [axis](const Item& a, const Item& b) {
    const float apart = part(doubled_centre(a) - doubled_centre(b), axis);
    return apart != 0 ? apart < 0 : a.triangle < b.triangle;
  });
  const std::size_t count = (items.size() + tree_width - 1) / tree_width / 2 * tree_width;
  const std::array halves{group_of(items.first(count)), group_of(items.subspan(count))};
  const float cost = Bin{halves[0].box, count}.cost() + Bin{halves[1].box, items.size() - count}.cost();
  return cost <= best_cost ? std::optional{halves} : std::nullopt;
}

std::array<Group, 2> divide(std::span<Item> items, bool evenly) {
  Box centres = nowhere;
  for (const Item& item : items) {
    centres = merged(centres, {doubled_centre(item), doubled_centre(item)});
  }
  Split best;
  for (unsigned axis = 0; axis < 3 && !evenly; ++axis) {
    const Split split = best_split(items, centres, axis);
    best = split.cost < best.cost ? split : best;
  }
  if (items.size() <= full_node) {
    if (const auto halves = divide_into_full_leaves(items, centres, best.cost)) {
      return *halves;
    }
  }
  if (best.cost == infinity) {
    return {group_of(items.first(items.size() / 2)), group_of(items.subspan(items.size() / 2))};
  }
  const auto middle = std::partition(
      items.begin(), items.end(), [&](const Item& item) { return best.bin_of(item) < best.first_right_bin; });
  const auto left_count = static_cast<std::size_t>(middle - items.begin());
  return {Group{items.first(left_count), best.left}, Group{items.subspan(left_count), best.right}};
}

template <class Rows>
void fill_with_nan(Rows& rows) {
  for (auto& row : rows) {
    row.fill(std::numeric_limits<float>::quiet_NaN());
  }
}

template <class Rows>
void set_column(Rows& rows, unsigned row, unsigned column, Float3 value) {
  rows[row][column] = value.x();
  rows[row + 1][column] = value.y();
  rows[row + 2][column] = value.z();
}

Leaf make_leaf(std::span<const Triangle> triangles) {
  Leaf leaf{};
  fill_with_nan(leaf.rows);
  for (unsigned column = 0; column < triangles.size(); ++column) {
    const Triangle& triangle = triangles[column];
    const auto& [a, b, c] = triangle.corners;
    set_column(leaf.rows, row_a, column, to_float(a));
    set_column(leaf.rows, row_b, column, to_float(b));
    set_column(leaf.rows, row_c, column, to_float(c));
    set_column(leaf.rows, row_normal, column, to_float(triangle_normal(a, b, c).value_or(Vec3{})));
    leaf.index[column] = triangle.index;
    leaf.material[column] = triangle.material;
  }
  return leaf;
}

/// Returns the leaf's child number.
std::uint32_t add_leaf(MeshTree& tree, std::span<const Item> items, std::span<const Triangle> triangles) {
  std::array<Triangle, tree_width> own;
  std::transform(items.begin(), items.end(), own.begin(),
                 [&](const Item& item) { return triangles[item.triangle]; });
  const auto number = static_cast<std::uint32_t>(tree.leaves.size() + tree.packed.size());
  if (triangles.size() < MeshTree::min_packed_triangles) {
    tree.leaves.push_back(make_leaf({own.data(), items.size()}));
  } else {
    append_packed_leaf({own.data(), items.size()}, tree.packed);
  }
  return number;
}

std::uint32_t add_node(MeshTree& tree, const Group& whole, std::span<const Triangle> triangles,
                       unsigned depth) {
  std::array<Group, tree_width> groups{whole};
  unsigned count = 1;
  // A packed tree keeps whole a group that will about fill a node of leaves, because nodes that are mostly
  // empty would take more memory than the leaves.
  const bool saves_nodes =
      triangles.size() >= MeshTree::min_packed_triangles && whole.items.size() > full_node;
  const std::size_t kept_whole = saves_nodes ? full_node : tree_width;
  for (; count < tree_width; ++count) {
    // Opening the group that is touched most often saves the most visits.
    const auto weight = [&](const Group& group) {
      const auto size = static_cast<float>(group.items.size());
      return group.items.size() <= kept_whole ? 0 : (depth >= even_split_depth ? size : exposure(group.box));
    };
    Group& largest = *std::max_element(groups.begin(), groups.begin() + count,
                                       [&](const Group& a, const Group& b) { return weight(a) < weight(b); });
    if (largest.items.size() <= kept_whole) {
      break;
    }
    const auto [left, right] = divide(largest.items, depth >= even_split_depth);
    largest = left;
    groups[count] = right;
  }

  const auto number = static_cast<std::uint32_t>(tree.nodes.size());
  tree.nodes.emplace_back();
  Node node = empty_node();
  for (unsigned column = 0; column < count; ++column) {
    const Group& group = groups[column];
    if (group.items.size() <= tree_width) {
      const bool wide = length(group.box.max - group.box.min) > MeshTree::wide_leaf;
      const std::uint32_t leaf = add_leaf(tree, group.items, triangles);
      set_child(node, column, group.box, leaf | (wide ? MeshTree::wide_flag : 0), true);
    } else {
      set_child(node, column, group.box, add_node(tree, group, triangles, depth + 1), false);
    }
  }
  tree.nodes[number] = node;
  return number;
}

}  // namespace

Node empty_node() {
  Node node{};
  fill_with_nan(node.rows);
  return node;
}

void set_child(Node& node, unsigned column, const Box& box, std::uint32_t child, bool is_leaf) {
  set_column(node.rows, 0, column, box.min);
  set_column(node.rows, 3, column, box.max);
  node.child[column] = child;
  node.leaf_columns |= (is_leaf ? 1U : 0U) << column;
}

float exposure(const Box& box) {
  const Float3 size = box.max - box.min + Float3{0.7F, 1.9F, 0.7F};
  return size.x() * size.y() * size.z();
}

std::optional<Vec3> triangle_normal(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 doubled_area = cross(b - a, c - a);
  const double longest = std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)});
  constexpr double thinnest = tolerance::thinnest_triangle * tolerance::thinnest_triangle;
  if (!(length_squared(doubled_area) > thinnest * longest)) {
    return std::nullopt;
  }
  return normalized(doubled_area);
}

MeshTree build_mesh_tree(std::span<const Triangle> triangles) {
  MeshTree tree;
  if (triangles.empty()) {
    return {};
  }
  std::vector<Item> items;
  items.reserve(triangles.size());
  for (const Triangle& triangle : triangles) {
    Box box = nowhere;
    for (const Vec3f corner : triangle.corners) {
      box = merged(box, {to_float(corner), to_float(corner)});
    }
    items.push_back({box, static_cast<std::uint32_t>(items.size())});
  }
  add_node(tree, group_of(items), triangles, 0);
  for (unsigned word = 0; word < PackedLeaf::padding && !tree.packed.empty(); ++word) {
    tree.packed.push_back(0);
  }
  // A copy has no spare capacity. Without exceptions, libstdc++'s `shrink_to_fit` does nothing.
  return MeshTree{tree};
}

Triangle triangle_in(const Leaf& leaf, unsigned column) {
  const auto corner = [&](unsigned row) {
    return Vec3f{leaf.rows[row][column], leaf.rows[row + 1][column], leaf.rows[row + 2][column]};
  };
  return {{corner(row_a), corner(row_b), corner(row_c)}, leaf.index[column], leaf.material[column]};
}

std::vector<Triangle> triangles_in(const MeshTree& tree) {
  std::vector<Triangle> triangles;
  for (const Node& node : tree.nodes) {
    for (unsigned child = 0; child < tree_width; ++child) {
      if (((node.leaf_columns >> child) & 1U) == 0) {
        continue;
      }
      const std::uint32_t number = node.child[child] & ~MeshTree::wide_flag;
      Leaf leaf = tree.packed.empty() ? tree.leaves[number] : Leaf{};
      const unsigned count = tree.packed.empty() ? tree_width : unpack_leaf(&tree.packed[number], leaf);
      for (unsigned column = 0; column < count && is_finite(leaf.rows[0][column]); ++column) {
        triangles.push_back(triangle_in(leaf, column));
      }
    }
  }
  return triangles;
}

}  // namespace surefoot::detail
