#include "surefoot/state.hpp"

#include <cstring>

#include "math/digest.hpp"

namespace surefoot {
namespace {

using State = CharacterState;
using Type = StateField::Type;

constexpr std::size_t foothold = offsetof(State, foothold);

constexpr auto fields = std::to_array<StateField>({
    {"position", Type::f64, offsetof(State, position), 3},
    {"velocity", Type::f64, offsetof(State, velocity), 3},
    {"momentum", Type::f64, offsetof(State, momentum), 3},
    {"spawn", Type::f64, offsetof(State, spawn), 3},
    {"frame", Type::f64, offsetof(State, frame), 4},
    {"yaw", Type::f64, offsetof(State, yaw), 1},
    {"view_yaw", Type::f64, offsetof(State, view_yaw), 1},
    {"pitch", Type::f64, offsetof(State, pitch), 1},
    {"time", Type::f64, offsetof(State, time), 1},
    {"hull_radius", Type::f64, offsetof(State, hull_radius), 1},
    {"hull_height", Type::f64, offsetof(State, hull_height), 1},
    {"foothold.normal", Type::f32, foothold + offsetof(Foothold, normal), 3},
    {"foothold.tangent_normal", Type::f32, foothold + offsetof(Foothold, tangent_normal), 3},
    {"foothold.offset", Type::f32, foothold + offsetof(Foothold, offset), 3},
    {"foothold.slip", Type::f32, foothold + offsetof(Foothold, slip), 3},
    {"foothold.collider", Type::u32, foothold + offsetof(Foothold, collider), 1},
    {"foothold.walkable", Type::flag, foothold + offsetof(Foothold, walkable), 1},
    {"foothold.grounded", Type::flag, foothold + offsetof(Foothold, grounded), 1},
    {"foothold.found", Type::flag, foothold + offsetof(Foothold, found), 1},
    {"foothold.wedged", Type::flag, foothold + offsetof(Foothold, wedged), 1},
    {"ground_velocity", Type::f32, offsetof(State, ground_velocity), 3},
    {"chosen_up", Type::f32, offsetof(State, chosen_up), 3},
    {"ground_friction", Type::f32, offsetof(State, ground_friction), 1},
    {"spawn_yaw", Type::f32, offsetof(State, spawn_yaw), 1},
    {"step_offset", Type::f32, offsetof(State, step_offset), 1},
    {"triggers", Type::u32, offsetof(State, triggers), 2 * max_triggers},
    {"active", Type::u32, offsetof(State, active), 1},
    {"stopping", Type::u32, offsetof(State, stopping), 1},
    {"ability_ages", Type::u16, offsetof(State, ability_ages), max_abilities},
    {"button_ages", Type::u16, offsetof(State, button_ages), max_buttons},
    {"air_age", Type::u16, offsetof(State, air_age), 1},
    {"overlays", Type::u16, offsetof(State, overlays), 1},
    {"requested_overlays", Type::u16, offsetof(State, requested_overlays), 1},
    {"buttons", Type::u16, offsetof(State, buttons), 1},
    {"flags", Type::u16, offsetof(State, flags), 1},
    {"button_users", Type::u8, offsetof(State, button_users), max_buttons},
    {"last_ability", Type::u8, offsetof(State, last_ability), 1},
    {"hull_shape", Type::u8, offsetof(State, hull_shape), 1},
    {"memory", Type::u8, offsetof(State, memory), ability_memory_bytes},
});

}  // namespace

std::size_t StateField::bytes() const {
  constexpr std::array<std::size_t, 6> sizes{8, 4, 4, 2, 1, 1};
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

std::uint64_t hash(const CharacterState& state) { return detail::digest(detail::digest_start, state); }

}  // namespace surefoot
