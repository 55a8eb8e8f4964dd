#include "crowd.hpp"
#include "hitscan.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

constexpr std::size_t max_listed_triggers = 16;

/// Runs a query on a probe with the caller's filter. If the filter lists no layers, `layers` are used.
template <class Question>
sf_status ask(const GeometrySource& world, const sf_vec3& origin, const sf_filter* given,
              const Question& question, const NameSet& layers = {}) {
  const sf_filter filter = read(given);
  if (filter.ignored_count > std::size(filter.ignored) || !usable(filter.frame)) {
    return fail(SF_ERROR_ARGUMENT, "a filter ignores at most 8 colliders, and needs a finite frame");
  }
  const NameSet chosen = names_from_c(filter.layers);
  Probe probe{world,
              from_c(origin),
              from_c(filter.frame),
              {chosen.empty() ? layers : chosen, {filter.ignored, filter.ignored_count}}};
  question(probe);
  return SF_OK;
}

}  // namespace

sf_status surefoot::c::sweep_among(std::span<const CharacterCollider> characters, const sf_world& world,
                                   const sf_hull* hull, const sf_vec3& from, const sf_vec3& move,
                                   const sf_filter* filter, sf_hit* out) {
  if ((hull != nullptr && !usable(*hull)) || !usable(from) || !usable(move)) {
    return fail(SF_ERROR_ARGUMENT, "a sweep needs a possible hull and a finite move");
  }
  return ask(WorldWithCharacters{world.source(), characters}, from, filter, [&](Probe& probe) {
    write(out, to_c(hull != nullptr ? probe.sweep(from_c(*hull), from_c(from), from_c(move))
                                    : probe.ray(from_c(from), from_c(move))));
  });
}

struct sf_crowd_history {  // NOLINT(readability-identifier-naming): the C header gives the name.
  CrowdHistory history;
};

sf_status sf_crowd_sweep(const sf_crowd* crowd, const sf_world* world, const sf_hull* hull,
                         const sf_vec3* from, const sf_vec3* move, const sf_filter* filter, sf_hit* out) {
  SF_REQUIRE(crowd, world, from, move, out);
  SF_OPTIONAL(filter);
  std::vector<CharacterCollider> characters;
  list_colliders(crowd->crowd, characters);
  return sweep_among(characters, *world, hull, *from, *move, filter, out);
}

sf_status sf_crowd_history_create(uint32_t ticks, sf_crowd_history** out) {
  SF_REQUIRE(out);
  SF_ARGUMENT(ticks >= 1 && ticks <= 65536, "the ticks must be from 1 to 65,536");
  *out = new sf_crowd_history{CrowdHistory{ticks}};
  return SF_OK;
}

void sf_crowd_history_destroy(sf_crowd_history* history) { delete history; }

sf_status sf_crowd_history_record(sf_crowd_history* history, uint32_t tick, const sf_crowd* crowd,
                                  const sf_world* world, sf_pose_of pose_of, void* user) {
  SF_REQUIRE(history, crowd, world);
  const PoseFinder finder{*world, pose_of, user};
  history->history.record(tick, crowd->crowd, ColliderPoses{std::cref(finder)});
  return SF_OK;
}

sf_status sf_crowd_history_sweep(const sf_crowd_history* history, double tick, const sf_world* world,
                                 sf_pose_of pose_of, void* user, const sf_hull* hull, const sf_vec3* from,
                                 const sf_vec3* move, const sf_filter* filter, sf_hit* out) {
  SF_REQUIRE(history, world, from, move, out);
  SF_OPTIONAL(filter);
  SF_ARGUMENT(usable(tick), "the tick must be finite");
  const PoseFinder finder{*world, pose_of, user};
  std::vector<CharacterCollider> characters;
  if (!history->history.list_colliders(tick, characters, ColliderPoses{std::cref(finder)})) {
    return fail(SF_ERROR_NOT_FOUND, "the history does not have that tick");
  }
  return sweep_among(characters, *world, hull, *from, *move, filter, out);
}

sf_status sf_world_ray(const sf_world* world, const sf_vec3* from, const sf_vec3* move,
                       const sf_filter* filter, sf_hit* out) {
  SF_REQUIRE(world, from, move, out);
  SF_OPTIONAL(filter);
  SF_ARGUMENT(usable(*from) && usable(*move), "the ray must be finite");
  return ask(world->source(), *from, filter,
             [&](Probe& probe) { write(out, to_c(probe.ray(from_c(*from), from_c(*move)))); });
}

