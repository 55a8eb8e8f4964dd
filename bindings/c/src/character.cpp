// Making, stepping and commanding a character.
#include "handles.hpp"
#include "surefoot/fixed_step.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_clock {  // NOLINT(readability-identifier-naming): the C header gives the name.
  FixedStep clock;
};

Character sf_character::copy() const {
  Character twin = get();
  twin.set_debug(nullptr);
  return twin;
}

// NOLINTNEXTLINE(readability-make-member-function-const): the drawings are the handle's own.
void sf_character::forget_drawings() {
  if (drawings) {
    drawings->shapes.clear();
  }
}

sf_status sf_character_create(const sf_blueprint* blueprint, const sf_vec3* feet, double yaw,
                              sf_character** out) {
  SF_REQUIRE(blueprint, out);
  const sf_vec3 spawn = feet != nullptr ? *feet : sf_vec3{};
  SF_ARGUMENT(usable(spawn) && usable(yaw), "the position and the yaw must be finite");
  *out = new sf_character{Character{blueprint->blueprint, from_c(spawn), yaw}};
  return SF_OK;
}

sf_status sf_character_copy(const sf_character* character, sf_character** out) {
  SF_REQUIRE(character, out);
  *out = new sf_character{character->copy()};
  return SF_OK;
}

void sf_character_destroy(sf_character* character) {
  if (character != nullptr && !character->is_lent()) {
    delete character;
  }
}

sf_status sf_character_step(sf_character* character, const sf_world* world, const sf_input* input,
                            double dt) {
  SF_REQUIRE(character, world);
  SF_OPTIONAL(input);
  Input taken;
  SF_TRY(from_c(input, taken));
  character->forget_drawings();
  const double before = character->get().state().time;
  const Events& events = character->get().step(world->source(), taken, dt);
  SF_ARGUMENT(character->get().state().time != before || events.find(EventType::input_refused) == nullptr,
              "the input must be finite, and dt from 0 to 3600 seconds");
  return SF_OK;
}

sf_status sf_character_sense(sf_character* character, const sf_world* world) {
  SF_REQUIRE(character, world);
  character->get().sense(world->source());
  return SF_OK;
}

sf_status sf_character_change(sf_character* character, const sf_world* world, const sf_blueprint* blueprint) {
  SF_REQUIRE(character, world, blueprint);
  character->get().change(world->source(), blueprint->blueprint);
  character->forget_drawings();
  return SF_OK;
}

sf_status sf_character_request(sf_character* character, const sf_world* world, int32_t action,
                               const char* target, const sf_input* input, sf_refusal* out) {
  SF_REQUIRE(character, world, target);
  SF_OPTIONAL(input, out);
  return sf_character_request_with(character, world, action, target, nullptr, input, out);
}

sf_status sf_character_request_with(sf_character* character, const sf_world* world, int32_t action,
                                    const char* target, const sf_request_details* details,
                                    const sf_input* input, sf_refusal* out) {
  SF_REQUIRE(character, world, target);
  SF_OPTIONAL(input, out);
  Request request;
  SF_TRY(from_c(action, target, details, request));
  Input taken;
  SF_TRY(from_c(input, taken));
  const Refusal refusal = character->get().request(world->source(), request, taken);
  return out != nullptr ? write(out, to_c(refusal)) : SF_OK;
}

sf_status sf_character_why_not(const sf_character* character, const sf_world* world, const char* ability,
                               const sf_input* input, sf_refusal* out) {
  SF_REQUIRE(character, world, ability, out);
  SF_OPTIONAL(input);
  Input taken;
  SF_TRY(from_c(input, taken));
  return write(out, to_c(character->get().why_not(world->source(), ability, taken)));
}

sf_status sf_character_teleport(sf_character* character, const sf_vec3* feet, const double* yaw) {
  SF_REQUIRE(character, feet);
  const bool done =
      character->get().teleport(from_c(*feet), yaw != nullptr ? std::optional{*yaw} : std::nullopt);
  SF_ARGUMENT(done, "the position and the yaw must be finite");
  return SF_OK;
}

sf_status sf_character_add_impulse(sf_character* character, const sf_vec3* change) {
  SF_REQUIRE(character, change);
  SF_ARGUMENT(character->get().add_impulse(from_c(*change)), "the change must be finite");
  return SF_OK;
}

sf_status sf_character_set_velocity(sf_character* character, const sf_vec3* velocity) {
  SF_REQUIRE(character, velocity);
  SF_ARGUMENT(character->get().set_velocity(from_c(*velocity)), "the velocity must be finite");
  return SF_OK;
}

sf_status sf_character_set_up(sf_character* character, const sf_vec3* up) {
  SF_REQUIRE(character, up);
  SF_ARGUMENT(character->get().set_up(from_c(*up)), "the direction must be finite");
  return SF_OK;
}

sf_status sf_character_set_spawn(sf_character* character, const sf_vec3* feet, double yaw) {
  SF_REQUIRE(character, feet);
  SF_ARGUMENT(character->get().set_spawn(from_c(*feet), yaw), "the position and the yaw must be finite");
  return SF_OK;
}

sf_status sf_character_respawn(sf_character* character, const sf_world* world) {
  SF_REQUIRE(character, world);
  character->get().respawn(world->source());
  return SF_OK;
}

sf_status sf_character_ignore(sf_character* character, uint32_t collider, sf_bool ignored) {
  SF_REQUIRE(character);
  return character->get().ignore(collider, ignored != 0)
             ? SF_OK
             : fail(SF_ERROR_CAPACITY, "the character ignores 8 colliders already");
}

sf_status sf_clock_create(double hz, int32_t max_ticks, sf_clock** out) {
  SF_REQUIRE(out);
  SF_ARGUMENT(hz >= 1 && hz <= 10000 && max_ticks >= 1,
              "hz must be from 1 to 10,000, and max_ticks 1 or more");
  *out = new sf_clock{FixedStep{hz, max_ticks}};
  return SF_OK;
}

void sf_clock_destroy(sf_clock* clock) { delete clock; }

sf_status sf_clock_add_frame(sf_clock* clock, double seconds, const sf_input* input) {
  SF_REQUIRE(clock);
  SF_OPTIONAL(input);
  Input taken;
  SF_TRY(from_c(input, taken));
  clock->clock.add_frame(seconds, taken);
  return SF_OK;
}

sf_status sf_clock_next(sf_clock* clock, sf_input* out, sf_bool* out_due) {
  SF_REQUIRE(clock, out, out_due);
  const std::optional<Input> input = clock->clock.next();
  *out_due = to_bool(input.has_value());
  return input ? write(out, to_c(*input)) : SF_OK;
}

double sf_clock_dt(const sf_clock* clock) { return clock != nullptr ? clock->clock.dt() : 0; }
double sf_clock_fraction(const sf_clock* clock) { return clock != nullptr ? clock->clock.fraction() : 0; }
