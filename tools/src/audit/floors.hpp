#pragma once

#include <array>
#include <vector>

#include "surefoot/io/audit.hpp"

namespace surefoot::io::auditing {

struct Patch {
  enum class Kind : std::uint8_t { reached, unexplored, trapped };

  Vec3 position{};
  Kind kind = Kind::reached;
};

/// A band of heights within which little ground lies over other ground, so that one map can show it.
struct Floor {
  double bottom = 0;
  double top = 0;
  /// Sorted by height, lowest first.
  std::vector<Patch> patches;
  /// The walls beside this floor's ground, each as a line segment seen from above.
  std::vector<std::array<Vec3, 2>> walls;
};

/// Returns at least one floor, lowest first.
std::vector<Floor> split_into_floors(const ReachedGround& ground, const Level& level);

/// The floor on whose map a point at this height belongs.
std::size_t floor_at(const std::vector<Floor>& floors, double height);

}  // namespace surefoot::io::auditing
