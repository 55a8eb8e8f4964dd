#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

class Idle final : public Ability {
 public:
  Idle() {
    keys.index = animator_index::none;
    keys.state = animator_state::idle;
  }

  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }
};

}  // namespace

AbilityKind idle_kind() { return ability_kind<Idle>("idle", "Runs when no other exclusive ability does."); }

}  // namespace surefoot
