// Modifiers, layered moves and the details of a request. The default character walks at 5 m/s.
#include <cmath>

#include "c_api/fixture.hpp"
#include "surefoot/character.hpp"
#include "surefoot/presets.hpp"
#include "surefoot/world.hpp"

namespace surefoot::test {
namespace {

TEST_F(CApi, ModifiersStackAndEnd) {
  spawn();
  EXPECT_EQ(ask(SF_ACTION_MULTIPLY, "haste", {.number = 2, .seconds = 0.5}), SF_REASON_NONE);
  EXPECT_EQ(ask(SF_ACTION_ADD, "boots", {.number = 1}), SF_REASON_NONE);
  EXPECT_EQ(sf_character_modified(hero, SF_STAT_SPEED, 5), (5 + 1) * 2);
  EXPECT_EQ(sf_character_modified(hero, SF_STAT_GRAVITY, 5), 5);
  input.move_forward = 1;
  tick(10);
  EXPECT_NEAR(body().velocity.z, -12, 1e-9);
  for (int i = 0; i < 25 && sf_character_has_modifier(hero, "haste") != 0; ++i) {
    tick();
  }
  EXPECT_NEAR(body().time, 0.5, 1.5 * dt);
  EXPECT_EQ(event(SF_EVENT_MODIFIER_ENDED).name, sf_name_of("haste"));
  EXPECT_EQ(ask(SF_ACTION_REMOVE, "boots"), SF_REASON_NONE);
  EXPECT_FALSE(sf_character_has_modifier(hero, "boots"));
  tick();
  EXPECT_NEAR(body().velocity.z, -5, 1e-9);
}

TEST_F(CApi, AMoveToAPointOnAMoverEndsOnThatMover) {
  add_box(7, {-9, 0, -9}, {9, 1, 9});
  spawn({0, 1, 0});
  tick();
  ask(SF_ACTION_MOVE_TO, "seat",
      {.point = {0, 1, -3}, .direction = {1, 0, 0}, .seconds = 1, .has_collider = 1, .collider = 7});
  for (int i = 1; i <= 60; ++i) {
    EXPECT_TRUE(sf_character_has_layered_move(hero, "seat"));
    slide(7, {2 * i * dt, 0.5, 0});
    tick();
  }
  EXPECT_FALSE(sf_character_has_layered_move(hero, "seat"));
  EXPECT_EQ(event(SF_EVENT_MOVE_ENDED).name, sf_name_of("seat"));
  EXPECT_NEAR(body().position.x, 2, 0.002);
  EXPECT_NEAR(body().position.z, -3, 0.002);
  EXPECT_NEAR(body().yaw, -90, 0.01);
}

TEST_F(CApi, EveryRequestGivesTheSameBitsAsInCpp) {
  struct Case {
    std::int32_t action;
    sf_request_details details;
    Request same;
  };
  std::vector<Case> cases{
      {SF_ACTION_MOVE_TO,
       {.point = {3, 0, -4}, .direction = {1, 0, 0}, .seconds = 2},
       requests::move_to("it", {3, 0, -4}, 2, {1, 0, 0})},
      {SF_ACTION_JUMP_TO,
       {.point = {0, 0, -8}, .number = 1.5, .has_collider = 1},
       requests::jump_to("it", {0, 0, -8}, 1.5, 0)},
      {SF_ACTION_MOVE_AT,
       {.direction = {2, 0, 0}, .seconds = 1},
       requests::move_at("it", {2, 0, 0}, 1, Blend::replace)},
      {SF_ACTION_RADIAL_PUSH,
       {.point = {-1, 1, 0}, .number = 4, .seconds = 1, .radius = 5, .blend = SF_BLEND_ADD},
       requests::radial_push("it", {-1, 1, 0}, 4, 5, 1)},
      {SF_ACTION_ADD, {.number = 3, .seconds = 9}, requests::add("it", Stat::speed, 3, 9)}};
  for (const auto& [number, stat] : {std::pair{SF_STAT_SPEED, Stat::speed},
                                     {SF_STAT_ACCELERATION, Stat::acceleration},
                                     {SF_STAT_DECELERATION, Stat::deceleration},
                                     {SF_STAT_AIR_ACCELERATION, Stat::air_acceleration},
                                     {SF_STAT_TURN_SPEED, Stat::turn_speed},
                                     {SF_STAT_GRAVITY, Stat::gravity},
                                     {SF_STAT_MAX_FALL_SPEED, Stat::max_fall_speed},
                                     {SF_STAT_JUMP_SPEED, Stat::jump_speed}}) {
    cases.push_back(
        {SF_ACTION_MULTIPLY, {.number = 0.5, .stat = number}, requests::multiply("it", stat, 0.5)});
  }
  spawn();
  World own;
  ASSERT_TRUE(own.add_box({-50, -1, -50}, {50, 0, 50}));
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto mine = created(sf_character_copy, sf_character_destroy, hero);
    Character twin{presets::default_character()};
    // Each place in the input is used in turn.
    auto asking = sized<sf_input>({.move_forward = 1});
    asking.requests[i % 4] = {cases[i].action, sf_name_of("it")};
    asking.details[i % 4] = cases[i].details;
    OK(sf_character_step(mine.get(), world, &asking, dt));
    twin.step(own, {.move = {0, 1}, .requests = {cases[i].same}}, dt);
    EXPECT_EQ(twin.state().modifier_count + twin.state().layered_move_count, 1) << i;
    EXPECT_EQ(hash_of(mine.get()), hash(twin.state())) << i;
  }
}

TEST_F(CApi, ARequestThatMakesNoSenseIsRefusedAndNotAnError) {
  spawn();
  tick();
  const std::uint64_t before = hash_of(hero);
  EXPECT_EQ(ask(SF_ACTION_MULTIPLY, "curse", {.number = -1}), SF_REASON_BAD_REQUEST);
  EXPECT_EQ(ask(SF_ACTION_MOVE_AT, "wind", {.direction = {NAN, 0, 0}}), SF_REASON_BAD_REQUEST);
  EXPECT_EQ(ask(SF_ACTION_REMOVE, "nothing"), SF_REASON_BAD_REQUEST);
  EXPECT_EQ(hash_of(hero), before);
  input.requests[0] = {SF_ACTION_MOVE_TO, sf_name_of("in_no_time")};
  tick();
  EXPECT_EQ(event(SF_EVENT_REQUEST_REFUSED).value, SF_REASON_BAD_REQUEST);
  input.requests[0] = {};
  for (const char* name : {"a", "b", "c", "d"}) {
    EXPECT_EQ(ask(SF_ACTION_MOVE_AT, name, {.direction = {1, 0, 0}, .blend = SF_BLEND_ADD}), SF_REASON_NONE);
  }
  EXPECT_EQ(ask(SF_ACTION_MOVE_AT, "e", {.direction = {1, 0, 0}, .blend = SF_BLEND_ADD}),
            SF_REASON_LIMIT_REACHED);
  tick();
  EXPECT_EQ(event(SF_EVENT_LIMIT_REACHED).name, sf_name_of("layered_moves"));
}

TEST_F(CApi, ARequestWithBadArgumentsFailsAndChangesNothing) {
  spawn();
  const std::uint64_t before = hash_of(hero);
  const auto request = [&](std::int32_t action, const sf_request_details& details) {
    return sf_character_request_with(hero, world, action, "it", &details, nullptr, nullptr);
  };
  for (const int bad : {-1, 14, 256}) {
    FAILS(request(bad, {}), SF_ERROR_ARGUMENT, "SF_ACTION");
    FAILS(request(SF_ACTION_ADD, {.stat = bad}), SF_ERROR_ARGUMENT, "SF_STAT");
    FAILS(request(SF_ACTION_MOVE_AT, {.blend = bad}), SF_ERROR_ARGUMENT, "SF_BLEND");
    EXPECT_EQ(sf_character_modified(hero, bad, 3), 3);
  }
  input.requests[3] = {SF_ACTION_ADD, sf_name_of("it")};
  input.details[3].stat = 8;
  FAILS(sf_character_step(hero, world, &input, dt), SF_ERROR_ARGUMENT, "SF_STAT");
  FAILS(sf_character_request_with(hero, world, 0, nullptr, nullptr, nullptr, nullptr), SF_ERROR_ARGUMENT,
        "target");
  sf_refusal unsized{};
  FAILS(sf_character_request_with(hero, world, 0, "jump", nullptr, nullptr, &unsized), SF_ERROR_VERSION,
        "size");
  EXPECT_EQ(hash_of(hero), before);
  EXPECT_FALSE(sf_character_has_modifier(nullptr, "it") || sf_character_has_modifier(hero, nullptr));
  EXPECT_FALSE(sf_character_has_layered_move(nullptr, "it") || sf_character_has_layered_move(hero, nullptr));
  EXPECT_EQ(sf_character_modified(nullptr, SF_STAT_SPEED, 3), 3);
}

}  // namespace
}  // namespace surefoot::test
