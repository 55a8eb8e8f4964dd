#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

class Fall final : public Ability {
 public:
  Fall() {
    keys.priority = 40;
    keys.index = animator_index::fall;
    keys.state = animator_state::fall;
    traits.needs_air = true;
  }

  [[nodiscard]] bool finished(const Context& context) const override { return context.grounded(); }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return is_ground_stance(other);
  }
  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }
};

}  // namespace

AbilityKind fall_kind() {
  return ability_kind<Fall>("fall", "Runs in the air when no ability of higher priority does.");
}

}  // namespace surefoot
