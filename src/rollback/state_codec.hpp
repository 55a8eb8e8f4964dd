#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rollback/bytes.hpp"

namespace surefoot::detail {

/// The names and the layout that give meaning to a state's masks, ages and memory. It is stored beside a
/// state, so that a character with other priorities or another memory layout can load that state by name.
struct Roster {
  struct Slot {
    std::string name;
    Name kind{};
    std::uint16_t memory_offset = 0;
    std::uint16_t memory_size = 0;
    /// The memory is shared, and belongs to whichever exclusive ability is running.
    bool shared = false;
    /// See `Ability::tuning`. It has the kind `none` if the roster does not say.
    Value tuning{};
  };

  std::vector<Slot> abilities;
  std::vector<std::string> overlays;
  std::vector<std::string> buttons;
};

Roster roster_of(const Blueprint& blueprint);
/// Writes a roster without its tunings.
void write_layout(Writer& out, const Roster& roster);
void write_roster(Writer& out, const Roster& roster);
Roster read_roster(Reader& in);

/// Writes the fields that differ from `base`. With `name_all`, the others are listed with no numbers.
void write_fields(Writer& out, const CharacterState& state, const CharacterState& base,
                  bool name_all = false);
/// Overwrites the fields that were stored. Returns a mask of them, by their indices in `state_fields`.
std::uint64_t read_fields(Reader& in, CharacterState& state);

/// Converts a state from one roster's layout to another's. `to` must be the blueprint's roster. The result is
/// not validated.
Result<CharacterState> translate(const CharacterState& state, const Roster& from, const Roster& to,
                                 const Blueprint& blueprint);

/// A snapshot's payload, which a crowd's snapshot holds once for each member.
void write_character(Writer& out, const Character& character, SnapshotForm form);
CharacterState read_character(Reader& in, const Blueprint& blueprint);

}  // namespace surefoot::detail
