// The hooks and traits with which an ability written in C does what the built-in ones do.
#include <array>
#include <cmath>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

/// Keeps the character where it is, whatever its input and gravity.
void stay_in_place(void* /*user*/, sf_context* context, sf_motion* motion) {
  sf_context_set_velocity(context, at({}));
  motion->steer = 0;
  motion->gravity = 0;
  motion->airborne = 1;
}

TEST_F(CApi, AnAbilityVetoesAWholeFamily) {
  auto armour = sized<sf_ability_kind>({.name = "armour"});
  armour.vetoes = [](void*, const sf_context* context, sf_name other) -> sf_bool {
    EXPECT_EQ(sf_context_family(context, sf_name_of("nothing")), 0U);
    sf_request_details details;
    FAILS(sf_context_request_details(context, &details), SF_ERROR_ARGUMENT, "this callback");
    return sf_context_family(context, other) == sf_name_of("hit");
  };
  add_ability(armour, 1);
  add_ability(sized<sf_ability_kind>({.name = "flinch", .family = sf_name_of("hit")}));
  OK(sf_settings_set_flag(settings, "abilities.armour.concurrent", 1));
  OK(sf_settings_add(settings, "abilities.knockback"));
  spawn();
  tick();
  ask(SF_ACTION_START, "armour");
  EXPECT_EQ(ask(SF_ACTION_START, "flinch"), SF_REASON_BLOCKED_BY);
  EXPECT_EQ(ask(SF_ACTION_START, "knockback"), SF_REASON_BLOCKED_BY);
  EXPECT_EQ(ask(SF_ACTION_START, "jump"), SF_REASON_NONE);
  ask(SF_ACTION_STOP, "armour");
  EXPECT_EQ(ask(SF_ACTION_START, "flinch"), SF_REASON_NONE);
}

TEST_F(CApi, AnAbilityValidatesItsParametersTogether) {
  const std::array<sf_parameter, 2> range{{{1, 0, 9, "near", "m", ""}, {2, 0, 9, "far", "m", ""}}};
  auto kind = sized<sf_ability_kind>({.parameter_count = 2, .name = "zoom", .parameters = range.data()});
  kind.validate = [](void*, const double* values) {
    return values[0] < values[1] ? nullptr : "near: it must be less than far";
  };
  add_ability(kind);
  OK(sf_settings_set_number(settings, "abilities.zoom.near", 3));
  FAILS(sf_blueprint_create(settings, &blueprint), SF_ERROR_SETTING, "abilities.zoom.near: it must be less");
  OK(sf_settings_set_number(settings, "abilities.zoom.far", 4));
  spawn();
}

TEST_F(CApi, AnAbilityRejectsUnsoundMemoryAndKeepsItAcrossAChange) {
  std::uint8_t most = 9;
  auto kind = sized<sf_ability_kind>(
      {.traits = SF_TRAIT_MEMORY_OUTLASTS_CHANGE, .memory = 1, .name = "counter", .user = &most});
  kind.observe = [](void*, sf_context* context) {
    std::uint8_t count = 0;
    sf_context_recall(context, &count, 1);
    sf_context_remember(context, &++count, 1);
    sf_context_raise(context, "counted", count);
  };
  kind.memory_is_sound = [](void* user, const sf_context* context) -> sf_bool {
    std::uint8_t count = 0;
    sf_context_recall(context, &count, 1);
    return count <= *static_cast<std::uint8_t*>(user);
  };
  add_ability(kind);
  spawn();
  tick(5);
  const CBytes snapshot = written(sf_character_write, hero);
  CBytes state(sf_state_size());
  OK(sf_character_save(hero, state.data(), size_of(state)));
  OK(sf_character_read(hero, snapshot.data(), size_of(snapshot)));
  most = 4;
  FAILS(sf_character_read(hero, snapshot.data(), size_of(snapshot)), SF_ERROR_DATA, "counter");
  FAILS(sf_character_restore(hero, state.data(), size_of(state)), SF_ERROR_DATA, "counter");

  most = 9;
  OK(sf_settings_set_number(settings, "movement.speed", 9));
  OK(sf_character_change(hero, world, created(sf_blueprint_create, sf_blueprint_destroy, settings).get()));
  tick();
  EXPECT_EQ(event(SF_EVENT_CUSTOM).value, 6);
}

