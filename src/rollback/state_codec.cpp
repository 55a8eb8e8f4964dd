#include "rollback/state_codec.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "character/buttons.hpp"
#include "character/compiled.hpp"
#include "rollback/values.hpp"

namespace surefoot::detail {
namespace {

static_assert(std::endian::native == std::endian::little,
              "fields and ability memory are stored as they lie in memory");

/// A field's tag is derived from its name and type, so no table of numbers has to be maintained.
std::uint16_t tag_of(const StateField& field) {
  const std::uint32_t hash = Name{field.name}.hash();
  return static_cast<std::uint16_t>((hash ^ (hash >> 16U)) + static_cast<std::uint32_t>(field.type));
}

/// A field as version 1 stored it. Its masks were half as wide.
StateField as_version_1(StateField field) {
  if (field.count == 1 && field.narrow_bytes == field.bytes() / 2 && field.narrow_bytes > 0) {
    field.type = field.type == StateField::Type::u64 ? StateField::Type::u32 : StateField::Type::u16;
  }
  return field;
}

ByteView bytes_of(const CharacterState& state, const StateField& field) {
  return {reinterpret_cast<const std::uint8_t*>(&state) + field.offset, field.bytes()};
}

void write_texts(Writer& out, const std::vector<std::string>& texts) {
  out.u8(texts.size());
  for (const std::string& text : texts) {
    out.text(text);
  }
}

std::vector<std::string> read_texts(Reader& in, std::size_t max, const char* what) {
  std::vector<std::string> texts(in.up_to(max, what));
  for (std::string& text : texts) {
    text = in.text();
  }
  return texts;
}

std::optional<std::size_t> index_in(const std::vector<std::string>& texts, const std::string& text) {
  const auto found = std::find(texts.begin(), texts.end(), text);
  return found != texts.end() ? std::optional{static_cast<std::size_t>(found - texts.begin())} : std::nullopt;
}

class Translation {
 public:
  Translation(const CharacterState& stored, const Roster& from, const Roster& to, const Compiled& compiled)
      : stored_{stored}, from_{from}, to_{to}, compiled_{compiled}, state{stored} {
    const CharacterState blank = blank_state();
    state.active = state.stopping = 0;
    state.requested_overlays = state.buttons = 0;
    state.ability_ages = blank.ability_ages;
    state.button_ages = blank.button_ages;
    state.button_users = blank.button_users;
    state.memory = blank.memory;
    state.last_ability = current_id(stored.last_ability, no_ability);
    state.presentation.jumper = current_id(stored.presentation.jumper, no_ability);
    if (AbilityId& animated = state.presentation.animated; animated < max_abilities) {
      animated = current_id(animated, Presentation::outdated);
    }
  }

  Status abilities() {
    for (std::size_t id = 0; id < from_.abilities.size(); ++id) {
      const Roster::Slot& old = from_.abilities[id];
      const bool running = (stored_.active & bit(id)) != 0;
      const AbilityId now = current_id(id, no_ability);
      if (now == no_ability && running) {
        return Error{"'" + old.name + "' is running, and this character has no such ability"};
      }
      if (now == no_ability) {
        continue;
      }
      state.active |= running ? bit(now) : 0;
      state.stopping |= (stored_.stopping & bit(id)) != 0 ? bit(now) : 0;
      state.ability_ages[now] = stored_.ability_ages[id];
      if (running || !old.shared) {
        if (Status status = memory(old, now, running); !status) {
          return status;
        }
      }
    }
    return {};
  }

  Status overlays() {
    for (const std::size_t id : Each{stored_.requested_overlays}) {
      const auto now = index_in(to_.overlays, from_.overlays[id]);
      if (!now) {
        return Error{"'" + from_.overlays[id] + "' is on, and this character has no such overlay"};
      }
      state.requested_overlays |= bit<OverlayMask>(*now);
    }
    return {};
  }

  void buttons() {
    for (std::size_t id = 0; id < from_.buttons.size(); ++id) {
      if (const auto now = index_in(to_.buttons, from_.buttons[id])) {
        const AbilityId user = stored_.button_users[id];
        state.buttons |= (stored_.buttons & bit(id)) != 0 ? bit<ButtonMask>(*now) : 0;
        state.button_ages[*now] = stored_.button_ages[id];
        state.button_users[*now] = user == no_ability ? user : current_id(user, Buttons::spent);
      }
    }
  }

