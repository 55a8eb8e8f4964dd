#pragma once

#include <array>
#include <limits>

#include "collision/kernels/collect.hpp"
#include "collision/shape_data.hpp"

// Among many props, a box's own leaves are seldom in the caches. It is quicker to make them again.
namespace surefoot::detail::SUREFOOT_LANES {

/// The leaves of a box with half extents of 1.
inline constexpr std::array<Leaf, 2> unit_box = [] {
  const auto faces = box_faces({1, 1, 1});
  std::array<Leaf, 2> leaves{};
  for (std::uint32_t index = 0; index < leaves.size() * tree_width; ++index) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    std::array<Vec3, 4> parts{{{nan, nan, nan}, {nan, nan, nan}, {nan, nan, nan}, {nan, nan, nan}}};
    if (index < faces.size()) {
      const auto& [a, b, c] = faces[index];
      parts = {a, b, c, cross(b - a, c - a) / 4};
    }
    Leaf& leaf = leaves[index / tree_width];
    leaf.index[index % tree_width] = index;
    for (unsigned row = 0; row < row_count; ++row) {
      const Vec3 part = parts[row / 3];
      leaf.rows[row][index % tree_width] = static_cast<float>(std::array{part.x, part.y, part.z}[row % 3]);
    }
  }
  return leaves;
}();

SUREFOOT_FLATTEN inline void collect_box(const Float3& half_extents, Placement& placement, NearSet& set,
                                         Batch& batch) {
  std::array<Leaf, 2> leaves;
  const Lanes3 half = splat(half_extents);
  SUREFOOT_UNROLL
  for (unsigned place = 0; place < leaves.size() * tree_width; place += width) {
    const Leaf& unit = unit_box[place / tree_width];
    Leaf& leaf = leaves[place / tree_width];
    const unsigned first = place % tree_width;
    SUREFOOT_UNROLL
    for (unsigned row = 0; row < row_count; ++row) {
      const Lanes values = load(&unit.rows[row][first]);
      const Lanes scale = row % 3 == 0 ? half.x : (row % 3 == 1 ? half.y : half.z);
      store(&leaf.rows[row][first], row < row_normal ? values * scale : values);
    }
    const Packer all{(1U << width) - 1};
    all.write(&leaf.index[first], &unit.index[first]);
    all.write(&leaf.material[first], &unit.material[first]);
  }
  placement.leaves = leaves.data();
  constexpr std::array<std::uint32_t, 2> both{0, 1};
  collect_leaves(both.data(), both.size(), placement, set, batch);
  placement.leaves = nullptr;
}

}  // namespace surefoot::detail::SUREFOOT_LANES
