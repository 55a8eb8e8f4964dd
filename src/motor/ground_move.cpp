#include "motor/hull_rules.hpp"
#include "motor/move_state.hpp"
#include "motor/planes.hpp"
#include "motor/slide.hpp"
#include "motor/snap_down.hpp"
#include "motor/step_up.hpp"

// A move on the ground keeps its level part and takes its height from the floor. It slides along walls, goes
// up ramps and steps, and then snaps down onto whatever is below.
namespace surefoot::detail {
namespace {

class GroundMove {
 public:
  GroundMove(const MotorBody& body, MoveState& state, Float3 wish, const StepUp& step_up)
      : body_{body}, state_{state}, wish_{wish}, walls_{state.support.floor}, step_up_{step_up} {}

  SUREFOOT_INLINE SubstepResult run(Float3 wall) {
    const bool must_step = unlikely(length_squared(wall) > 0) && walls_.add(wall);
    const Float3 start = state_.feet;
    const SlideResult slide = collide_and_slide(body_, state_.feet, *this);
    state_.result.limited |= slide.limited;

    const Float3 travel = horizontal(state_.feet - start);
    const bool moved = length_squared(travel) > 0;
    const float lift = moved ? step_up_.lift() : 0;
    if (!moved) {
      state_.feet = start;
    }
    Support support = find_snap_target(body_, state_, travel, lift);
    if (unlikely(!support.walkable) ? lift > 0 || left_floor_ || must_step : must_step && lift == 0) {
      return {.failed_on = support.found && !has_flat_base(body_) ? state_.feet - support.point : Float3{}};
    }
    if (!moved && abs(support.drop) < tolerance::resting) {
      support.drop = 0;  // A hull at rest must not creep.
    }
    deflect_velocities();
    if (!support.walkable || launches_off(support)) [[unlikely]] {
      state_.support = support.drop <= body_.probe_distance() ? support : Support{};
      state_.grounded = false;
    } else {
      snap_down(state_, support, start);
    }
    return {ends_on_a_step_ ? slide.left : 0};
  }

  SUREFOOT_INLINE Float3 next_move(float left) {
    const Float3 move = along_floor(wish_ * left);
    if (unlikely(is_negligible(move)) && !walls_.planes().empty() && take_walls_as_floor()) {
      return along_floor(wish_ * left);
    }
    return move;
  }

  bool on_hit(const LocalHit& hit) {
    if (const StepUp::Obstacle obstacle = step_up_.meet(hit); obstacle != StepUp::Obstacle::wall) {
      walls_.set_floor(obstacle == StepUp::Obstacle::ramp ? hit.normal : up);
      return true;
    }
    // A wall to the last floor may be a step from this step's top, so the next substep judges it from there.
    ends_on_a_step_ = step_up_.is_over_a_step();
    if (ends_on_a_step_ || !walls_.add(hit.normal)) {
      return false;
    }
    state_.add_contact(body_, hit);
    return true;
  }

 private:
  [[nodiscard]] SUREFOOT_INLINE Float3 along_floor(Float3 wish) const {
    const Float3 level = walls_.slide(wish);
    return at_height(level, rise_along(walls_.floor(), level));
  }

  /// Walls that wedge the hull are a floor to it, as they are to the ground sensor, so a ramp leads on into a
  /// groove. They must not lead upward, or a passage that narrows between leaning walls would lift the hull.
  bool take_walls_as_floor() {
    const Float3 floor = walls_.planes().equivalent_floor();
    if (!step_up_.may_step() || left_floor_ || !body_.walkable(floor) ||
        rise_along(floor, wish_) > length(wish_) * tolerance::square) {
      return false;
    }
    walls_.set_floor(floor);
    left_floor_ = true;
    return true;
  }

  void deflect_velocities() {
    const Float3 floor = state_.support.floor;
    const bool launch = body_.settings().ramp_launch;
    if (!walls_.planes().empty() || launch || state_.velocity.y() != 0 || state_.momentum.y() != 0) {
      state_.deflect([&](Float3 v) {
        const Float3 level = walls_.slide(horizontal(v));
        const Float3 along = at_height(level, launch ? rise_along(floor, level) : 0);
        // A wall can turn a move across a steep floor into one down it, which must not add speed.
        const bool plunges = !walls_.planes().empty() && along.y() * along.y() > length_squared(v);
        return plunges ? along * (length(v) / length(along)) : along;
      });
    }
  }

  /// With `ramp_launch`, tells whether the hull flies off the new floor. If it stays, its velocities are
  /// turned along that floor.
  bool launches_off(const Support& support) {
    if (!body_.settings().ramp_launch || state_.judges_by_displacement()) {
      return false;
    }
    // The velocity here is already relative to the ground.
    if (state_.velocity.y() > 0 &&
        dot(state_.velocity, support.floor) > static_cast<float>(body_.sensor().leave_speed)) {
      return true;
    }
    state_.deflect([&](Float3 v) { return at_height(v, rise_along(support.floor, v)); });
    return false;
  }

  const MotorBody& body_;
  MoveState& state_;
  Float3 wish_;
  Walls walls_;
  StepUp step_up_;
  bool left_floor_ = false;
  bool ends_on_a_step_ = false;
};

}  // namespace

SubstepResult ground_move(const MotorBody& body, MoveState& state, Float3 wish, bool may_step, Float3 wall) {
  SUREFOOT_ASSERT(state.grounded && wish.y() == 0);
  return GroundMove{body, state, wish, {body, state, may_step}}.run(wall);
}

}  // namespace surefoot::detail
