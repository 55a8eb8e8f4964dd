#include <algorithm>

#include "abilities/kinds.hpp"
#include "abilities/traversal/fluid.hpp"

namespace surefoot {
namespace {

using namespace traversal;

/// Swimming stops when the water is shallower than the floating depth by this fraction of the hull's height.
/// The margin prevents flicker at a shore.
constexpr double wading_margin = 0.08;
/// The surface is looked for within this share of the hull's height of the water line, to one part in 2¹⁴.
constexpr double search_range = 0.25;
constexpr int halvings = 14;
/// A character that is this near to floating, and this slow, is left still (m, m/s).
constexpr double still = 5e-4;
/// How far ahead the swimmer looks for a step (m).
constexpr double step_reach = 0.05;

class Swim final : public Ability {
 public:
  Swim() {
    keys.priority = 55;
    keys.state = animator_state::swim;
    traits.needs_zone = water_zone;
    traits.floats_in = water_zone;
    traits.holds = true;
    steering_.speed = 3;
  }

  void declare(Fields& fields) override {
    steering_.declare(fields);
    fields.number("float_level", float_level_, "", {0.1, 0.9},
                  "The fraction of the hull's height that is under water when the character floats.");
    fields.number(
        "buoyancy", buoyancy_, "1/s", {0.1, 100},
        "How fast the character settles at the surface. If it is too low, a fall into water goes deep.");
  }

  Status prepare() override {
    steering_.prepare(traits);
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const Ability* current = context.current();
    if (current != nullptr && current->traits.leaves_holds && context.vertical_speed() > 0) {
      return {Reason::leaving_water};
    }
    const bool deep = water_at(context, water_line(context) - still).has_value();
    return deep ? Refusal{} : Refusal{Reason::not_deep_enough};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return !water_at(context, water_line(context) - wading_margin * standing_height(context)) &&
           !(context.in_zone(water_zone) && at_a_step(context));
  }
  [[nodiscard]] bool allows_exit(const Context& context, const Ability& next) const override {
    return next.traits.leaves_holds && !water_at(context, standing_height(context));
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void update(Context& context, Motion& motion) const override {
    const Vec3 up = context.up();
    const double speed = steering_.speed * motion.speed_scale;
    const double sinking = dot(steering_.wish(context, motion), up);
    const bool dives = sinking < -min_dive && context.ability_of_kind("underwater") != nullptr;
    const bool steps = !dives && at_a_step(context);
    const Vec3 flow = water_at(context, water_line(context) / 2).value_or(Vec3{});
    const Vec3 wanted = without(motion.wish * speed + flow, up);
    if (dives || steps) {
      move_freely(context, motion, wanted + up * (dives ? sinking * speed : speed / 2), steering_.response);
      return;
    }
    const double rise = context.vertical_speed();
    context.drive(without(context.velocity(), up), {});
    move_freely(context, motion, wanted, steering_.response);
    bob(context, motion, rise);
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }

 private:
  /// A view that only looks a little down does not dive.
  static constexpr double min_dive = 0.5;

  static double standing_height(const View& view) { return full_height(view.settings().motor.hull); }
  [[nodiscard]] double water_line(const View& view) const { return float_level_ * standing_height(view); }

  /// How far the surface is above the water line. Water can be any set of triggers, so the surface is found
  /// by bisection.
  [[nodiscard]] double depth(const Context& context) const {
    const double line = water_line(context);
    const double range = search_range * standing_height(context);
    const bool under = water_at(context, line - still).has_value();
    if (under && !water_at(context, line + still)) {
      return 0;
    }
    double wet = under ? 0 : -std::min(range, line);
    double dry = under ? range : 0;
    for (int i = 0; i < halvings; ++i) {
      const double middle = (wet + dry) / 2;
      (water_at(context, line + middle) ? wet : dry) = middle;
    }
    return wet;
  }

  /// A critically damped spring, solved exactly.
  void bob(Context& context, Motion& motion, double rise) const {
    const double offset = -depth(context);
    if (offset == 0 && std::abs(rise) < still) {
      return;
    }
    const double dt = context.dt();
    const double left = decay(buoyancy_ * dt);
    const double slope = rise + buoyancy_ * offset;
    const double speed = (rise - buoyancy_ * slope * dt) * left;
    const Vec3 velocity = context.velocity() + context.up() * speed;
    context.drive(velocity, velocity);
    motion.displacement += context.up() * ((offset + slope * dt) * left - offset - speed * dt);
  }

  /// Whether the feet are against something low, such as the stairs out of a pool.
  static bool at_a_step(const Context& context) {
    if (!context.state().has(CharacterState::at_wall) || !context.has_move_input()) {
      return false;
    }
    const Vec3 ahead = normalized(context.wish()) * step_reach * context.scale();
    const Vec3 lift = context.up() * context.settings().motor.settings.step_height;
    Probe& probe = context.probe();
    return probe.sweep(context.hull(), context.position(), ahead) &&
           !probe.sweep(context.hull(), context.position(), lift) &&
           !probe.sweep(context.hull(), context.position() + lift,
                        ahead + normalized(ahead) * context.hull().radius);
  }

  FreeSteering steering_;
  double float_level_ = 0.7;
  double buoyancy_ = 5;
};

}  // namespace

AbilityKind swim_kind() {
  return ability_kind<Swim>("swim", "Floats and swims at the surface of a `water` zone.");
}

}  // namespace surefoot
