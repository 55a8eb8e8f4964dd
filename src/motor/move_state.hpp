#pragma once

#include "motor/long_body/contacts.hpp"

namespace surefoot::detail {

/// One call of the motor in progress, in local space.
struct MoveState {
  MoveState(const MoveRequest& asked, Float3 start, Float3 own_velocity, Float3 own_momentum, MoveResult& out)
      : request{asked}, feet{start}, velocity{own_velocity}, momentum{own_momentum}, result{out} {}

  const MoveRequest& request;
  Float3 feet;
  Float3 velocity;
  Float3 momentum;
  Support support;
  bool grounded = false;
  /// Whether either velocity was changed. If not, both are returned with every bit intact.
  bool deflected = false;
  MoveResult& result;

  /// No velocity was given, so the displacement tells whether the hull is leaving the ground.
  [[nodiscard]] bool judges_by_displacement() const { return request.dt == 0 && request.velocity == Vec3{}; }
  void add_contact(const MotorBody& body, const LocalHit& hit);
  /// Whether a hull with this velocity, or on this displacement, is moving up and away from a support.
  [[nodiscard]] bool leaves(const MotorBody& body, const Support& from, Float3 displacement) const;
  /// Puts the feet on a walkable support.
  SUREFOOT_INLINE void stand_on(const Support& ground) {
    SUREFOOT_ASSERT(ground.found && ground.walkable);
    // `ground` was just written field by field, and a wider copy would stall until those writes finish.
    support.found = support.walkable = true;
    support.wedged = ground.wedged;
    support.normal = ground.normal;
    support.floor = ground.floor;
    support.point = ground.point;
    support.slip = ground.slip;
    support.piece = ground.piece;
    if (abs(ground.drop) > tolerance::touch) {
      feet = feet + at_height(ground.shift, -ground.drop);
    }
    support.drop = 0;
    grounded = true;
  }

  template <class Change>
  void deflect(Change change) {
    const Float3 changed = change(velocity);
    momentum = have_same_bits(velocity, momentum) ? changed : change(momentum);
    velocity = changed;
    deflected = true;
  }
};

struct SubstepResult {
  /// The share of the wish that is still to be done.
  float left = 0;
  /// Set if the hull stepped up and then found nothing to stand on. It points away from what a round base
  /// came down on, or is zero. The caller must restore the feet and the contacts.
  std::optional<Float3> failed_on{};
};

/// Makes one substep along the ground. The wish must be level, and no longer than the hull's radius. Given
/// the normal of a `wall`, it keeps along that wall, and fails unless it climbs a step.
SubstepResult ground_move(const MotorBody& body, MoveState& state, Float3 wish, bool may_step, Float3 wall);
/// Makes one substep through the air. It stops early at a landing.
SubstepResult air_move(const MotorBody& body, MoveState& state, Float3 wish, bool may_step);

/// What is left of a velocity or a displacement after a landing.
Float3 after_landing(const MotorBody& body, Float3 v, Float3 floor);

}  // namespace surefoot::detail