TEST_F(CApi, TicksAreSkippedOnlyIfAnAbilityAllowsIt) {
  struct Watcher {
    sf_bool allows = 0;
    int calls = 0;
  } watcher;
  auto kind = sized<sf_ability_kind>({.name = "watcher", .user = &watcher});
  kind.observe = [](void* user, sf_context*) { ++static_cast<Watcher*>(user)->calls; };
  kind.can_sleep = [](void* user, const sf_context*) { return static_cast<Watcher*>(user)->allows; };
  add_ability(kind);
  spawn();
  tick(100);
  EXPECT_EQ(watcher.calls, 100);
  watcher = {.allows = 1};
  tick(100);
  EXPECT_LT(watcher.calls, 10);
}

TEST_F(CApi, AnAbilityFloatsInAZoneThatMoves) {
  add_ability(sized<sf_ability_kind>({.name = "drift", .floats_in = sf_name_of("cloud")}));
  OK(sf_settings_set_number(settings, "motor.gravity", 0));
  add_zone(7, "cloud", {-5, 5, -5}, {5, 15, 5});
  spawn({0, 10, 0});
  tick();
  EXPECT_EQ(ask(SF_ACTION_START, "drift"), SF_REASON_NONE);
  for (int i = 1; i <= 60; ++i) {
    slide(7, {3 * i * dt, 10, 0});
    tick();
  }
  EXPECT_NEAR(body().position.x, 3, 1e-3);
  EXPECT_NEAR(body().ground_velocity.x, 3, 1e-3);
}

/// Holds the point and the collider of its request.
sf_ability_kind cling_kind() {
  auto kind = sized<sf_ability_kind>({.traits = SF_TRAIT_HOLDS | SF_TRAIT_HAS_HANDHOLD,
                                      .memory = sizeof(sf_handhold),
                                      .name = "cling",
                                      .update = stay_in_place});
  kind.start = [](void*, sf_context* context) {
    sf_request_details details;
    OK(sf_context_request_details(context, &details));
    const sf_handhold hold{details.point, 0, details.collider};
    OK(sf_context_remember(context, &hold, sizeof hold));
  };
  return kind;
}

TEST_F(CApi, AHandholdCarriesTheCharacterWithItsCollider) {
  sf_ability_kind kind = cling_kind();
  kind.after_move = [](void*, sf_context* context, const sf_move*) {
    sf_handhold hold;
    OK(sf_context_recall(context, &hold, sizeof hold));
    auto held = sized<sf_collider>();
    OK(sf_context_collider(context, hold.collider, &hold.point, &held));
    EXPECT_NEAR(hold.point.x, held.pose.position.x, 1e-6);
    sf_context_raise(context, "carried", held.pose.position.x - held.previous_pose.position.x);
    OK(sf_context_collider(context, 8, &hold.point, &held));
    EXPECT_EQ(held.zone, sf_name_of("fog"));
    FAILS(sf_context_collider(context, 9, &hold.point, &held), SF_ERROR_NOT_FOUND, "collider 9");
    FAILS(sf_context_collider(context, 7, at({NAN, 0, 0}), &held), SF_ERROR_ARGUMENT, "finite");
    FAILS(sf_context_collider(context, 7, nullptr, &held), SF_ERROR_ARGUMENT, "point");
  };
  add_ability(kind);
  add_box(7, {-1, 4, -3}, {1, 6, -1});
  add_zone(8, "fog", {-9, 0, -9}, {9, 9, 9});
  spawn({0, 4, 0});
  tick();
  const double height = body().position.y;
  ask(SF_ACTION_START, "cling", {.point = {0, 5, -1}, .has_collider = 1, .collider = 7});
  for (int i = 1; i <= 30; ++i) {
    slide(7, {0.05 * i, 5 + 0.02 * i, -2});
    tick();
  }
  EXPECT_NEAR(event(SF_EVENT_CUSTOM).value, 0.05, 1e-9);
  EXPECT_NEAR(body().position.x, 1.5, 1e-3);
  EXPECT_NEAR(body().position.y, height + 0.6, 1e-3);
}

