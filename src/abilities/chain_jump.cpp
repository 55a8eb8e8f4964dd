#include <algorithm>

#include "abilities/jump.hpp"
#include "abilities/moves.hpp"

namespace surefoot {
namespace {

struct ChainJumpMemory {
  JumpMemory jump{};
  /// The last jump's position in the chain, from 1 to 3. It is 0 if there is no chain.
  std::uint16_t link = 0;
  float time_on_ground = 0;
};

class ChainJump final : public AbilityWithMemory<ChainJumpMemory, Jump> {
 public:
  ChainJump() { set_speed(12.6); }

  void declare(Fields& fields) override {
    Jump::declare(fields);
    fields.number("second_speed", second_speed_, "m/s", at_least(0),
                  "The upward speed of the second jump in a chain.");
    fields.number("third_speed", third_speed_, "m/s", at_least(0),
                  "The upward speed of the third jump in a chain.");
    fields.number("forward_share", forward_share_, "", {0, 10},
                  "The fraction of the forward speed that the first two jumps add to their upward speed.");
    fields.number("third_min_speed", third_min_speed_, "m/s", at_least(0),
                  "The forward speed that the third jump needs. With less, the chain starts again.");
    fields.number("chain_time", chain_time_, "s", {0, 10},
                  "A jump within this time of landing continues the chain.");
  }

  Status prepare() override {
    Status status = Jump::prepare();
    traits.observes = true;
    return status;
  }

  void start(Context& context) const override {
    const std::uint16_t link = next_link(context);
    Jump::start(context);
    remember(context, Memory{Jump::recall(context), link, 0});
  }

  void observe(Context& context) const override {
    Jump::observe(context);
    auto memory = recall(context);
    if (memory.link == 0) {
      return;
    }
    memory.time_on_ground += context.grounded() ? static_cast<float>(context.dt()) : 0;
    // The timer includes the tick of landing, in which no jump could start, so allow one tick more.
    const bool late = memory.time_on_ground > chain_time_ + context.dt();
    const Ability* current = context.current();
    const bool interrupted = current != nullptr && current->links.id < links.id;
    remember(context, late || interrupted ? Memory{memory.jump} : memory);
  }

  void animate(const View& view, Animator& animator) const override {
    Jump::animate(view, animator);
    animator.ability_int_data = keys.int_data + recall(view).link - 1;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall(view);
    return memory.link <= 3 && is_valid_time(memory.time_on_ground);
  }

 private:
  static double forward_speed(const View& view) {
    return std::max(0.0, dot(view.velocity(), view.forward()));
  }

  [[nodiscard]] std::uint16_t next_link(const View& view) const {
    const auto memory = recall(view);
    if (memory.time_on_ground == 0 || !supported(view)) {
      return 1;
    }
    if (memory.link == 1) {
      return 2;
    }
    return memory.link == 2 && forward_speed(view) >= third_min_speed_ ? 3 : 1;
  }

  [[nodiscard]] double take_off_speed(const Context& context) const override {
    const std::uint16_t link = next_link(context);
    if (link == 3) {
      return third_speed_;
    }
    return (link == 2 ? second_speed_ : Jump::take_off_speed(context)) +
           forward_share_ * forward_speed(context);
  }

  double second_speed_ = 15.6;
  double third_speed_ = 20.7;
  double forward_share_ = 0.25;
  double third_min_speed_ = 6;
  double chain_time_ = 0.2;
};

}  // namespace

AbilityKind chain_jump_kind() {
  return ability_kind<ChainJump>("chain_jump",
                                 "A jump that grows when it follows a landing: single, double and triple.");
}

}  // namespace surefoot
