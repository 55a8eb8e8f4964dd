#include "abilities/parkour/shared.hpp"

namespace surefoot {
namespace {

/// A one-way platform does not stop a hull that is this far into it, even on a slope (m).
constexpr double sink_depth = 0.008;

class DropThrough final : public Ability {
 public:
  DropThrough() {
    keys.priority = 51;
    keys.inputs = {"drop"};
    keys.start = Start::button_down;
    keys.index = animator_index::fall;
    keys.state = animator_state::fall;
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override { return can_be_forced(context); }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    if (!context.grounded()) {
      return {Reason::not_grounded};
    }
    const Foothold& ground = context.state().foothold;
    const auto platform = context.probe().collider(ground.collider, context.position() + ground.offset);
    if (!platform || !platform->one_way) {
      return {Reason::not_one_way, ground.collider};
    }
    // A solid floor beside the platform may be under part of the hull.
    return context.clearance(context.hull(), sunk(context));
  }
  [[nodiscard]] bool finished(const Context& /*context*/) const override { return true; }

  void start(Context& context) const override {
    context.set_position(sunk(context));
    context.leave_ground();
  }

 private:
  static Vec3 sunk(const View& view) { return view.position() - view.up() * sink_depth; }
};

}  // namespace

AbilityKind drop_through_kind() {
  return ability_kind<DropThrough>("drop_through", "Drops through the one-way platform that is underfoot.");
}

}  // namespace surefoot
