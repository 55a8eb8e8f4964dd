#pragma once

#include "motor/move_state.hpp"

// The step-up stage. It lifts the hull only as far as a step needs, so that the hull can climb under a low
// ceiling. The slide loop then carries the hull forward, and the snap-down stage lowers it onto the step.
namespace surefoot::detail {

/// Steps up during one substep on the ground.
class StepUp {
 public:
  enum class Obstacle : std::uint8_t { wall, ramp, step };

  StepUp(const MotorBody& body, MoveState& state, bool may_step)
      : body_{body}, state_{state}, may_step_{may_step} {}

  /// Classifies what the hull has hit, and lifts the hull if that is a step.
  Obstacle meet(const LocalHit& hit);
  [[nodiscard]] bool may_step() const { return may_step_; }
  /// How far the hull has been lifted in all (m).
  [[nodiscard]] float lift() const { return lift_; }
  /// Whether the hull has been lifted, and has since moved forward over the step.
  [[nodiscard]] bool is_over_a_step() const {
    return lift_ > 0 && length(horizontal(state_.feet - lifted_at_)) > tolerance::edge_outset;
  }

 private:
  /// `feet` are those of the part of the hull that is to clear the height.
  bool lift_to(Float3 feet, float height);

  const MotorBody& body_;
  MoveState& state_;
  bool may_step_;
  float lift_ = 0;
  Float3 lifted_at_{};
  Float3 last_normal_{};
};

/// Lifts the hull onto a step that it has hit in the air, and returns whether it did.
bool step_up_in_air(const MotorBody& body, MoveState& state, const LocalHit& hit, Float3 wish);

}  // namespace surefoot::detail
