#include <algorithm>

#include "abilities/parkour/shared.hpp"

namespace surefoot {
namespace {

using namespace parkour;

class SprintSlide final : public Ability {
 public:
  SprintSlide() {
    keys.priority = 47;
    keys.group = "stance";
    keys.inputs = {"crouch"};
    keys.start = Start::button_down;
    keys.index = animator_index::sprint_slide;
    keys.state = animator_state::slide;
    traits.family = parkour_family;
    traits.needs_ground = true;
    traits.tucks = true;
    traits.height_adjustment = -0.9;
    traits.buffer_time = 0.1;
  }

  void declare(Fields& fields) override {
    fields.number("height_adjustment", traits.height_adjustment, "m", {-100, 0},
                  "Added to the hull's height during the slide.");
    fields.number("min_speed", min_speed_, "m/s", move_speeds, "The lowest speed that starts a slide.");
    fields.number("end_speed", end_speed_, "m/s", move_speeds, "The slide ends when it has slowed to this.");
    fields.number("max_speed", max_speed_, "m/s", move_speeds, "A slope adds no speed beyond this.");
    fields.number(
        "deceleration", deceleration_, "m/s²", at_least(0),
        "The friction. On level ground, a slide from v is (v² - end_speed²) / (2 × this) metres long.");
    fields.number("turn_speed", turn_speed_, "degrees/s", {0, 3600},
                  "How fast the move input turns the slide.");
  }

  Status prepare() override {
    return end_speed_ > min_speed_ ? Status{Error{"end_speed: is above min_speed"}} : Status{};
  }

  Status find_others(std::span<const std::string> names) override {
    stances_.find(names);
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return length(horizontal_velocity(context)) < min_speed_ ? Refusal{Reason::too_slow}
                                                             : can_be_forced(context);
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return stances_.refuse_if_below(context, context.hull_after());
  }
  [[nodiscard]] Refusal can_stop(const Context& context) const override {
    const Hull after = context.hull_after();
    return full_height(after) > full_height(context.hull()) ? context.clearance(after, context.position())
                                                            : Refusal{};
  }

  void start(Context& context) const override {
    const Vec3 velocity = horizontal_velocity(context);
    context.set_velocity(context.velocity() - velocity);
    return_to_model(context, velocity);
  }

  void update(Context& context, Motion& motion) const override {
    const Vec3 up = context.up();
    const Vec3 normal = context.state().foothold.tangent_normal;
    const double dt = context.dt();
    const Vec3 before = own_velocity(context);
    // This is the horizontal part of gravity's pull along the ground.
    const Vec3 pull = context.grounded() ? without(normal, up) * (motion.gravity * dot(normal, up)) : Vec3{};
    const Vec3 pulled = before + pull * dt;
    const double braked = length(pulled) - deceleration_ * context.state().ground_friction * dt;
    const double speed = std::clamp(braked, 0.0, std::max(max_speed_, length(before)));
    Vec3 heading = normalized(pulled);
    // Input against the slide does not turn it.
    if (const double ahead = dot(heading, motion.wish); ahead > 0) {
      const double angle = atan2_degrees(dot(cross(up, heading), motion.wish), ahead);
      heading = rotate(rotation_about(up, std::clamp(angle, -turn_speed_ * dt, turn_speed_ * dt)), heading);
    }
    const Vec3 velocity = heading * speed;
    override_movement(context, motion, (before + velocity) * (dt / 2), velocity);
    draw_line(context, "sprint_slide.pull", context.position(), context.position() + pull, false);
    if (speed > 0) {
      traversal::ease_yaw(context, context.yaw_of(velocity), facing_rate);
    }
  }

  /// Ends the slide in the stance that the player is holding, or else in the tallest one that has room.
  void after_move(Context& context, const MoveResult& /*result*/) const override {
    if (context.grounded() && length(own_velocity(context)) > end_speed_) {
      return;
    }
    if (const Ability* held = stances_.held_down(context)) {
      context.try_request({Action::start, held->links.name});
    }
    if (!context.running(*this) || context.try_request({Action::stop, links.name})) {
      return;
    }
    const Ability* stance = stances_.tallest_with_room(context);
    if (stance == nullptr || !context.try_request({Action::force_start, stance->links.name})) {
      context.try_request({Action::force_stop, links.name});
    } else if (!context.down(*stance)) {
      // Nobody asked for the stance, so it may end as soon as there is room to stand.
      context.try_request({Action::stop, stance->links.name});
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = length(view.velocity());
  }

 private:
  Stances stances_;
  double min_speed_ = 5.5;
  double end_speed_ = 2;
  double max_speed_ = 15;
  double deceleration_ = 4.5;
  double turn_speed_ = 45;
};

}  // namespace

AbilityKind sprint_slide_kind() {
  return ability_kind<SprintSlide>("sprint_slide", "Slides from a run, under low gaps and faster downhill.");
}

}  // namespace surefoot
