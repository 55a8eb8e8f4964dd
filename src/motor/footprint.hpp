#pragma once

#include <optional>

#include "motor/ledge.hpp"

namespace surefoot::detail {

/// Walkable floor under a disc about the hull's axis.
struct Footprint {
  /// Where the feet are when this floor supports them.
  float height;
  /// The floor's nearest point to the axis, and how far off the axis that is.
  Float3 nearest;
  float distance;
  Floor floor;
};

/// The highest floor under the disc that would support the feet between two heights. If several are level
/// with each other, the nearest is returned.
std::optional<Footprint> highest_footprint(const MotorBody& body, Float3 feet, float radius, float low,
                                           float high);

}  // namespace surefoot::detail
