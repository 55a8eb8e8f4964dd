#pragma once

#include <vector>

#include "surefoot/settings.hpp"

// A preset is a list of public settings, and nothing else.
namespace surefoot::presets {

using Entries = std::vector<Settings::Entry>;

/// `base`, with `more` added to it or put in place of its own.
Entries with(Entries base, const Entries& more);

/// Idle, locomotion, fall and death.
Entries bare_entries();
Entries default_entries();
Entries arena_shooter_entries();
Entries competitive_shooter_entries();
Entries surf_entries();
Entries retro_platformer_entries();
Entries modern_platformer_entries();
Entries traversal_adventure_entries();
Entries action_rpg_entries();

}  // namespace surefoot::presets
