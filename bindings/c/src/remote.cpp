#include "hitscan.hpp"
#include "stored.hpp"
#include "surefoot/interpolator.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_interpolator {  // NOLINT(readability-identifier-naming): the C header gives the name.
  Interpolator remote;
};

static_assert(max_display_bytes == SF_MAX_DISPLAY_BYTES);

sf_status sf_character_write_display(const sf_character* character, const sf_world* world, uint32_t tick,
                                     sf_pose_of pose_of, void* user, void* bytes, uint32_t capacity,
                                     uint32_t* out_size) {
  SF_REQUIRE(character, world, out_size);
  const PoseFinder finder{*world, pose_of, user};
  const DisplayState display = display_of(character->get(), tick, ColliderPoses{std::cref(finder)});
  return hand_over(write_display(display, character->get().blueprint()), bytes, capacity, out_size);
}

sf_status sf_interpolator_create(const sf_blueprint* blueprint, const sf_interpolation* settings,
                                 sf_interpolator** out) {
  SF_REQUIRE(blueprint, settings, out);
  const sf_interpolation given = read(settings);
  SF_ARGUMENT(given.dt > 0 && given.dt <= 1, "dt must be above 0, and at most 1 second");
  SF_ARGUMENT(given.spare_time >= 0 && given.spare_time <= 1, "spare_time must be from 0 to 1 second");
  SF_ARGUMENT(given.smoothing >= 0 && usable(given.smoothing), "smoothing must be finite, and 0 or more");
  InterpolationSettings chosen;
  chosen.spare_time = given.spare_time != 0 ? given.spare_time : chosen.spare_time;
  chosen.smoothing = given.smoothing != 0 ? given.smoothing : chosen.smoothing;
  *out = new sf_interpolator{Interpolator{blueprint->blueprint, given.dt, chosen}};
  return SF_OK;
}

void sf_interpolator_destroy(sf_interpolator* interpolator) { delete interpolator; }

sf_status sf_interpolator_read(sf_interpolator* interpolator, const void* bytes, uint32_t size,
                               uint32_t near_tick) {
  SF_REQUIRE(interpolator);
  const Result<DisplayState> display =
      read_display(view_of(bytes, size), interpolator->remote.blueprint(), near_tick);
  if (!display) {
    return fail(SF_ERROR_DATA, display.error().message);
  }
  interpolator->remote.add(*display);
  return SF_OK;
}

sf_status sf_interpolator_advance(sf_interpolator* interpolator, double seconds, const sf_world* world,
                                  sf_pose_of pose_of, void* user) {
  SF_REQUIRE(interpolator, world);
  SF_ARGUMENT(seconds >= 0 && usable(seconds), "the time must be finite, and 0 or more");
  const PoseFinder finder{*world, pose_of, user};
  interpolator->remote.advance(seconds, ColliderPoses{std::cref(finder)});
  return SF_OK;
}

sf_status sf_interpolator_remote(const sf_interpolator* interpolator, sf_remote* out) {
  SF_REQUIRE(interpolator, out);
  const Interpolator& remote = interpolator->remote;
  return write(out, {.ready = to_bool(remote.ready()),
                     .pose = to_c(remote.pose()),
                     .hull = to_c(remote.collider({}).hull),
                     .tick = remote.tick(),
                     .grounded = to_bool(remote.grounded()),
                     .solid = to_bool(remote.condition().solid),
                     .invulnerable = to_bool(remote.condition().invulnerable),
                     .has_hand = to_bool(remote.hand().has_value()),
                     .hand = to_c(remote.hand().value_or(Vec3{})),
                     .hull_length = remote.collider({}).hull.length,
                     .body_pitch = remote.body_pitch()});
}

sf_status sf_interpolator_animator(const sf_interpolator* interpolator, sf_animator* out) {
  SF_REQUIRE(interpolator, out);
  return write(out, to_c(interpolator->remote.animator()));
}

sf_bool sf_interpolator_active(const sf_interpolator* interpolator, const char* ability) {
  return to_bool(interpolator != nullptr && interpolator->remote.active(name_of(ability)));
}

uint32_t sf_interpolator_event_count(const sf_interpolator* interpolator) {
  return interpolator != nullptr ? count_of(interpolator->remote.events().size()) : 0;
}

sf_status sf_interpolator_event(const sf_interpolator* interpolator, uint32_t index, sf_event* out) {
  SF_REQUIRE(interpolator, out);
  const Events& events = interpolator->remote.events();
  return index < events.size() ? write(out, to_c(events[index])) : fail_index(__func__, index, events.size());
}

sf_status sf_interpolator_sweep(const sf_interpolator* interpolator, uint32_t id, sf_name layer,
                                const sf_world* world, const sf_hull* hull, const sf_vec3* from,
                                const sf_vec3* move, const sf_filter* filter, sf_hit* out) {
  SF_REQUIRE(interpolator, world, from, move, out);
  SF_OPTIONAL(filter);
  SF_ARGUMENT(id != SF_NO_COLLIDER, "the character needs an id");
  const Interpolator& remote = interpolator->remote;
  const CharacterCollider drawn = remote.collider({id, layer != 0 ? Name::from_hash(layer) : default_layer});
  const std::size_t count = remote.ready() && remote.condition().solid ? 1 : 0;
  return sweep_among({&drawn, count}, *world, hull, *from, *move, filter, out);
}
