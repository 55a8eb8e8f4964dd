// Validates a state that was read from a file or a network, so that a tick can use it safely.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "character/compiled.hpp"
#include "surefoot/limits.hpp"
#include "surefoot/snapshot.hpp"

namespace surefoot {
namespace {

using detail::bit;

/// This is a thousand times the largest input, and its square is still finite in a float.
constexpr double max_number = 1e15;
/// The tolerance on a squared length. It allows for a unit vector that was rounded to floats.
constexpr double unit_rounding = 1e-3;
/// This is larger than any setting allows (m). The height has no such limit, because end caps can make it
/// anything.
constexpr double max_radius = 1e6;

template <class Number>
bool all_usable(const CharacterState& state, const StateField& field) {
  for (std::size_t i = 0; i < field.count; ++i) {
    Number number = 0;
    std::memcpy(&number, reinterpret_cast<const char*>(&state) + field.offset + i * sizeof number,
                sizeof number);
    if (!(std::abs(number) <= max_number)) {
      return false;
    }
  }
  return true;
}

bool all_flags(const CharacterState& state, const StateField& field) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(&state) + field.offset;
  return std::all_of(first, first + field.count, [](std::uint8_t value) { return value <= 1; });
}

Status check_numbers(const CharacterState& state) {
  for (const StateField& field : state_fields()) {
    if ((field.type == StateField::Type::f64 && !all_usable<double>(state, field)) ||
        (field.type == StateField::Type::f32 && !all_usable<float>(state, field))) {
      return Error{std::string{field.name} + " is not finite, or is absurdly large"};
    }
    if (field.type == StateField::Type::flag && !all_flags(state, field)) {
      return Error{std::string{field.name} + " is neither 0 nor 1"};
    }
  }
  return {};
}

bool unit_or_zero(Vec3 v) { return v == Vec3{} || std::abs(length_squared(v) - 1) < unit_rounding; }

bool is_hull(const CharacterState& state) {
  const double min_height = state.hull_shape == HullShape::capsule ? 2 * state.hull_radius : 0;
  return state.hull_shape <= HullShape::box && state.hull_radius > 0 && state.hull_radius <= max_radius &&
         state.hull_height > min_height;
}

bool is_long_body(const CharacterState& state) {
  return state.hull_shape == HullShape::capsule && state.hull_length > 2 * state.hull_radius &&
         state.hull_length <= limits::max_hull_length && std::abs(state.body_pitch) <= limits::max_body_pitch;
}

/// Describes what is wrong with the hull, the angles or the foothold. The result is null if nothing is.
const char* body_fault(const CharacterState& state) {
  const auto [x, y, z, w] = state.frame;
  // This tolerance is much tighter than a direction's, because the frame rotates every vector in a tick.
  constexpr double frame_rounding = 1e-9;
  if (std::abs(x * x + y * y + z * z + w * w - 1) > frame_rounding) {
    return "frame is not a rotation";
  }
  if (!is_hull(state)) {
    return "hull_shape, hull_radius and hull_height make no hull";
  }
  if (state.hull_length == 0 ? state.body_pitch != 0 : !is_long_body(state)) {
    return "hull_length and body_pitch make no long body";
  }
  if (state.time < 0) {
    return "time is negative";
  }
  if (std::abs(state.yaw) > 180 || std::abs(state.view_yaw) > 180 || std::abs(state.spawn_yaw) > 180) {
    return "a yaw is not from -180 to 180";
  }
  if (std::abs(state.pitch) > 90) {
    return "pitch is not from -90 to 90";
  }
  if (!unit_or_zero(state.foothold.normal) || !unit_or_zero(state.foothold.tangent_normal)) {
    return "a normal of the foothold is not a unit vector";
  }
  if (!unit_or_zero(state.chosen_up)) {
    return "chosen_up is not a unit vector";
  }
  return state.ground_friction < 0 ? "ground_friction is negative" : nullptr;
}

bool all_usable(std::initializer_list<double> numbers) {
  return std::all_of(numbers.begin(), numbers.end(),
                     [](double number) { return std::abs(number) <= max_number; });
}

bool is_sound(const Modifier& modifier) {
  return all_usable({modifier.amount, modifier.ends_at}) && modifier.stat <= Stat::jump_speed &&
         (modifier.action == Action::add || (modifier.action == Action::multiply && modifier.amount >= 0));
}

bool is_sound(const LayeredMove& move) {
  return all_usable({length(move.point), length(move.vector), move.speed, move.radius, move.seconds_left}) &&
         move.seconds_left >= 0 && move.action >= Action::move_to && move.action <= Action::radial_push &&
         move.blend <= Blend::add;
}

template <class T, std::size_t Capacity>
bool all_sound(const std::array<T, Capacity>& list, std::size_t count) {
  return count <= Capacity &&
         std::all_of(list.data(), list.data() + count, [](const T& entry) { return is_sound(entry); });
}

Status check_abilities(const CharacterState& state, const Blueprint& blueprint) {
  const detail::Compiled& compiled = blueprint.compiled();
  const std::size_t count = compiled.abilities.size();
  if (((state.active | state.stopping) & ~detail::first_bits(count)) != 0 ||
      (state.last_ability != no_ability && state.last_ability >= count) ||
      (state.requested_overlays & ~detail::first_bits(compiled.overlay_names.names.size())) != 0 ||
      (state.buttons & ~detail::first_bits(compiled.button_names.names.size())) != 0) {
    return Error{"it uses an ability, overlay or button that this character does not have"};
  }
  if (state.overlays != compiled.overlays_for(state.active, state.requested_overlays)) {
    return Error{"overlays are not those that its abilities and requests switch on"};
  }
  detail::Body body;
  body.state = state;
  body.compiled = &compiled;
  body.resolved = compiled.resolve(state.overlays);
  for (std::size_t id = 0; id < count; ++id) {
    const Ability& ability = *body.resolved.abilities[id];
    const std::string& name = compiled.ability_names.texts[id];
    const bool running = (state.active & bit(id)) != 0;
    if (const AbilityMask rivals = state.active & ability.links.rivals & ~bit(id); running && rivals != 0) {
      return Error{"'" + name + "' and '" + compiled.ability_names.texts[detail::highest(rivals)] +
                   "' cannot both be running"};
    }
    if ((running || !ability.traits.memory_while_running) && !ability.memory_is_sound(View{body})) {
      return Error{"the memory of '" + name + "' makes no sense"};
    }
  }
  return {};
}

}  // namespace

Status check_state(const CharacterState& state, const Blueprint& blueprint) {
  if (Status status = check_numbers(state); !status) {
    return status;
  }
  if (const char* fault = body_fault(state)) {
    return Error{fault};
  }
  if (!all_sound(state.modifiers, state.modifier_count) ||
      !all_sound(state.layered_moves, state.layered_move_count)) {
    return Error{"a modifier or a layered move makes no sense"};
  }
  return check_abilities(state, blueprint);
}

}  // namespace surefoot
