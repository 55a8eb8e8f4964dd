#pragma once

#include "surefoot/ability.hpp"

namespace surefoot {

// These two work on each other's characters, so they are not among the abilities that use only public
// headers.
AbilityKind ride_kind();
AbilityKind saddle_kind();

}  // namespace surefoot