sf_status sf_world_sweep(const sf_world* world, const sf_hull* hull, const sf_vec3* feet, const sf_vec3* move,
                         const sf_filter* filter, sf_hit* out) {
  SF_REQUIRE(world, hull, feet, move, out);
  SF_OPTIONAL(filter);
  SF_ARGUMENT(usable(*hull) && usable(*feet) && usable(*move), "it needs a possible hull and a finite move");
  return ask(world->source(), *feet, filter, [&](Probe& probe) {
    write(out, to_c(probe.sweep(from_c(*hull), from_c(*feet), from_c(*move))));
  });
}

sf_status sf_world_overlap(const sf_world* world, const sf_hull* hull, const sf_vec3* feet,
                           const sf_filter* filter, sf_hit* out) {
  SF_REQUIRE(world, hull, feet, out);
  SF_OPTIONAL(filter);
  SF_ARGUMENT(usable(*hull) && usable(*feet), "it needs a possible hull at a finite place");
  return ask(world->source(), *feet, filter,
             [&](Probe& probe) { write(out, to_c(probe.overlap(from_c(*hull), from_c(*feet)))); });
}

sf_status sf_world_triggers(const sf_world* world, const sf_hull* hull, const sf_vec3* feet,
                            const sf_filter* filter, uint32_t* ids, uint32_t capacity, uint32_t* out_count) {
  SF_REQUIRE(world, hull, feet, ids, out_count);
  SF_OPTIONAL(filter);
  SF_ARGUMENT(usable(*hull) && usable(*feet), "it needs a possible hull at a finite place");
  return ask(world->source(), *feet, filter, [&](Probe& probe) {
    std::array<Collider, max_listed_triggers> found;
    const std::size_t count = probe.triggers(from_c(*hull), from_c(*feet), found);
    *out_count = std::min(count_of(count), capacity);
    std::transform(found.begin(), found.begin() + *out_count, ids,
                   [](const Collider& one) { return one.id; });
  });
}

sf_status sf_motor_move(const sf_blueprint* blueprint, const sf_world* world, const sf_vec3* feet,
                        const sf_vec3* displacement, const sf_filter* filter, sf_move* out,
                        sf_ground* out_ground) {
  SF_REQUIRE(blueprint, world, feet, displacement, out);
  SF_OPTIONAL(filter, out_ground);
  SF_ARGUMENT(usable(*feet) && usable(*displacement), "the move must be finite");
  const Character model{blueprint->blueprint};
  const CoreSettings& settings = model.view().settings();
  const auto move = [&](Probe& probe) {
    const MoveResult result = settings.motor.move(probe, {from_c(*feet), from_c(*displacement)});
    write(out, to_c(result));
    write(out_ground, to_c(result.ground));
  };
  return ask(world->source(), *feet, filter, move, settings.solid_layers);
}

sf_status sf_motor_move_long(const sf_blueprint* blueprint, const sf_world* world, const sf_vec3* feet,
                             sf_attitude* attitude, double yaw, const sf_vec3* displacement,
                             const sf_filter* filter, sf_move* out, sf_ground* out_ground) {
  SF_REQUIRE(blueprint, world, feet, attitude, displacement, out);
  SF_OPTIONAL(filter, out_ground);
  SF_ARGUMENT(usable(*feet) && usable(*displacement), "the move must be finite");
  SF_ARGUMENT(usable(attitude->yaw) && usable(attitude->pitch) && usable(yaw), "the angles must be finite");
  const Character model{blueprint->blueprint};
  const CoreSettings& settings = model.view().settings();
  const auto move = [&](Probe& probe) {
    probe.set_attitude({attitude->yaw, attitude->pitch});
    const bool grounded = settings.motor.sense(probe, from_c(*feet)).grounded;
    const TurnResult turned = settings.motor.turn(probe, from_c(*feet), yaw, grounded);
    probe.set_attitude(turned.attitude);
    const MoveResult result = settings.motor.move(probe, {turned.position, from_c(*displacement)});
    *attitude = {turned.attitude.yaw, result.body_pitch};
    write(out, to_c(result));
    write(out_ground, to_c(result.ground));
  };
  return ask(world->source(), *feet, filter, move, settings.solid_layers);
}
