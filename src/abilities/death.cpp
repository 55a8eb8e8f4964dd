#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

class Death final : public Ability {
 public:
  Death() {
    keys.priority = 100;
    keys.start = Start::manual;
    keys.stop = Stop::manual;
    keys.index = animator_index::death;
    keys.state = animator_state::death;
    keys.zones = {"kill"};
    traits.insists = true;
  }

  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& /*other*/) const override { return true; }
  /// A stance stays, because there may be no room to stand.
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family != stance_family;
  }
  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  void update(Context& /*context*/, Motion& motion) const override {
    motion.wish = {};
    motion.turn = false;
  }

  void animate(const View& /*view*/, Animator& animator) const override {
    animator.forward = animator.sideways = 0;
    animator.moving = false;
  }
};

}  // namespace

AbilityKind death_kind() {
  return ability_kind<Death>(
      "death", "Ignores move input and lets nothing else start. Stop it, or respawn, to revive.");
}

}  // namespace surefoot
