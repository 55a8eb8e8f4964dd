// Reports mistakes in a game's own abilities. They are not errors, because the character can still run.
#include <algorithm>

#include "character/compiled.hpp"
#include "surefoot/blueprint.hpp"

namespace surefoot {

void Ability::report_small_memory(Context& context, std::size_t needed) const {
  context.raise({EventType::memory_too_small, links.name, static_cast<double>(needed)});
}

std::vector<std::string> Blueprint::warnings() const {
  std::vector<std::string> found;
  for (std::size_t id = 0; id < compiled_->abilities.size(); ++id) {
    const auto& variants = compiled_->abilities[id].objects;
    const std::string key = "abilities." + compiled_->ability_names.texts[id];
    if (std::all_of(variants.begin(), variants.end(), [](const auto& ability) {
          return ability->links.observe_lacks_trait && !ability->traits.observes;
        })) {
      found.push_back(key + ": `observe` is never called, because `traits.observes` is false");
    }
    if (std::any_of(variants.begin(), variants.end(), [](const auto& ability) {
          return ability->traits.has_handhold && ability->traits.memory < sizeof(Handhold);
        })) {
      found.push_back(
          key + ": `traits.has_handhold` has no effect, because `traits.memory` is too small for a Handhold");
    }
  }
  return found;
}

}  // namespace surefoot
