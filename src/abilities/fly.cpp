#include "abilities/kinds.hpp"
#include "abilities/traversal/fluid.hpp"

namespace surefoot {
namespace {

using namespace traversal;

/// The character lands only if more than this fraction of the input points down, so it can skim the ground.
constexpr double min_descent = 0.5;

class Fly final : public Ability {
 public:
  Fly() {
    keys.priority = 90;
    keys.inputs = {"fly"};
    keys.start = Start::button_down;
    keys.stop = Stop::button_toggle;
    keys.state = animator_state::fly;
    steering_.speed = 8;
  }

  void declare(Fields& fields) override {
    steering_.declare(fields);
    fields.flag("lands", lands_, "Flying down on to the ground stops the ability.");
  }

  Status prepare() override {
    steering_.prepare(traits);
    return {};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return lands_ && context.state().foothold.walkable &&
           dot(steering_.wish(context, {.wish = context.wish()}), context.up()) < -min_descent;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }

  void start(Context& context) const override { context.leave_ground(); }
  void update(Context& context, Motion& motion) const override {
    move_freely(context, motion, steering_.wish(context, motion) * (steering_.speed * motion.speed_scale),
                steering_.response);
  }
  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }

 private:
  FreeSteering steering_;
  bool lands_ = true;
};

}  // namespace

AbilityKind fly_kind() {
  return ability_kind<Fly>("fly", "Moves in any direction with no gravity, and with collision.");
}

}  // namespace surefoot
