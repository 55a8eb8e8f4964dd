#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

class Idle final : public Ability {
 public:
  Idle() {
    keys.index = 0;
    keys.state = 0;
  }
};

}  // namespace

AbilityKind idle_kind() { return ability_kind<Idle>("idle", "Runs when no other exclusive ability does."); }

}  // namespace surefoot