 private:
  /// The current id of the ability that has the same name and kind as a stored one.
  [[nodiscard]] AbilityId current_id(std::size_t stored_id, AbilityId otherwise) const {
    for (std::size_t id = 0; id < to_.abilities.size() && stored_id < from_.abilities.size(); ++id) {
      const Roster::Slot& old = from_.abilities[stored_id];
      if (to_.abilities[id].kind == old.kind && to_.abilities[id].name == old.name) {
        return static_cast<AbilityId>(id);
      }
    }
    return otherwise;
  }

  /// Memory may grow at its end, where the new bytes are zero. It may shrink only by bytes that are zero.
  Status memory(const Roster::Slot& old, AbilityId id, bool running) {
    const Roster::Slot& now = to_.abilities[id];
    const ByteView kept = ByteView{stored_.memory}.subspan(old.memory_offset, old.memory_size);
    const std::size_t room = running || !now.shared ? now.memory_size : 0;
    const std::size_t size = std::min(kept.size(), room);
    if (std::any_of(kept.begin() + size, kept.end(), [](std::uint8_t byte) { return byte != 0; })) {
      return Error{"'" + old.name + "' remembers " + std::to_string(kept.size()) +
                   " bytes, and in this character it has room for " + std::to_string(room)};
    }
    std::copy_n(kept.begin(), size, state.memory.begin() + now.memory_offset);
    if (room == 0 || old.tuning.kind() == Value::Kind::none || old.tuning == now.tuning) {
      return {};
    }
    const Status retuned = compiled_.abilities[id].objects[0]->retune(
        {state.memory.data() + now.memory_offset, room}, old.tuning);
    return retuned ? Status{} : Error{"'" + old.name + "': " + retuned.error().message};
  }

  const CharacterState& stored_;
  const Roster& from_;
  const Roster& to_;
  const Compiled& compiled_;

