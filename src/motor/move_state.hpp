#pragma once

#include "motor/long_body/contacts.hpp"
#include "motor/planes.hpp"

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

struct LocalContact {
  Float3 point;
  Float3 normal;
};

/// Adds a contact to the result, if there is room.
SUREFOOT_INLINE void record_contact(const NearSet& set, const MoveRequest& request, LocalContact local,
                                    const Owner& owner, MoveResult& result) {
  if (result.contact_count < MoveResult::max_contacts) {
    // A whole contact would be copied through the stack, and that stalls.
    Contact& contact = result.contact_list[result.contact_count++];
    contact.point = set.to_world(local.point);
    contact.normal = set.compact_direction(local.normal);
    contact.collider = owner.id;
    contact.speed = max(0, static_cast<float>(-dot(request.velocity, contact.normal)));
    contact.dynamic = owner.dynamic;
  }
}

/// Applies a change made in floats to the caller's doubles, so that what was not changed keeps its bits.
SUREFOOT_INLINE void apply_change(const NearSet& set, Float3 now, Vec3& given) {
  given = likely(set.upright()) ? updated(given, now)
                                : rotate(set.frame(), updated(rotate(inverse(set.frame()), given), now));
}

/// What the planes that a move through the air has hit leave of a displacement. The hull cannot climb a plane
/// whose normal has a vertical part under `min_ramp_y`.
SUREFOOT_INLINE Float3 clip_in_air(const MotorBody& body, const Planes& planes, Float3 v, float min_ramp_y) {
  return body.settings().ramp_launch ? planes.slide(v) : slide_without_climbing(v, planes, min_ramp_y);
}
/// The same for a velocity.
SUREFOOT_INLINE Float3 deflect_in_air(const MotorBody& body, const Planes& planes, Float3 v,
                                      float min_ramp_y) {
  const Float3 slid = clip_in_air(body, planes, v, min_ramp_y);
  return body.settings().ramp_launch ? slid : at_height(slid, min(slid.y(), max(v.y(), 0)));
}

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
