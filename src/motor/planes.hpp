#pragma once

#include "math/fixed_list.hpp"
#include "math/float3.hpp"

namespace surefoot::detail {

/// The surfaces that one move has hit, as unit normals.
class Planes : public FixedList<Float3, 10> {
 public:
  /// False when the plane is there already, or there is no room.
  bool add(Float3 normal);

  /// The nearest vector to `wish` that goes into none of the planes. It is never longer.
  [[nodiscard]] SUREFOOT_INLINE Float3 slide(Float3 wish) const {
    if (size() > 1) [[unlikely]] {
      return slide_among_several(wish);
    }
    return empty() || dot(wish, *begin()) >= 0 ? wish : along_plane(wish, *begin());
  }

  /// The direction in which a hull falls along the planes, or zero if it cannot fall.
  [[nodiscard]] Float3 way_down() const;
  /// The normal of the one plane that would make a hull fall in the same direction. The planes wedge the hull
  /// if this plane is walkable, and the hull then walks on it.
  [[nodiscard]] Float3 equivalent_floor() const;

 private:
  /// Projects twice, because one projection leaves an error that is large beside a small remainder.
  SUREFOOT_INLINE static Float3 along_plane(Float3 v, Float3 normal) {
    const Float3 once = v - normal * dot(v, normal);
    return once - normal * dot(once, normal);
  }

  [[nodiscard]] Float3 slide_among_several(Float3 wish) const;
  [[nodiscard]] bool allow(Float3 move, unsigned first_exempt, unsigned second_exempt) const;
};

/// The walls that a move along a floor has hit. With the height tied to the floor, each is a line in plan.
class Walls {
 public:
  explicit Walls(Float3 floor) : floor_{floor} {}

  /// False when the wall is there already, or there is no room.
  bool add(Float3 normal);
  void set_floor(Float3 floor);

  [[nodiscard]] const Planes& planes() const { return planes_; }
  [[nodiscard]] Float3 floor() const { return floor_; }
  /// Clips a level wish by the walls. The result is level, and never longer.
  [[nodiscard]] Float3 slide(Float3 wish) const { return horizontal(lines_.slide(wish)); }

 private:
  Float3 floor_;
  Planes planes_;
  Planes lines_;
};

/// Clips a wish in the air. Slopes too steep to walk on act as walls to its level part, so that pushing into
/// one neither climbs it nor slows a fall, and nothing makes it rise faster than it did.
Float3 slide_without_climbing(Float3 wish, const Planes& planes, float min_ramp_y);

}  // namespace surefoot::detail
