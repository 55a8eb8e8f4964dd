#include "rollback/difference.hpp"

#include <cstring>

#include "character/compiled.hpp"
#include "character/text.hpp"

namespace surefoot::detail {
namespace {

using Type = StateField::Type;

ByteView element(const CharacterState& state, const StateField& field, std::size_t index) {
  const std::size_t width = field.bytes() / field.count;
  return {reinterpret_cast<const std::uint8_t*>(&state) + field.offset + index * width, width};
}

double number(ByteView bytes, Type type) {
  Reader in{Format::recording, bytes};
  if (type == Type::f64) {
    return in.f64();
  }
  return type == Type::f32 ? in.f32() : static_cast<double>(in.whole(bytes.size()));
}

/// The name of the ability or button that an array element belongs to.
std::string owner(std::string_view field, std::size_t index, AbilityMask active, const Roster& roster) {
  if (field.starts_with("button_") && index < roster.buttons.size()) {
    return roster.buttons[index];
  }
  for (std::size_t id = 0; id < roster.abilities.size(); ++id) {
    const Roster::Slot& slot = roster.abilities[id];
    const bool remembers = index >= slot.memory_offset && index - slot.memory_offset < slot.memory_size &&
                           (!slot.shared || (active & bit(id)) != 0);
    if ((field == "ability_ages" && id == index) || (field == "memory" && remembers)) {
      return slot.name;
    }
  }
  return {};
}

std::string element_name(const StateField& field, std::size_t index, AbilityMask active,
                         const Roster& roster) {
  const std::string name = field.name;
  if (field.count == 1) {
    return field.name;
  }
  if ((field.type == Type::f64 || field.type == Type::f32) && field.count <= 4) {
    return name + '.' + "xyzw"[index];
  }
  const std::string owner_name = owner(name, index, active, roster);
  return name + '[' + std::to_string(index) + ']' + (owner_name.empty() ? "" : " (" + owner_name + ')');
}

std::string bit_names(std::string_view field, ByteView bytes, const Roster& roster) {
  std::vector<std::string> all;
  if (field == "active" || field == "stopping") {
    for (const Roster::Slot& slot : roster.abilities) {
      all.push_back(slot.name);
    }
  } else if (field == "buttons" || field.ends_with("overlays")) {
    all = field == "buttons" ? roster.buttons : roster.overlays;
  } else {
    return {};
  }
  std::vector<std::string> on;
  for (const std::size_t place :
       Each{Reader{Format::recording, bytes}.whole(bytes.size()) & first_bits(all.size())}) {
    on.push_back(all[place]);
  }
  return on.empty() ? "none" : join(on);
}

}  // namespace

std::optional<Difference> find_difference(const CharacterState& recorded, const CharacterState& replayed,
                                          std::uint64_t compared, const Roster& roster) {
  for (const StateField& field : state_fields()) {
    for (std::size_t i = 0; i < field.count && (compared & 1U) != 0; ++i) {
      const ByteView was = element(recorded, field, i);
      const ByteView now = element(replayed, field, i);
      if (std::memcmp(was.data(), now.data(), was.size()) != 0) {
        const double before = number(was, field.type);
        const double after = number(now, field.type);
        return Difference{0,
                          element_name(field, i, recorded.active, roster),
                          before,
                          after,
                          bit_names(field.name, was, roster),
                          bit_names(field.name, now, roster)};
      }
    }
    compared >>= 1U;
  }
  return std::nullopt;
}

}  // namespace surefoot::detail
