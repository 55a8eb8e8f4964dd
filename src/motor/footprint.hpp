#pragma once

#include <optional>

#include "motor/ledge.hpp"

namespace surefoot::detail {

/// Walkable floor under a disc about the hull's axis.
struct Footprint {
  /// Where the feet are when this floor bears them.
  float height;
  /// The floor's nearest point to the axis, and how far off the axis that is.
  Float3 nearest;
  float distance;
  Floor floor;
};

/// The highest floor under the disc that would bear the feet between two heights, and of those the nearest.
std::optional<Footprint> highest_footprint(const MotorBody& body, Float3 feet, float radius, float low,
                                           float high);

}  // namespace surefoot::detail
