// The functions that read a character's outputs.
#include "handles.hpp"
#include "surefoot/movement.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

constexpr std::size_t max_drawings = 256;

AbilityMask refused_mask(const Character& character) {
  AbilityMask mask = 0;
  AbilityMask bit = 1;
  for (const std::string& name : character.blueprint().abilities()) {
    mask |= character.refusal(Name{name}) ? bit : 0;
    bit <<= 1U;
  }
  return mask;
}

}  // namespace

sf_status sf_character_body(const sf_character* character, sf_body* out) {
  SF_REQUIRE(character, out);
  const Character& hero = character->get();
  const CharacterState& state = hero.state();
  const Condition condition = hero.condition();
  const AbilityMask refused = refused_mask(hero);
  return write(
      out, {.grounded = to_bool(hero.grounded()),
            .position = to_c(hero.position()),
            .velocity = to_c(hero.velocity()),
            .ground_velocity = to_c(state.has(CharacterState::drifting) ? Vec3f{} : state.ground_velocity),
            .up = to_c(hero.view().up()),
            .rotation = to_c(hero.pose().rotation),
            .yaw = hero.yaw(),
            .view_yaw = state.view_yaw,
            .pitch = state.pitch,
            .time = state.time,
            .eye_height = hero.eye_height(),
            .step_offset = hero.step_offset(),
            .stamina = condition.stamina,
            .hull = to_c(hero.hull()),
            .abilities = static_cast<uint32_t>(state.active),
            .overlays = state.overlays,
            .refused = static_cast<uint32_t>(refused),
            .solid = to_bool(condition.solid),
            .invulnerable = to_bool(condition.invulnerable),
            .has_hit = to_bool(hero.marks().hit.has_value()),
            .has_aim = to_bool(hero.marks().aim.has_value()),
            .hit = to_c(hero.marks().hit.value_or(Vec3{})),
            .aim = to_c(hero.marks().aim.value_or(Vec3{})),
            .more_abilities = static_cast<uint32_t>(state.active >> 32U),
            .more_refused = static_cast<uint32_t>(refused >> 32U)});
}

sf_status sf_character_position(const sf_character* character, sf_vec3* out) {
  SF_REQUIRE(character, out);
  *out = to_c(character->get().position());
  return SF_OK;
}

sf_status sf_character_velocity(const sf_character* character, sf_vec3* out) {
  SF_REQUIRE(character, out);
  *out = to_c(character->get().velocity());
  return SF_OK;
}

sf_bool sf_character_grounded(const sf_character* character) {
  return to_bool(character != nullptr && character->get().grounded());
}

sf_status sf_character_wanted_velocity(const sf_character* character, sf_vec3* out) {
  SF_REQUIRE(character, out);
  const Character& hero = character->get();
  const Animator legs = hero.animator();
  const Vec3 wish = hero.view().from_local({legs.sideways, 0, -legs.forward}, hero.yaw());
  *out = to_c(wish * hero.view().movement().keys.speed);
  return SF_OK;
}

sf_status sf_character_pose(const sf_character* character, double fraction, sf_pose* out) {
  SF_REQUIRE(character, out);
  SF_ARGUMENT(usable(fraction), "the fraction must be finite");
  *out = to_c(character->get().pose_at(fraction));
  return SF_OK;
}

sf_status sf_character_step_offset(const sf_character* character, double fraction, double* out) {
  SF_REQUIRE(character, out);
  SF_ARGUMENT(usable(fraction), "the fraction must be finite");
  *out = character->get().step_offset_at(fraction);
  return SF_OK;
}

sf_status sf_character_long_body(const sf_character* character, double fraction, sf_long_body* out) {
  static_assert(static_cast<int>(AnimalGait::back) == SF_ANIMAL_BACK);
  SF_REQUIRE(character, out);
  SF_ARGUMENT(usable(fraction), "the fraction must be finite");
  const Character& hero = character->get();
  return write(out, {.gait = static_cast<int32_t>(hero.gait()),
                     .hull_length = hero.hull().length,
                     .body_pitch = hero.body_pitch_at(fraction)});
}

