#pragma once

#include <span>

#include "surefoot/settings.hpp"

namespace surefoot::godot {

/// Settings as a preset and the differences from it. This is all that a SurefootSettings stores. It is text
/// in the syntax of a settings file, so a line that this release does not understand is reported and kept.
struct Recipe {
  /// A preset's name, or `none` for a character with no abilities.
  std::string preset = "default";
  /// Keys and groups of the preset to delete.
  std::vector<std::string> removed;
  /// Lines of `key = value`. The value `{}` adds a group with its defaults.
  std::vector<std::string> changes;

  /// The preset, and an ability for each of the game's own kinds.
  [[nodiscard]] Result<Settings> base(std::span<const AbilityKind> kinds) const;
  /// Applies all that it can, and describes the rest in `problems`.
  [[nodiscard]] Settings build(std::span<const AbilityKind> kinds, std::vector<std::string>& problems) const;

  /// Replaces the line of this key, or adds one. A value of the kind `none` adds a group.
  void put(const std::string& key, const Value& value);
  /// Erases the lines of a key or of a whole group, and returns whether there were any.
  bool erase(const std::string& key);
  /// The text of a settings file that gives the same character.
  [[nodiscard]] std::string to_file(std::span<const AbilityKind> kinds) const;

  /// The shortest recipe for these settings.
  static Recipe shortest_for(const Settings& settings, std::span<const AbilityKind> kinds);
};

/// The abilities, overlays, reactions, ledge profiles and extra shapes, such as `abilities.jump`, in table
/// order.
std::vector<std::string> groups_of(const std::vector<Setting>& table);

}  // namespace surefoot::godot
