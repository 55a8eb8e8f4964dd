#pragma once

#include "surefoot/ability.hpp"

namespace surefoot {

// Each is defined in its ability's file, and listed in presets/registry.cpp.
AbilityKind vault_kind();
AbilityKind wall_run_kind();
AbilityKind sprint_slide_kind();
AbilityKind swing_kind();
AbilityKind zip_line_kind();
AbilityKind glide_kind();
AbilityKind push_kind();
AbilityKind constraint_kind();
AbilityKind drop_through_kind();

}  // namespace surefoot
