#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

class Locomotion final : public Ability {
 public:
  Locomotion() {
    keys.priority = 1;
    keys.index = animator_index::none;
    keys.state = animator_state::locomotion;
    traits.needs_ground = true;
    traits.needs_move = true;
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return !context.grounded() || !context.has_move_input();
  }
};

}  // namespace

AbilityKind locomotion_kind() {
  return ability_kind<Locomotion>(
      "locomotion", "Runs on the ground while there is move input. The movement model does the moving.");
}

}  // namespace surefoot