TEST_F(CApi, AHandholdNeedsMemoryAndMustBeWithinReach) {
  sf_ability_kind kind = cling_kind();
  add_ability(kind);
  --kind.memory;
  FAILS(sf_settings_add_kind(settings, &kind), SF_ERROR_ARGUMENT, "sf_handhold");
  spawn();
  ask(SF_ACTION_START, "cling", {.point = {1e9, 0, 0}});
  tick();
  const CBytes snapshot = written(sf_character_write, hero);
  FAILS(sf_character_read(hero, snapshot.data(), size_of(snapshot)), SF_ERROR_DATA, "cling");
}

TEST_F(CApi, AnAbilityChangesItsRideUnlessTheChangeIsNotFinite) {
  double step = 0.1;
  auto kind = sized<sf_ability_kind>(
      {.traits = SF_TRAIT_HOLDS, .name = "tow", .user = &step, .update = stay_in_place});
  kind.ride_along = [](void* user, sf_context*, sf_ride* ride) {
    EXPECT_TRUE(ride->size == sizeof *ride && ride->pushed_by == SF_NO_COLLIDER);
    ride->position.x += *static_cast<double*>(user);
    ride->velocity = {6, 0, 0};
    ride->yaw = 2;
  };
  add_ability(kind);
  add_box(7, {-1, 0, 19}, {1, 2, 21});
  spawn({0, 5, 0});
  ask(SF_ACTION_START, "tow");
  for (int i = 1; i <= 10; ++i) {
    slide(7, {0.1 * i, 1, 20});
    tick();
  }
  EXPECT_NEAR(body().position.x, 1, 1e-9);
  EXPECT_NEAR(body().ground_velocity.x, 6, 1e-6);
  EXPECT_NEAR(body().view_yaw, 20, 1e-9);
  step = NAN;
  tick();
  EXPECT_NEAR(body().position.x, 1, 0.11);
}

TEST_F(CApi, AnAbilityReadsItsRequestAndMakesItsOwn) {
  sf_request_details seen{};
  auto kind = sized<sf_ability_kind>({.name = "spell", .user = &seen});
  kind.start = [](void* user, sf_context* context) {
    OK(sf_context_request_details(context, static_cast<sf_request_details*>(user)));
    FAILS(sf_context_request_details(context, nullptr), SF_ERROR_ARGUMENT, "out");
    FAILS(sf_context_request_with(context, SF_ACTION_ADD, "it", nullptr, nullptr), SF_ERROR_ARGUMENT,
          "this callback");
  };
  kind.update = [](void*, sf_context* context, sf_motion*) {
    sf_request_details details{.number = 1, .has_collider = 1};
    OK(sf_context_request_details(context, &details));
    EXPECT_TRUE(details.number == 0 && details.has_collider == 0);
    details = {.number = 0.25, .stat = SF_STAT_GRAVITY};
    auto refusal = sized<sf_refusal>();
    OK(sf_context_request_with(context, SF_ACTION_MULTIPLY, "feather", &details, &refusal));
    EXPECT_EQ(refusal.reason, SF_REASON_NONE);
    EXPECT_EQ(sf_context_modified(context, SF_STAT_GRAVITY, 20), 5);
    EXPECT_EQ(sf_context_modified(context, 256 + SF_STAT_GRAVITY, 20), 20);
    FAILS(sf_context_request_with(context, 14, "feather", &details, nullptr), SF_ERROR_ARGUMENT, "SF_ACTION");
  };
  add_ability(kind);
  spawn();
  const sf_request_details sent{
      .point = {1, 2, 3}, .direction = {4, 5, 6}, .number = 7, .has_collider = 1, .collider = 8};
  input.requests[1] = {SF_ACTION_START, sf_name_of("spell")};
  input.details[1] = sent;
  tick();
  EXPECT_EQ(std::memcmp(&seen, &sent, sizeof sent), 0);
  EXPECT_TRUE(sf_character_has_modifier(hero, "feather"));
  EXPECT_EQ(sf_context_family(nullptr, 1), 0U);
  EXPECT_EQ(sf_context_modified(nullptr, SF_STAT_SPEED, 3), 3);
}

}  // namespace
}  // namespace surefoot::test