 public:
  CharacterState state;
};

}  // namespace

Roster roster_of(const Blueprint& blueprint) {
  const Compiled& compiled = blueprint.compiled();
  Roster roster{{}, compiled.overlay_names.texts, compiled.button_names.texts};
  roster.abilities.reserve(compiled.abilities.size());
  for (std::size_t id = 0; id < compiled.abilities.size(); ++id) {
    const Ability& base = *compiled.abilities[id].objects[0];
    std::size_t size = 0;
    for (const auto& variant : compiled.abilities[id].objects) {
      size = std::max(size, variant->traits.memory);
    }
    roster.abilities.push_back(
        {compiled.ability_names.texts[id], base.links.kind,
         static_cast<std::uint16_t>(base.links.memory_offset), static_cast<std::uint16_t>(size),
         base.traits.memory_while_running && !base.keys.concurrent, compiled.tunings[id]});
  }
  return roster;
}

void write_layout(Writer& out, const Roster& roster) {
  out.u8(roster.abilities.size());
  for (const Roster::Slot& slot : roster.abilities) {
    out.text(slot.name);
    out.name(slot.kind);
    out.u16(slot.memory_offset);
    out.u16(slot.memory_size);
    out.u8(slot.shared ? 1 : 0);
  }
  write_texts(out, roster.overlays);
  write_texts(out, roster.buttons);
}

void write_roster(Writer& out, const Roster& roster) {
  write_layout(out, roster);
  for (const Roster::Slot& slot : roster.abilities) {
    write_value(out, slot.tuning);
  }
}

Roster read_roster(Reader& in) {
  Roster roster;
  roster.abilities.resize(in.up_to(max_abilities, "the count of abilities"));
  for (Roster::Slot& slot : roster.abilities) {
    slot = {in.text(), in.name(), in.u16(), in.u16(), in.flag("a flag")};
    if (std::size_t{slot.memory_offset} + slot.memory_size > ability_memory_bytes) {
      in.fail("the memory of '" + slot.name + "' lies outside the state");
    }
  }
  roster.overlays = read_texts(in, max_overlays, "the count of overlays");
  roster.buttons = read_texts(in, max_buttons, "the count of buttons");
  for (Roster::Slot& slot : roster.abilities) {
    slot.tuning = in.is_version_1() ? Value{} : read_value(in);
  }
  return roster;
}

void write_fields(Writer& out, const CharacterState& state, const CharacterState& base, bool name_all) {
  const std::size_t count_at = out.bytes.size();
  out.u8(0);
  for (const StateField& field : state_fields()) {
    const ByteView now = bytes_of(state, field);
    const std::size_t width = field.bytes() / field.count;
    const auto same = [&](std::size_t i) {
      return std::memcmp(&now[i * width], &bytes_of(base, field)[i * width], width) == 0;
    };
    std::size_t first = 0;
    std::size_t end =
        std::memcmp(now.data(), bytes_of(base, field).data(), now.size()) != 0 ? field.count : 0;
    while (first < end && same(first)) {
      ++first;
    }
    while (first < end && same(end - 1)) {
      --end;
    }
    if (first < end || name_all) {
      ++out.bytes[count_at];
      out.u16(tag_of(field));
      out.varint(first);
      out.varint(end - first);
      out.append(now.subspan(first * width, (end - first) * width));
    }
  }
}

std::uint64_t read_fields(Reader& in, CharacterState& state) {
  std::vector<StateField> fields(state_fields().begin(), state_fields().end());
  if (in.is_version_1()) {
    std::transform(fields.begin(), fields.end(), fields.begin(), as_version_1);
  }
  // Earlier states name the padding that these two fields have replaced. It was always zero.
  fields.push_back({"unused_after_triggers", StateField::Type::u32, offsetof(CharacterState, hull_length)});
  fields.push_back({"unused_after_memory", StateField::Type::u32, offsetof(CharacterState, body_pitch)});
  std::array<std::uint16_t, 64> tags{};
  std::transform(fields.begin(), fields.end(), tags.begin(), tag_of);
  std::uint64_t seen = 0;
  for (std::size_t left = in.u8(); left > 0 && in.ok(); --left) {
    const auto place = static_cast<std::size_t>(std::find(tags.begin(), tags.end(), in.u16()) - tags.begin());
    if (place >= fields.size()) {
      in.fail("its state has a field that this release does not know; a later one may have written it");
      break;
    }
    const StateField& field = fields[place];
    const std::size_t width = field.bytes() / field.count;
    const std::uint64_t first = in.is_version_1() ? in.u8() : in.varint();
    const std::uint64_t count = in.is_version_1() ? in.u8() : in.varint();
    if (first > field.count || count > field.count - first) {
      in.fail(std::string{field.name} + " has more than " + std::to_string(field.count) + " numbers");
      break;
    }
    const ByteView values = in.take(static_cast<std::size_t>(count) * width);
    if (field.type == StateField::Type::flag &&
        std::any_of(values.begin(), values.end(), [](std::uint8_t value) { return value > 1; })) {
      in.fail(std::string{field.name} + " is neither 0 nor 1");
      break;
    }
    std::copy(
        values.begin(), values.end(),
        reinterpret_cast<std::uint8_t*>(&state) + field.offset + static_cast<std::size_t>(first) * width);
    seen |= std::uint64_t{1} << place;
  }
  return seen;
}

Result<CharacterState> translate(const CharacterState& state, const Roster& from, const Roster& to,
                                 const Blueprint& blueprint) {
  if (((state.active | state.stopping) & ~first_bits(from.abilities.size())) != 0 ||
      ((state.overlays | state.requested_overlays) & ~first_bits(from.overlays.size())) != 0 ||
      (state.buttons & ~first_bits(from.buttons.size())) != 0) {
    return Error{"its state uses an ability, overlay or button that it does not name"};
  }
  Translation translation{state, from, to, blueprint.compiled()};
  for (const Status& status : {translation.abilities(), translation.overlays()}) {
    if (!status) {
      return status.error();
    }
  }
  translation.buttons();
  CharacterState& now = translation.state;
  now.overlays = blueprint.compiled().overlays_for(now.active, now.requested_overlays);
  return now;
}

}  // namespace surefoot::detail
