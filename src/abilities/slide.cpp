#include <algorithm>

#include "abilities/kinds.hpp"
#include "surefoot/grip.hpp"

namespace surefoot {
namespace {

/// Ground that is within this angle of level has no downhill direction (degrees).
constexpr double level_angle = 1;
/// On level ground that has one of the tags, a slide continues until it is slower than this (m/s).
constexpr double coasting_speed = 0.5;
/// A character that moves away from the slope faster than this, as after a jump, does not slide (m/s).
constexpr double leaving_speed = 0.3;
constexpr double slide_turn_rate = 8;

class Slide final : public Ability {
 public:
  Slide() {
    keys.priority = 45;
    keys.state = animator_state::slide;
  }

  void declare(Fields& fields) override {
    fields.number("min_angle", min_angle_, "auto", "degrees", {level_angle, 89},
                  "The character slides on ground that is steeper than this. `auto` means any ground that "
                  "cannot be walked on.");
    fields.number("max_angle", max_angle_, "degrees", {level_angle, 89},
                  "On ground that is steeper than this, the character falls instead.");
    fields.names("tags", tags_,
                 "The character slides on ground with one of these tags, however gentle its slope.");
    fields.number(
        "drag", drag_, "1/s", {0, 100},
        "The rate at which the slide loses speed. The top speed is the acceleration down the slope / this.");
    fields.number("steering", steering_, "m/s²", at_least(0),
                  "The acceleration across the slope at full input.");
    fields.flag(
        "can_jump", traits.holds,
        "The character can jump from a slope that is too steep to walk on, which lets it climb that slope.");
    fields.flag("face_downhill", face_downhill_, "Turn the body down the slope.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return slope_under(context) ? Refusal{} : Refusal{Reason::no_slope};
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    const bool coasts =
        context.grounded() && length(context.velocity()) > coasting_speed * links.scale && is_tagged(context);
    return !coasts && !slope_under(context);
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& next) const override {
    return next.traits.leaves_holds;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void update(Context& context, Motion& motion) const override {
    const Vec3 up = context.up();
    const Vec3 normal = context.state().foothold.tangent_normal;
    const Vec3 downhill = without(normal, up);
    const Vec3 across = normalized(cross(up, downhill));
    const double dt = context.dt();
    // Off the ground the tick adds gravity, and the motor turns it down the slope.
    const Vec3 pull = context.grounded() ? downhill * (motion.gravity * dot(normal, up)) : Vec3{};
    const Vec3 before = context.velocity();
    const Vec3 velocity =
        before * decay(drag_ * dt) + (pull + across * (dot(motion.wish, across) * steering_)) * dt;
    context.drive(velocity, velocity);
    motion.displacement += (before - velocity) * (dt / 2);
    motion.steer = false;
    if (face_downhill_ && across != Vec3{}) {
      motion.turn = false;
      traversal::ease_yaw(context, context.yaw_of(downhill), slide_turn_rate);
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = length(view.velocity());
  }

 private:
  [[nodiscard]] bool is_tagged(const Context& context) const {
    const Foothold& ground = context.state().foothold;
    const auto owner = tags_.empty()
                           ? std::nullopt
                           : context.probe().collider(ground.collider, context.position() + ground.offset);
    return owner && tags_.intersects(owner->tags);
  }

  [[nodiscard]] bool slope_under(const Context& context) const {
    const Foothold& ground = context.state().foothold;
    if (!ground.found || ground.wedged || (ground.walkable && !min_angle_ && tags_.empty())) {
      return false;
    }
    // Use the floor's own normal, so that rolling off an edge does not count as a slope.
    const double angle = slope_degrees(ground.tangent_normal, context.up());
    const bool leaving =
        !ground.grounded && dot(context.velocity(), ground.tangent_normal) > leaving_speed * links.scale;
    if (angle < level_angle || angle > max_angle_ || leaving) {
      return false;
    }
    return (min_angle_ ? angle > *min_angle_ : !ground.walkable) || is_tagged(context);
  }

  std::optional<double> min_angle_{};
  double max_angle_ = 80;
  NameSet tags_{};
  double drag_ = 1;
  double steering_ = 8;
  bool face_downhill_ = true;
};

}  // namespace

AbilityKind slide_kind() {
  return ability_kind<Slide>("slide",
                             "Slides down ground that is too steep, or is tagged, and steers across it.");
}

}  // namespace surefoot