uint32_t sf_character_seat(const sf_character* character) {
  return character != nullptr ? character->get().seat() : no_collider;
}

uint32_t sf_character_rider(const sf_character* character) {
  return character != nullptr ? character->get().rider() : no_collider;
}

sf_status sf_character_ground(const sf_character* character, sf_ground* out) {
  SF_REQUIRE(character, out);
  return write(out, to_c(character->get().ground()));
}

sf_status sf_character_last_move(const sf_character* character, sf_move* out) {
  SF_REQUIRE(character, out);
  return write(out, to_c(character->get().last_move()));
}

sf_status sf_character_animator(const sf_character* character, sf_animator* out) {
  SF_REQUIRE(character, out);
  return write(out, to_c(character->get().animator()));
}

uint32_t sf_character_event_count(const sf_character* character) {
  return character != nullptr ? count_of(character->get().events().size()) : 0;
}

sf_status sf_character_event(const sf_character* character, uint32_t index, sf_event* out) {
  SF_REQUIRE(character, out);
  const Events& events = character->get().events();
  return index < events.size() ? write(out, to_c(events[index])) : fail_index(__func__, index, events.size());
}

const char* sf_event_type_name(int32_t type) {
  const std::optional<EventType> known = enumerator(type, EventType::move_ended);
  return known ? to_string(*known) : nullptr;
}

const char* sf_reason_name(int32_t reason) {
  const std::optional<Reason> known = enumerator(reason, Reason::too_large);
  return known ? to_string(*known) : nullptr;
}

sf_status sf_character_refusal(const sf_character* character, const char* ability, sf_refusal* out) {
  SF_REQUIRE(character, ability, out);
  return write(out, to_c(character->get().refusal(ability)));
}

sf_bool sf_character_active(const sf_character* character, const char* ability) {
  return to_bool(character != nullptr && character->get().active(name_of(ability)));
}

sf_bool sf_character_overlay_on(const sf_character* character, const char* overlay) {
  return to_bool(character != nullptr && character->get().overlay_on(name_of(overlay)));
}

sf_bool sf_character_in_zone(const sf_character* character, const char* zone) {
  return to_bool(character != nullptr && character->get().view().in_zone(name_of(zone)));
}

sf_bool sf_character_has_modifier(const sf_character* character, const char* name) {
  return to_bool(character != nullptr && character->get().view().has_modifier(name_of(name)));
}

sf_bool sf_character_has_layered_move(const sf_character* character, const char* name) {
  return to_bool(character != nullptr && character->get().view().has_layered_move(name_of(name)));
}

double sf_character_modified(const sf_character* character, int32_t stat, double value) {
  return character != nullptr && is_stat(stat)
             ? character->get().view().modified(static_cast<Stat>(stat), value)
             : value;
}

sf_status sf_character_set_debug(sf_character* character, sf_bool on) {
  SF_REQUIRE(character);
  if (on == 0) {
    character->drawings.reset();
  } else if (!character->drawings) {
    character->drawings = std::make_unique<sf_character::Drawings>();
    std::vector<DebugShape>& shapes = character->drawings->shapes;
    shapes.reserve(max_drawings);
    character->drawings->sink = [&shapes](const DebugShape& shape) {
      if (shapes.size() < max_drawings) {
        shapes.push_back(shape);
      }
    };
  }
  character->get().set_debug(character->drawings ? &character->drawings->sink : nullptr);
  return SF_OK;
}

uint32_t sf_character_debug_count(const sf_character* character) {
  return character != nullptr && character->drawings ? count_of(character->drawings->shapes.size()) : 0;
}

sf_status sf_character_debug_shape(const sf_character* character, uint32_t index, sf_debug_shape* out) {
  SF_REQUIRE(character, out);
  if (const uint32_t count = sf_character_debug_count(character); index >= count) {
    return fail_index(__func__, index, count);
  }
  return write(out, to_c(character->drawings->shapes[index]));
}
