#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

// NOLINTNEXTLINE(performance-enum-size): a narrower type would leave padding in the memory.
enum class GroundPoundPhase : std::uint64_t { winding_up, dropping, landed };

struct GroundPoundMemory {
  /// The time since the start, or since the landing once that has happened (s).
  double time = 0;
  GroundPoundPhase phase = GroundPoundPhase::winding_up;
};

class GroundPound final : public AbilityWithMemory<GroundPoundMemory> {
 public:
  GroundPound() {
    keys.priority = 54;
    keys.inputs = {"crouch"};
    keys.start = Start::button_down;
    keys.index = animator_index::ground_pound;
    keys.state = animator_state::fall;
    traits.needs_air = true;
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.number("windup", windup_, "s", {0, move_duration.max},
                  "The character hangs still for this long before it drops.");
    fields.number("speed", speed_, "m/s", at_least(0.01),
                  "The speed at which the character drops straight down.");
    fields.number("recovery", recovery_, "s", {0, move_duration.max},
                  "The time after landing before the character can move.");
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto memory = recall(context);
    if (memory.phase == Phase::landed) {
      return memory.time >= recovery_ - time_rounding || !context.grounded() || was_thrown(context);
    }
    // Steep ground also ends the drop. Otherwise the character would be driven down the slope with no way
    // out.
    return on_jump_pad(context) || was_thrown(context) ||
           (memory.phase == Phase::dropping && context.state().foothold.found);
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }

  void start(Context& context) const override { context.set_velocity({}); }

  void update(Context& context, Motion& motion) const override {
    auto memory = recall(context);
    memory.time += context.dt();
    motion.steer = false;
    motion.turn = false;
    motion.gravity = 0;
    const double dropped =
        memory.phase == Phase::landed ? 0 : std::clamp(memory.time - windup_, 0.0, context.dt());
    memory.phase = dropped > time_rounding ? Phase::dropping : memory.phase;
    const Vec3 velocity = context.up() * (memory.phase == Phase::dropping ? -speed_ : 0);
    context.set_velocity(velocity);
    motion.displacement += velocity * (dropped - context.dt());
    remember(context, memory);
  }

  void after_move(Context& context, const MoveResult& result) const override {
    if (context.grounded() && recall(context).phase != Phase::landed) {
      remember(context, Memory{0, Phase::landed});
      context.raise({EventType::custom, links.name, speed_, result.ground.collider});
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_int_data = keys.int_data + static_cast<int>(recall(view).phase);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall(view);
    return memory.phase <= Phase::landed && is_valid_time(memory.time);
  }

 private:
  using Phase = GroundPoundPhase;

  /// Whether something threw the character since the last tick. Each tick of a pound clears any earlier
  /// throw.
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
