#pragma once

#include <span>

#include "motor/body.hpp"
#include "motor/planes.hpp"

namespace surefoot::detail {

/// The colliders that a crushed hull is inside, and the moves that they still allow. A hull is never pressed
/// into what stops it, so whatever it overlaps is a crusher, moving or not.
class Squeeze {
 public:
  Squeeze(const MotorBody& body, Vec3 position);

  [[nodiscard]] std::span<const ColliderId> crushers() const { return {ids_.begin(), ids_.end()}; }
  /// What the deepest crusher presses the hull against, or `no_collider`. There must be a crusher.
  [[nodiscard]] ColliderId backstop() const;

  /// Whether a way out leads away from the solid that the hull is pressed against. That way is the shortest
  /// only when a crusher has passed the hull's middle, and it would bring the hull out behind the crusher.
  [[nodiscard]] bool leads_to_far_side(Float3 way_out) const;

  /// Prepares `clip`. On the ground only level moves are limited, because the floor decides the height.
  void find_limits(bool grounded);
  /// What is left of a move or a velocity without the part that goes through a crusher.
  [[nodiscard]] Float3 clip(Float3 v) const { return slide_without_climbing(v, limits_, 1); }
  /// Whether the hull can go to a place without getting deeper into a crusher or passing through one.
  [[nodiscard]] bool allows(Vec3 position) const;

 private:
  static constexpr unsigned max_crushers = 8;

  [[nodiscard]] LocalHit solid_toward(Float3 direction) const;

  const MotorBody& body_;
  Vec3 position_;
  FixedList<ColliderId, max_crushers> ids_;
  FixedList<LocalOverlap, max_crushers> overlaps_;
  Planes limits_;
};

}  // namespace surefoot::detail
