#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

class GroundPound final : public Ability {
 public:
  GroundPound() {
    keys.priority = 54;
    keys.inputs = {"crouch"};
    keys.start = Start::button_down;
    keys.index = 23;
    keys.state = 3;
    traits.needs_air = true;
    traits.memory = sizeof(Memory);
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.number("windup", windup_, "s", {0, move_duration.max}, "It hangs still for this long.");
    fields.number("speed", speed_, "m/s", at_least(0.01), "Then it drops straight down at this speed.");
    fields.number("recovery", recovery_, "s", {0, move_duration.max}, "After landing, until it can move.");
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto memory = recall<Memory>(context);
    if (memory.phase == landed) {
      return memory.time >= recovery_ - time_rounding || !context.grounded() || was_thrown(context);
    }
    // Steep ground ends the drop too, or it would be driven down the slope with no way out.
    return on_jump_pad(context) || was_thrown(context) ||
           (memory.phase == dropping && context.state().foothold.found);
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }

  void start(Context& context) const override { context.set_velocity({}); }

  void update(Context& context, Motion& motion) const override {
    auto memory = recall<Memory>(context);
    memory.time += context.dt();
    motion.steer = false;
    motion.turn = false;
    motion.gravity = 0;
    const double dropped = memory.phase == landed ? 0 : std::clamp(memory.time - windup_, 0.0, context.dt());
    memory.phase = dropped > time_rounding ? dropping : memory.phase;
    const Vec3 velocity = context.up() * (memory.phase == dropping ? -speed_ : 0);
    context.set_velocity(velocity);
    motion.displacement += velocity * (dropped - context.dt());
    remember(context, memory);
  }

  void after_move(Context& context, const MoveResult& result) const override {
    if (context.grounded() && recall<Memory>(context).phase != landed) {
      remember(context, Memory{0, landed});
      context.raise({EventType::custom, links.name, speed_, result.ground.collider});
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_int_data = keys.int_data + static_cast<int>(recall<Memory>(view).phase);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall<Memory>(view);
    return memory.phase <= landed && is_sound_time(memory.time);
  }

 private:
  enum Phase : std::uint64_t { winding_up, dropping, landed };  // NOLINT(performance-enum-size): no padding.
  struct Memory {
    /// Since it started or, once it has, since it landed.
    double time = 0;
    Phase phase = winding_up;
  };

  /// Since the last tick, because each of its ticks sets the whole velocity.
  static bool was_thrown(const View& view) { return view.thrown_up() || view.outside_velocity() != Vec3{}; }

  double windup_ = 0.3;
  double speed_ = 22.5;
  double recovery_ = 0.2;
};

}  // namespace

AbilityKind ground_pound_kind() {
  return ability_kind<GroundPound>(
      "ground_pound",
      "Stops in the air and drops. It raises a `custom` event with the collider that it hits.");
}

}  // namespace surefoot
