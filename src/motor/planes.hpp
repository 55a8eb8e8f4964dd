#pragma once

#include <array>

#include "math/float3.hpp"

namespace surefoot::detail {

/// The surfaces that one move has met, as unit normals.
class Planes {
 public:
  static constexpr unsigned capacity = 10;

  /// False when the plane is there already, or there is no room.
  bool add(Float3 normal);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] const Float3* begin() const { return normals_.data(); }
  [[nodiscard]] const Float3* end() const { return normals_.data() + count_; }

  /// The nearest vector to `wish` that goes into none of the planes. It is never longer.
  [[nodiscard]] Float3 slide(Float3 wish) const;

 private:
  [[nodiscard]] bool allow(Float3 move, unsigned first_exempt, unsigned second_exempt) const;

  std::array<Float3, capacity> normals_;
  unsigned count_ = 0;
};

/// A level wish, turned by walls while the feet keep to a floor. The result is level, and never longer.
Float3 slide_on_floor(Float3 wish, Float3 floor, const Planes& walls);

/// A wish in the air. Slopes too steep to walk on act as walls to its level part, so that pushing into one
/// neither climbs it nor slows a fall, and nothing makes it rise faster than it did.
Float3 slide_without_climbing(Float3 wish, const Planes& planes, float least_ground_rise);

}  // namespace surefoot::detail
