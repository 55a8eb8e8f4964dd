#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/fields.hpp"
#include "surefoot/result.hpp"
#include "surefoot/value.hpp"

namespace surefoot {

class Ability;
class Blueprint;
class MovementModel;

/// A kind of ability or movement model, by the name that `type` or `movement.model` takes.
template <class Base>
struct Kind {
  std::string name;
  std::string help;
  std::function<std::unique_ptr<Base>()> make;
};
using AbilityKind = Kind<Ability>;
using MovementKind = Kind<MovementModel>;

/// The editable settings of a character, by dotted key. A new object has no abilities, so most games start
/// from a preset. `compile` turns it into the constant form that characters share.
class Settings {
 public:
  struct Entry {
    std::string key;
    /// The value has the kind `none` if the entry is a group that `add` made.
    Value value;
  };

  /// Checks the key and the value; on an error nothing changes. Keys ignore ASCII case.
  ///
  /// Naming an ability, overlay, reaction or profile adds it. An ability that is not named after its kind
  /// needs its `type` first, and an overlay can only name the abilities and profiles that are there.
  Status set(std::string_view key, const Value& value);
  /// Sets several keys, in an order that meets those rules; on an error nothing changes.
  Status set(std::vector<Entry> entries);
  /// A key's position in that order. To set keys one by one, first sort them by this number with a stable
  /// sort.
  static int order_of(std::string_view key);
  /// Adds a group with all its defaults, such as `abilities.quick_turn` or `overlays.aim`.
  Status add(std::string_view group);
  /// Returns a key to its default, or removes a whole group. Returns false if nothing was set there.
  bool remove(std::string_view key);

  [[nodiscard]] Result<Value> get(std::string_view key) const;
  /// The description of any key that `set` would accept.
  [[nodiscard]] Result<Setting> find(std::string_view key) const;
  /// Every setting that this character has, and each key that its overlays replace. Setting them all on
  /// an empty `Settings` gives the same character.
  [[nodiscard]] std::vector<Setting> table() const;
  /// The keys that were set explicitly, in the order in which they were first set.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  /// Makes a game's own kind available. It hides a built-in one of the same name.
  void add_kind(AbilityKind kind);
  void add_kind(MovementKind kind);
  /// The game's own kinds, followed by the built-in ones.
  [[nodiscard]] std::vector<AbilityKind> ability_kinds() const;
  [[nodiscard]] std::vector<MovementKind> movement_kinds() const;

  /// Checks the settings against each other, under every combination of overlays, and against the capacities.
  /// An error starts with the key that is at fault, then a colon.
  [[nodiscard]] Result<Blueprint> compile() const;

 private:
  std::vector<Entry> entries_;
  std::vector<AbilityKind> ability_kinds_;
  std::vector<MovementKind> movement_kinds_;
};

/// The reference page for every built-in setting, as Markdown.
std::string settings_reference();

}  // namespace surefoot
