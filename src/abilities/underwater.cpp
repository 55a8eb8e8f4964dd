#include "abilities/kinds.hpp"
#include "abilities/traversal/fluid.hpp"

namespace surefoot {
namespace {

using namespace traversal;

/// The ability stops when the surface is below the top of the head by this fraction of the hull's height. The
/// margin prevents flicker at the surface.
constexpr double surfacing_margin = 0.05;

class Underwater final : public Ability {
 public:
  Underwater() {
    keys.priority = 56;
    keys.state = animator_state::underwater;
    traits.needs_zone = water_zone;
    traits.floats_in = water_zone;
    steering_.speed = 3;
  }

  void declare(Fields& fields) override {
    steering_.declare(fields);
    fields.number("rise_speed", rise_speed_, "m/s", {-1000, 1000},
                  "How fast the character drifts up with no input. A negative value makes it sink.");
  }

  Status prepare() override {
    steering_.prepare(traits);
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return water_at(context, head(context)) ? Refusal{} : Refusal{Reason::not_deep_enough};
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    return !water_at(context, head(context) * (1 - surfacing_margin));
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void update(Context& context, Motion& motion) const override {
    const Vec3 wish = steering_.wish(context, motion);
    const Vec3 flow = water_at(context, head(context) / 2).value_or(Vec3{});
    const Vec3 drift = context.up() * (rise_speed_ * (1 - length(wish)));
    move_freely(context, motion, wish * (steering_.speed * motion.speed_scale) + drift + flow,
                steering_.response);
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }

 private:
  /// The height of the standing hull, so that crouching in a stream does not count as a dive.
  static double head(const View& view) { return full_height(view.settings().motor.hull); }

  FreeSteering steering_;
  double rise_speed_ = 0.5;
};

}  // namespace

AbilityKind underwater_kind() {
  return ability_kind<Underwater>("underwater",
                                  "Swims in any direction while the head is in a `water` zone.");
}

}  // namespace surefoot
