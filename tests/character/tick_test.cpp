// The character in a world: zones, up, movers, falling out, and what the host may do to it.
#include <gtest/gtest.h>

#include <limits>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Moves the collider that was added last at a constant velocity.
void drive_last(Scene& scene, Vec3 velocity) {
  const ColliderId id = scene.last_added();
  const Vec3 home = scene.world.collider(id)->pose.position;
  scene.before_tick = [=](Scene& now, double time) { must(now.world.move(id, {home + velocity * time})); };
}

Scene planet(double hz, Vec3 spawn) {
  Scene scene{hz};
  must(scene.world.add(must(Shape::sphere(5))));
  must(scene.world.add(must(Shape::sphere(15)), {.trigger = true, .zone = {"gravity"}}));
  return scene.spawn(spawn);
}

class Ticking : public testing::TestWithParam<double> {
 protected:
  Scene scene{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Character, Ticking, testing::Values(20, 60, 240));

TEST_P(Ticking, ADiagonalIsNoFaster) {
  EXPECT_NEAR(length(scene.floor().move(1, 1).run_for(2).position()), 10, 1e-3);
}

TEST_P(Ticking, FallsOutOnceTwentyMetresUnderTheWorld) {
  scene.box({5, -1, 5}, {6, 0, 6});
  ASSERT_TRUE(scene.run_until([&] { return scene.count(EventType::fell_out) > 0; }));
  EXPECT_LT(scene.position().y, -21);
  EXPECT_GT(scene.position().y, -21 + scene.velocity().y * scene.dt());
  EXPECT_EQ(scene.run_for(3).count(EventType::fell_out), 1);
  EXPECT_EQ(scene.count(EventType::respawned), 0);
}

TEST_P(Ticking, RespawnsAtRestAtItsLastSpawnPoint) {
  scene.set("motor.respawn", true).set("motor.kill_height", -3).box({-2, -1, -2}, {2, 0, 2}).crouched();
  scene.hero().set_spawn({1, 0, 1}, 90);
  ASSERT_TRUE(scene.move(0, 1).run_until([&] { return scene.count(EventType::respawned) > 0; }));
  EXPECT_EQ(scene.position(), (Vec3{1, 0, 1}));
  EXPECT_EQ(scene.hero().previous_pose(), scene.hero().pose());
  EXPECT_EQ(scene.velocity(), Vec3{});
  EXPECT_EQ(scene.hero().yaw(), 90);
  EXPECT_EQ(scene.height(), 1.8);
  EXPECT_TRUE(scene.move(0, 0).tick().grounded());
  EXPECT_EQ(scene.count(EventType::fell_out), 1);
  EXPECT_EQ(scene.count(EventType::landed), 0);
}

TEST_P(Ticking, AKillZoneStartsDeathOrRespawns) {
  scene.floor().zone("kill", {-1, 0, -4}, {1, 1, -2}).move(0, 1);
  Scene respawning = Scene{scene}.set("motor.respawn", true);
  EXPECT_TRUE(scene.run_for(1).active("death"));
  EXPECT_EQ(scene.count(EventType::killed), 1);
  scene.hero().respawn(scene.world);
  EXPECT_FALSE(scene.tick().active("death"));
  EXPECT_EQ(respawning.run_for(0.5).count(EventType::respawned), 1);
  EXPECT_EQ(respawning.count(EventType::ability_started, "death"), 0);
}

TEST_P(Ticking, AFastFallCannotSkipAThinTrigger) {
  scene.spawn({0, 100, 0}).set("motor.kill_height", -999).zone("kill", {-9, 0, -9}, {9, 0.01, 9});
  for (int offset = 0; offset < 10; ++offset) {
    scene.hero().respawn(scene.world);
    scene.hero().teleport({0, 10 + 0.275 * offset, 0});
    scene.hero().set_velocity({0, -55, 0});
    EXPECT_EQ(scene.run_for(0.5).count(EventType::killed), offset + 1);
  }
}

TEST_P(Ticking, AJumpPadThrowsItThroughTheTarget) {
  const Vec3 target{4, 6, -3};
  scene.floor().zone("jump_pad", {-1, 0, -1}, {1, 0.2, 1}, target).tick();
  ASSERT_TRUE(scene.run_until([&] { return scene.grounded(); }));
  EXPECT_EQ(scene.count(EventType::launched), 1);
  EXPECT_NEAR(scene.apex(), 6, 30 * scene.dt() * scene.dt() / 8 + 1e-3);
  EXPECT_NEAR(length(without(scene.position(), {0, 1, 0})), 10, 8 * scene.dt());
}

TEST_P(Ticking, WalksRoundASmallPlanet) {
  scene = planet(GetParam(), {0, 5, 0});
  scene.after_tick = [](Scene& now) {
    ASSERT_TRUE(now.grounded());
    ASSERT_NEAR(length(now.position()), 5, 0.006);
    ASSERT_GT(dot(now.hero().view().up(), normalized(now.position())), 0.998);
  };
  constexpr double pi = 3.14159265358979;
  EXPECT_LT(length(scene.move(0, 1).run_for(pi).position() - Vec3{0, -5, 0}), 0.15);
  EXPECT_LT(length(scene.run_for(2 * pi - scene.time()).position() - Vec3{0, 5, 0}), 0.15);
  const Vec3 rest = scene.move(0, 0).tick(2).position();
  EXPECT_LT(length(scene.run_for(60).position() - rest), 1e-4);
}

TEST_P(Ticking, SpawnsUprightUnderAPlanetAndJumpsAwayFromIt) {
  scene = planet(GetParam(), {3, -4, 0});
  EXPECT_LT(length(scene.tick().position() - Vec3{3, -4, 0}), 0.005);
  EXPECT_LT(length(scene.hold("jump").run_for(0.5).position() - Vec3{3, -4, 0} * (8.75 / 5)), 0.005);
}

TEST_P(Ticking, RespawningLeavesAGravityZoneBehind) {
  scene.floor().zone("gravity", {5, 0, -9}, {90, 90, 9}, {-1, 0, 0}).tick().hero().teleport({9, 9, 0});
  EXPECT_NEAR(scene.run_for(0.5).position().x, 9 + 3.75, 1e-3);
  scene.hero().respawn(scene.world);
  EXPECT_LT(length(scene.tick().position()), 0.005);
  EXPECT_EQ(scene.hero().pose().rotation, Quat{});
}

TEST_P(Ticking, FallsToTheCeilingWhenUpIsFlippedAndBackAgain) {
  scene.floor().box({-50, 6, -50}, {50, 7, 50}).tick().hero().set_up({0, -1, 0});
  EXPECT_NEAR(scene.run_for(1).position().y, 6, 0.005);
  EXPECT_NEAR(scene.events(EventType::landed).at(0).value, std::sqrt(2 * 30 * 4.2), 0.02);
  EXPECT_NEAR(scene.hold("jump").run_for(0.5).position().y, 6 - 3.75, 0.005);
  const Vec3 start = scene.run_for(1).position();
  EXPECT_NEAR(length(scene.move(0, 1).run_for(1).position() - start), 5, 1e-3);
  scene.hero().set_up({});
  EXPECT_NEAR(scene.run_for(1).position().y, 0, 0.005);
}

TEST_P(Ticking, TurningUpInACorridorNeverLeavesIt) {
  scene.floor().box({-50, 1.9, -50}, {50, 2, 50}).box({0.4, 0, -50}, {0.5, 2, 50});
  scene.box({-1.7, 0, -50}, {-1.6, 2, 50}).tick().hero().set_up({-1, 0, 0});
  scene.run_for(1);
  EXPECT_NEAR(scene.position().x, 0.4, 0.005);
  EXPECT_TRUE(scene.grounded());
}

TEST_P(Ticking, JumpsFromADeckAndLandsOnTheSameSpot) {
  drive_last(scene.rig().box({-2, -1, -2}, {2, 0, 2}), {5, 0, 0});
  scene.run_for(1).press("jump").run_for(1.5);
  EXPECT_EQ(scene.count(EventType::landed), 1);
  EXPECT_NEAR(scene.position().x, 5 * scene.time(), 0.01);
}

TEST_P(Ticking, InheritsAllTheUpwardPartOrNoneOfAMoversVelocity) {
  for (const auto& [mode, kept] : {std::pair{"all", Vec3{3, 2, 0}}, {"up", {0, 2, 0}}, {"none", {}}}) {
    Scene riding = Scene{scene}.set("motor.inherit_velocity", mode).box({-9, -1, -9}, {9, 0, 9}).tick();
    const double start = riding.time();
    const Vec3 home = riding.world.collider(riding.last_added())->pose.position;
    riding.before_tick = [=](Scene& now, double time) {
      must(now.world.move(now.last_added(), {home + Vec3{3, 2, 0} * (time - start)}));
    };
    riding.run_for(0.5).hold("jump").run_for(0.25);
    EXPECT_LT(length(riding.velocity() - (Vec3{0, 7.5, 0} + kept)), 1e-4) << mode;
  }
}

TEST_P(Ticking, OnIceItSlidesByItsGrip) {
  // The speed closes on the input's at 10 × 0.1 a second.
  scene.floor({.friction = 0.1}).move(1, 0).run_for(1);
  EXPECT_NEAR(scene.velocity().x, 5 * (1 - std::exp(-1)), 1e-4);
  EXPECT_NEAR(scene.position().x, 5 * std::exp(-1), 1e-3);
  EXPECT_NEAR(scene.move(0, 0).run_for(12).position().x, 5, 2e-3);
  EXPECT_EQ(scene.velocity(), Vec3{});
}

TEST_P(Ticking, TheStepOffsetHidesAStepAndFades) {
  scene.floor().box({-2, 0, -20}, {2, 0.25, -1}).move(0, 1).tick();
  double drawn = scene.position().y;
  scene.after_tick = [&](Scene& now) {
    const double next = now.position().y + now.hero().step_offset();
    EXPECT_GE(next - drawn, -1e-4);
    EXPECT_LE(next - drawn, 0.25 * 15 * now.dt() + 1e-4);
    drawn = next;
  };
  EXPECT_EQ(scene.run_for(2).hero().step_offset(), 0);
  EXPECT_NEAR(drawn, 0.25, 0.005);
}

TEST(Character, RefusesWhatIsNotFiniteAndKeepsItsState) {
  auto scene = Scene{}.floor().move(0, 1).press("jump");
  Character& hero = scene.hero();
  const CharacterState before = hero.state();
  for (const double bad : {nan, infinity, -infinity, 1e300}) {
    const Vec3 vector{0, bad, 0};
    for (const Input& input :
         {Input{.move = {bad, 0}}, Input{.yaw = bad}, Input{.pitch = bad}, Input{.turn = bad},
          Input{.lock_on = vector}, Input{.axes = {Axis{"run", static_cast<float>(nan)}}},
          Input{.root_motion = RootMotion{vector}}, Input{.clip_time = bad},
          Input{.end_caps = std::array{Vec3{}, vector}}}) {
      EXPECT_NE(hero.step(scene.world, input, 0.01).find(EventType::input_refused), nullptr);
    }
    EXPECT_NE(hero.step(scene.world, {}, bad).find(EventType::input_refused), nullptr);
    EXPECT_FALSE(hero.teleport(vector) || hero.teleport({}, bad) || hero.add_impulse(vector) ||
                 hero.set_velocity(vector) || hero.set_up(vector) || hero.set_spawn(vector));
  }
  EXPECT_EQ(hero.step(scene.world, {}, -0.01).size(), 1U);
  EXPECT_TRUE(hero.step(scene.world, {.move = {1, 0}, .buttons = {"crouch"}}, 0).empty());
  EXPECT_EQ(first_difference(before, hero.state()), nullptr);
}

TEST(Character, StaysFiniteThroughZeroAndTinySpeeds) {
  auto scene = Scene{64}.set("motor.gravity", 16).set("abilities.jump.speed", 4).floor();
  EXPECT_EQ(scene.move(1e-25, 0).hold("jump").tick(16).velocity().y, 0);
  scene.move(1e-200, 1e-200).tick(32).hero().step(scene.world, {}, 1e-300);
  EXPECT_LT(length(scene.position()), 0.005);
  EXPECT_TRUE(scene.grounded());
}

TEST(Character, DeliversTheEventsOfACallWithTheNextTickOnly) {
  auto scene = Scene{}.floor().tick();
  scene.request(Action::start, "crouch");
  EXPECT_EQ(scene.tick(3).count(EventType::height_adjusted), 1);
}

TEST(Character, InterpolatesTheShortWayRound) {
  auto scene = Scene{}.floor().spawn({}, 170).tick();
  scene.input.yaw = -170;
  const Pose half = scene.move(0, 1).tick().hero().pose_at(0.5);
  EXPECT_LT(length(rotate(half.rotation, {0, 0, -1}) - Vec3{0, 0, 1}), 1e-9);
  EXPECT_NEAR(length(scene.position() - half.position), 5 * scene.dt() / 2, 1e-6);
}

TEST(Character, PassesThroughWhatItIgnores) {
  auto scene = Scene{}.floor().box({-5, 0, -2}, {5, 3, -1}).move(0, 1);
  EXPECT_NEAR(scene.run_for(1).position().z, -0.7, 0.005);
  scene.hero().ignore(scene.last_added());
  EXPECT_NEAR(scene.run_for(1).position().z, -5.7, 0.005);
}

TEST(Character, TakesNewSettingsInPlayWithoutStandingIntoACeiling) {
  auto scene = Scene{}.floor().ceiling_at(1.5).crouched();
  scene.hero().change(scene.world, must(Scene{}.set("movement.speed", 3).settings.compile()));
  EXPECT_LE(scene.tick().height(), 1.501);
  EXPECT_NEAR(scene.move(0, 1).run_for(1).position().z, -3, 0.01);
  EXPECT_EQ(scene.height(), 1.8);
}

TEST(FixedStep, GivesTheSameTicksAtAnyFrameRateAndDropsAStall) {
  for (const int fps : {24, 60, 144, 1000}) {
    FixedStep clock{60};
    int ticks = 0;
    for (int frame = 0; frame < 10 * fps; ++frame) {
      for (clock.add_frame(1.0 / fps, {}); clock.next();) {
        ++ticks;
      }
    }
    EXPECT_EQ(ticks, 600) << fps;
    for (const double seconds : {5.0, nan, -1.0, 0.25 / 60}) {
      for (clock.add_frame(seconds, {}); clock.next();) {
        ++ticks;
      }
    }
    EXPECT_EQ(ticks, 608);
    EXPECT_NEAR(clock.fraction(), 0.25, 1e-6);
  }
}

TEST(FixedStep, KeepsAPressOrAReleaseThatIsShorterThanATick) {
  FixedStep clock{50};
  const auto tick_after = [&](std::initializer_list<bool> frames) {
    for (const bool down : frames) {
      clock.add_frame(0.02 / static_cast<double>(frames.size()),
                      {.buttons = down ? NameSet{"jump"} : NameSet{}});
    }
    return clock.next().value().buttons.contains("jump");
  };
  EXPECT_TRUE(tick_after({false, true, false}));
  EXPECT_FALSE(tick_after({false}));
  EXPECT_TRUE(tick_after({true}));
  EXPECT_FALSE(tick_after({true, false, true}));
  EXPECT_TRUE(tick_after({true}));
}

TEST(FixedStep, GivesTurnsAndRequestsOnce) {
  FixedStep clock{50};
  clock.add_frame(0.01, {.turn = 2, .requests = {Request{Action::start, "crouch"}}});
  clock.add_frame(0.03, {.turn = 3});
  const Input first = clock.next().value();
  const Input second = clock.next().value();
  EXPECT_EQ(std::pair(first.turn, second.turn), std::pair(5.0, 0.0));
  EXPECT_TRUE(first.requests[0].target == "crouch" && !second.requests[0].target);
}

}  // namespace
}  // namespace surefoot::test
