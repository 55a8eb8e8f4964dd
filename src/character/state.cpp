#include "surefoot/state.hpp"

#include <cstring>

#include "character/buttons.hpp"
#include "math/digest.hpp"

namespace surefoot {
namespace {

using State = CharacterState;
using Type = StateField::Type;

constexpr std::size_t foothold = offsetof(State, foothold);
constexpr std::size_t presentation = offsetof(State, presentation);

constexpr auto fields = std::to_array<StateField>({
    {"position", Type::f64, offsetof(State, position), 3, 24},
    {"velocity", Type::f64, offsetof(State, velocity), 3, 24},
    {"momentum", Type::f64, offsetof(State, momentum), 3, 24},
    {"spawn", Type::f64, offsetof(State, spawn), 3, 24},
    {"frame", Type::f64, offsetof(State, frame), 4, 32},
    {"yaw", Type::f64, offsetof(State, yaw), 1, 8},
    {"view_yaw", Type::f64, offsetof(State, view_yaw), 1, 8},
    {"pitch", Type::f64, offsetof(State, pitch), 1, 8},
    {"time", Type::f64, offsetof(State, time), 1, 8},
    {"hull_radius", Type::f64, offsetof(State, hull_radius), 1, 8},
    {"hull_height", Type::f64, offsetof(State, hull_height), 1, 8},
    {"foothold.normal", Type::f32, foothold + offsetof(Foothold, normal), 3, 12},
    {"foothold.tangent_normal", Type::f32, foothold + offsetof(Foothold, tangent_normal), 3, 12},
    {"foothold.offset", Type::f32, foothold + offsetof(Foothold, offset), 3, 12},
    {"foothold.slip", Type::f32, foothold + offsetof(Foothold, slip), 3, 12},
    {"foothold.collider", Type::u32, foothold + offsetof(Foothold, collider), 1, 4},
    {"foothold.walkable", Type::flag, foothold + offsetof(Foothold, walkable), 1, 1},
    {"foothold.grounded", Type::flag, foothold + offsetof(Foothold, grounded), 1, 1},
    {"foothold.found", Type::flag, foothold + offsetof(Foothold, found), 1, 1},
    {"foothold.wedged", Type::flag, foothold + offsetof(Foothold, wedged), 1, 1},
    {"ground_velocity", Type::f32, offsetof(State, ground_velocity), 3, 12},
    {"chosen_up", Type::f32, offsetof(State, chosen_up), 3, 12},
    {"ground_friction", Type::f32, offsetof(State, ground_friction), 1, 4},
    {"spawn_yaw", Type::f32, offsetof(State, spawn_yaw), 1, 4},
    {"step_offset", Type::f32, offsetof(State, step_offset), 1, 4},
    {"triggers", Type::u32, offsetof(State, triggers), 2 * max_triggers, 32},
    {"hull_length", Type::f32, offsetof(State, hull_length)},
    {"active", Type::u64, offsetof(State, active), 1, 4},
    {"stopping", Type::u64, offsetof(State, stopping), 1, 4},
    {"ability_ages", Type::u16, offsetof(State, ability_ages), max_abilities, 48},
    {"button_ages", Type::u16, offsetof(State, button_ages), max_buttons, 24},
    {"air_age", Type::u16, offsetof(State, air_age), 1, 2},
    {"modifier_count", Type::u8, offsetof(State, modifier_count)},
    {"layered_move_count", Type::u8, offsetof(State, layered_move_count)},
    {"overlays", Type::u32, offsetof(State, overlays), 1, 2},
    {"requested_overlays", Type::u32, offsetof(State, requested_overlays), 1, 2},
    {"buttons", Type::u32, offsetof(State, buttons), 1, 2},
    {"flags", Type::u16, offsetof(State, flags), 1, 2},
    {"button_users", Type::u8, offsetof(State, button_users), max_buttons, 12},
    {"last_ability", Type::u8, offsetof(State, last_ability), 1, 1},
    {"hull_shape", Type::u8, offsetof(State, hull_shape), 1, 1},
    {"memory", Type::u8, offsetof(State, memory), ability_memory_bytes, 108},
    {"body_pitch", Type::f32, offsetof(State, body_pitch)},
    {"modifiers", Type::u64, offsetof(State, modifiers), sizeof(State::modifiers) / 8},
    {"layered_moves", Type::u64, offsetof(State, layered_moves), sizeof(State::layered_moves) / 8},
    {"presentation.marks", Type::f64, presentation + offsetof(Presentation, marks), 9},
    {"presentation.move", Type::f64, presentation + offsetof(Presentation, move_right), 3},
    {"presentation.speeds", Type::f32, presentation + offsetof(Presentation, layered_speed), 3},
    {"presentation.frame_collider", Type::u32, presentation + offsetof(Presentation, frame_collider)},
    {"presentation.ended_move", Type::u32, presentation + offsetof(Presentation, ended_move)},
    {"presentation.counts", Type::u8, presentation + offsetof(Presentation, flags), 12},
});

}  // namespace

std::size_t StateField::bytes() const {
  constexpr std::array<std::size_t, 7> sizes{8, 4, 4, 2, 1, 1, 8};
  return sizes[static_cast<std::size_t>(type)] * count;
}

std::span<const StateField> state_fields() { return fields; }

const char* first_difference(const CharacterState& a, const CharacterState& b) {
  for (const StateField& field : fields) {
    if (std::memcmp(reinterpret_cast<const char*>(&a) + field.offset,
                    reinterpret_cast<const char*>(&b) + field.offset, field.bytes()) != 0) {
      return field.name;
    }
  }
  return nullptr;
}

CharacterState blank_state() {
  CharacterState state;
  state.ability_ages.fill(long_ago);
  state.button_ages.fill(long_ago);
  state.button_users.fill(Buttons::spent);
  return state;
}

// A mask keeps its low bits, because it lies in memory with its lowest byte first.
NarrowState to_narrow(const CharacterState& state) {
  NarrowState narrow_state{};
  std::uint8_t* place = narrow_state.data();
  for (const StateField& field : fields) {
    std::memcpy(place, reinterpret_cast<const char*>(&state) + field.offset, field.narrow_bytes);
    place += field.narrow_bytes;
  }
  return narrow_state;
}

CharacterState from_narrow(const NarrowState& narrow_state) {
  CharacterState state = blank_state();
  const std::uint8_t* place = narrow_state.data();
  for (const StateField& field : fields) {
    std::memcpy(reinterpret_cast<char*>(&state) + field.offset, place, field.narrow_bytes);
    place += field.narrow_bytes;
  }
  return state;
}

// Stored runs hold hashes, so a state that fits in a NarrowState has the hash that release 0.1.0 gave it.
std::uint64_t hash(const CharacterState& state) {
  const NarrowState narrow_state = to_narrow(state);
  const std::uint64_t sum = detail::digest(detail::digest_start, narrow_state);
  CharacterState whole = from_narrow(narrow_state);
  // The state has no padding, and the presentation is last.
  if (std::memcmp(reinterpret_cast<const char*>(&whole), reinterpret_cast<const char*>(&state),
                  presentation) == 0) {
    return sum;
  }
  whole = state;
  whole.presentation = {};
  return detail::digest(sum, whole);
}

}  // namespace surefoot
