#pragma once

#include "glue/variant.hpp"
#include "surefoot/ability.hpp"

namespace surefoot::godot {

/// The kind of ability that calls a SurefootAbility's script.
Result<AbilityKind> script_ability_kind(const Variant& resource);
/// The variables of a script's ability, for one character. It is empty for any other ability.
Dictionary script_ability_state(const Ability& ability, const View& view);

void register_ability_classes();

}  // namespace surefoot::godot
