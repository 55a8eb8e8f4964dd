#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rollback/bytes.hpp"

namespace surefoot::detail {

/// What gives a state's masks, ages and memory their meaning. Stored beside a state, it lets a character
/// whose abilities are ranked or laid out otherwise take that state by name.
struct Roster {
  struct Slot {
    std::string name;
    Name kind{};
    std::uint16_t memory_offset = 0;
    std::uint16_t memory_size = 0;
    /// Its bytes are those of whichever exclusive ability runs.
    bool shared = false;
  };

  std::vector<Slot> abilities;
  std::vector<std::string> overlays;
  std::vector<std::string> buttons;
};

Roster roster_of(const Blueprint& blueprint);
void write_roster(Writer& out, const Roster& roster);
Roster read_roster(Reader& in);

/// A state in which nothing has happened yet, whatever the settings.
CharacterState blank_state();

/// Writes the fields that differ from `base`, or all of them when that is null.
void write_fields(Writer& out, const CharacterState& state, const CharacterState* base);
/// Overwrites the fields that were stored, and returns a bit for each, by its place in `state_fields`.
std::uint64_t read_fields(Reader& in, CharacterState& state);

/// The same state in the terms of `to`, which must be the blueprint's roster. It is not yet checked.
Result<CharacterState> translate(const CharacterState& state, const Roster& from, const Roster& to,
                                 const Blueprint& blueprint);

/// A snapshot's payload, which a crowd's snapshot holds once for each member.
void write_character(Writer& out, const Character& character, SnapshotForm form);
CharacterState read_character(Reader& in, const Blueprint& blueprint);

}  // namespace surefoot::detail
