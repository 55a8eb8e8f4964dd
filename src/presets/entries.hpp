#pragma once

#include <vector>

#include "surefoot/settings.hpp"

// A preset is a list of public settings, and nothing else.
namespace surefoot::presets {

using Entries = std::vector<Settings::Entry>;

/// Returns `base` with the entries of `more` added. They replace any that have the same key.
Entries with(Entries base, const Entries& more);

/// The abilities that every preset has: idle, locomotion, fall and death.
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
