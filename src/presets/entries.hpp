#pragma once

#include <array>
#include <span>
#include <vector>

#include "surefoot/settings.hpp"

// A preset is a list of public settings, and nothing else.
namespace surefoot::presets {

using Entries = std::vector<Settings::Entry>;

/// Returns `base` with the entries of `more` added. They replace any that have the same key.
Entries with(Entries base, const Entries& more);

/// An entry in a constant table, which is much smaller than the code that would build its `Value`.
struct Line {
  constexpr Line(const char* name, bool flag)
      : key{name}, kind{Value::Kind::flag}, number{flag ? 1.0 : 0.0} {}
  constexpr Line(const char* name, double value) : key{name}, kind{Value::Kind::number}, number{value} {}
  constexpr Line(const char* name, int value) : Line{name, static_cast<double>(value)} {}
  constexpr Line(const char* name, const char* value) : key{name}, kind{Value::Kind::text}, text{value} {}

  const char* key;
  Value::Kind kind;
  const char* text = nullptr;
  double number = 0;
};

Entries with(Entries base, std::span<const Line> more);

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
Entries parkour_entries();
Entries horse_entries();
Entries wolf_entries();

}  // namespace surefoot::presets
