#include "surefoot/snapshot.hpp"

#include "rollback/input_codec.hpp"
#include "rollback/state_codec.hpp"
#include "rollback/values.hpp"

namespace surefoot {
namespace {

using detail::Format;
using detail::Reader;
using detail::Writer;

/// This many inputs cover 18 minutes at 60 Hz, and take about 50 MB of memory.
constexpr std::size_t max_inputs = 65536;

std::uint64_t fnv1a(ByteView bytes) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const std::uint8_t byte : bytes) {
    hash = (hash ^ byte) * 0x100000001b3U;
  }
  return hash;
}

/// A hash of the roster's layout, which a compact snapshot stores instead of the roster itself.
std::uint32_t digest(const detail::Roster& roster) {
  Writer out;
  write_layout(out, roster);
  return static_cast<std::uint32_t>(fnv1a(out.bytes) >> 32U);
}

}  // namespace

namespace detail {

void write_character(Writer& out, const Character& character, SnapshotForm form) {
  const Roster roster = roster_of(character.blueprint());
  out.u8(static_cast<std::size_t>(form));
  if (form == SnapshotForm::full) {
    write_roster(out, roster);
  } else {
    out.u32(digest(roster));
  }
  write_fields(out, character.state(), blank_state());
}

CharacterState read_character(Reader& in, const Blueprint& blueprint) {
  const Roster own = roster_of(blueprint);
  const bool compact = in.flag("the form");
  if (compact && in.u32() != digest(own)) {
    in.fail("it is compact, and of a character with other abilities, overlays or buttons");
  }
  const Roster stored = compact ? Roster{} : read_roster(in);
  CharacterState state = blank_state();
  read_fields(in, state);
  if (!in.ok()) {
    return state;
  }
  const Result<CharacterState> taken = translate(state, compact ? own : stored, own, blueprint);
  if (const Status status = taken ? check_state(*taken, blueprint) : taken.error(); !status) {
    in.fail(status.error().message);
    return state;
  }
  return *taken;
}

}  // namespace detail

Bytes write_snapshot(const Character& character, SnapshotForm form) {
  Writer out;
  write_character(out, character, form);
  return seal(Format::snapshot, out.bytes);
}

Result<CharacterState> read_snapshot(ByteView bytes, const Blueprint& blueprint) {
  Reader in = open(Format::snapshot, bytes);
  const CharacterState state = read_character(in, blueprint);
  return in.finish() ? Result{state} : in.error();
}

Bytes write_movers(std::span<const MoverState> movers) {
  Writer out;
  write_mover_list(out, movers);
  return seal(Format::movers, out.bytes);
}

Result<std::vector<MoverState>> read_movers(ByteView bytes) {
  Reader in = open(Format::movers, bytes);
  std::vector<MoverState> movers = read_mover_list(in);
  return in.finish() ? Result{std::move(movers)} : in.error();
}

Bytes write_inputs(const InputRun& run) {
  Writer out;
  out.u32(run.first_tick);
  out.u32(run.inputs.size());
  const Input none;
  const Input* before = &none;
  for (const Input& input : run.inputs) {
    write_input(out, input, *before);
    before = &input;
  }
  return seal(Format::inputs, out.bytes);
}

Result<InputRun> read_inputs(ByteView bytes) {
  Reader in = open(Format::inputs, bytes);
  InputRun run{in.u32(), {}};
  run.inputs.resize(in.count(1, max_inputs, "inputs"));
  Input latest;
  for (Input& input : run.inputs) {
    read_input(in, latest);
    input = latest;
  }
  return in.finish() ? Result{std::move(run)} : in.error();
}

std::uint64_t fingerprint(const Blueprint& blueprint) {
  Writer out;
  write_settings(out, blueprint.settings());
  return fnv1a(out.bytes);
}

}  // namespace surefoot
