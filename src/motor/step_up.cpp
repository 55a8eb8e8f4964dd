#include "motor/step_up.hpp"

#include "motor/hull_rules.hpp"
#include "motor/ledge.hpp"

namespace surefoot::detail {

StepUp::Obstacle StepUp::meet(const LocalHit& hit) {
  // Two unit normals with a greater dot product belong to one surface.
  constexpr float same_direction = 0.9999F;
  const Float3 feet = feet_at_contact(body_, state_.feet, hit);
  const float floor_height = body_.is_long() ? floor_before_step(body_, state_.feet - vertical(lift_), hit)
                                             : state_.support.height_at(hit.point);
  const float max_top = floor_height + body_.step_height();
  // A flat base hits a rising edge a little higher after each lift, so lifting to the contact never clears
  // it.
  const bool edge_rises = has_flat_base(body_) && lift_ > 0 && dot(hit.normal, last_normal_) > same_direction;
  last_normal_ = hit.normal;
  if (body_.is_floor(hit)) {
    if (hit.flush()) {
      return Obstacle::ramp;
    }
    // Without this test, a round base would roll over a kerb that is higher than a step.
    if (hit.point.y() > max_top && !floor_below(body_, hit.point, normalized(horizontal(hit.normal)))) {
      return Obstacle::wall;
    }
    return !edge_rises && lift_to(feet, hit.point.y()) ? Obstacle::step : Obstacle::ramp;
  }
  const std::optional<float> top = may_step_ ? step_top(body_, feet, hit, floor_height) : std::nullopt;
  const bool lifted =
      top && ((!edge_rises && lift_to(feet, *top)) ||
              (*top > floor_height + tolerance::resting && lift_to(feet, max_top - tolerance::step_margin)));
  return lifted ? Obstacle::step : Obstacle::wall;
}

bool StepUp::lift_to(Float3 feet, float height) {
  const float wanted = height + tolerance::step_margin - feet.y();
  if (!may_step_ || wanted < tolerance::edge_slop) {
    return false;
  }
  const float gained = wanted * body_.sweep(state_.feet, vertical(wanted)).fraction;
  if (gained < tolerance::edge_slop) {
    return false;
  }
  state_.feet += vertical(gained);
  lift_ += gained;
  lifted_at_ = state_.feet;
  return true;
}

bool step_up_in_air(const MotorBody& body, MoveState& state, const LocalHit& hit, Float3 wish) {
  if (body.walkable(hit.normal) || dot(horizontal(wish), hit.normal) >= 0) {
    return false;
  }
  const std::optional<float> top = step_top(body, state.feet, hit, state.feet.y());
  const float lift = top ? *top + tolerance::step_margin - state.feet.y() : 0;
  // A rising hull must be within a step of the ground, or every jump would gain a step's height.
  if (lift < tolerance::edge_slop || body.sweep(state.feet, vertical(lift)) ||
      (wish.y() > 0 && !body.is_floor(body.sweep(state.feet, vertical(-body.step_height()))))) {
    return false;
  }
  state.feet += vertical(lift);
  state.result.stepped += lift;
  return true;
}

}  // namespace surefoot::detail
