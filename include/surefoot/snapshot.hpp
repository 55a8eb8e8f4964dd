#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/crowd.hpp"
#include "surefoot/result.hpp"
#include "surefoot/world.hpp"

// State as bytes that mean the same on every platform, and that are checked when they are read. For a
// rewind inside one program, copy `Character::state()` and `World::save_movers()` instead.
namespace surefoot {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

enum class SnapshotForm : std::uint8_t {
  /// For files. It names its fields, abilities, overlays and buttons, so it still opens in a later release,
  /// and after abilities were added, reordered or retuned.
  full,
  /// For a network. It opens only for a character with the same abilities, overlays and buttons.
  compact,
};

Bytes write_snapshot(const Character& character, SnapshotForm form = SnapshotForm::full);
/// Reads a snapshot of either form. The result is ready for `Character::restore`.
Result<CharacterState> read_snapshot(ByteView bytes, const Blueprint& blueprint);
/// Checks that a character with these settings could have this state. An error names the invalid field.
Status check_state(const CharacterState& state, const Blueprint& blueprint);

/// The events that lead from one state of a character to a later one, as far as the two states show them:
/// abilities, overlays, stances, triggers, jumps, landings, respawns and the like. Each appears once at most,
/// and a game's own events do not.
Events events_between(const CharacterState& before, const CharacterState& after, const Blueprint& blueprint);

Bytes write_snapshot(const Crowd& crowd, SnapshotForm form = SnapshotForm::full);
/// The crowd must have the same members. The result is ready for `Crowd::restore`.
Result<CrowdState> read_snapshot(ByteView bytes, const Crowd& crowd);

Bytes write_movers(std::span<const MoverState> movers);
/// The result is ready for `World::restore_movers`.
Result<std::vector<MoverState>> read_movers(ByteView bytes);

/// The inputs of consecutive ticks.
struct InputRun {
  std::uint32_t first_tick = 0;
  std::vector<Input> inputs;
};

/// An input that repeats the one before it takes one byte. See `quantized` for the others.
Bytes write_inputs(const InputRun& run);
Result<InputRun> read_inputs(ByteView bytes);

/// A hash of every setting's value. Two machines whose fingerprints differ will not simulate alike, so
/// compare them when a client joins.
std::uint64_t fingerprint(const Blueprint& blueprint);

}  // namespace surefoot
