// A long body against walls, slopes, stairs and drops.
#include <gmock/gmock.h>

#include "legs/paddock.hpp"

namespace surefoot::test {
namespace {

class ALongBody : public PaddockAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, ALongBody, park_rates);

TEST_P(ALongBody, WalksThroughAGateThatIsWiderThanItself) {
  paddock.corridor(1, -4.2, -4).floor().spawn({0.15, 0, 0}).move(0, 1).run_for(3);
  EXPECT_LT(paddock.position().z, -4.2 - to_nose);
}

TEST_P(ALongBody, StopsAtAGateThatIsNarrowerThanItself) {
  paddock.corridor(0.7, -4.2, -4).floor().move(0, 1).run_for(3);
  const double nose_in_the_gap = horse_radius - std::sqrt(horse_radius * horse_radius - 0.35 * 0.35);
  EXPECT_NEAR(paddock.position().z, -4 + to_nose - nose_in_the_gap, 0.005);
}

TEST_P(ALongBody, StopsWithItsNoseAtAWall) {
  paddock.floor().box({-9, 0, -11}, {9, 3, -10}).move(0, 1).hold("run").run_for(3);
  EXPECT_NEAR(paddock.position().z, -10 + to_nose, 0.002);
  EXPECT_EQ(paddock.yaw(), 0);
}

TEST_P(ALongBody, CannotTurnRoundInACorridor) {
  paddock.corridor(1.2, -20, 20).floor().set("movement.facing", "view");
  paddock.input.yaw = 170;
  paddock.run_for(3);
  // Its ends are 1.6 m apart, and have 0.4 m of room across the corridor between them.
  EXPECT_NEAR(sine(paddock.yaw()), 0.4 / 1.6, 0.005);
}

TEST_P(ALongBody, BacksOutOfACorridorAndThenTurnsRound) {
  paddock.corridor(1.2, -20, 4).floor().move(0, -1).run_for(3);
  EXPECT_EQ(paddock.hero().gait(), AnimalGait::back);
  EXPECT_NEAR(paddock.yaw(), 0, 0.01);
  EXPECT_NEAR(paddock.position().z, 3, 0.1);
  paddock.run_for(6);
  EXPECT_GT(paddock.position().z, 4 + to_nose);
  EXPECT_NEAR(std::abs(paddock.yaw()), 180, 0.01);
}

TEST_P(ALongBody, ShiftsAwayFromAWallToTurnBesideIt) {
  paddock.floor().box({0.45, 0, -9}, {2, 3, 9}).set("movement.facing", "view");
  paddock.input.yaw = 90;
  paddock.run_for(2);
  EXPECT_NEAR(paddock.yaw(), 90, 1e-6);
  EXPECT_NEAR(paddock.position().x, 0.45 - to_nose, 0.005);
}

TEST_P(ALongBody, DoesNotSwingThroughAPoleInAnInstantTurn) {
  paddock.corridor(0.82, -0.55, -0.5).corridor(0.82, 0.5, 0.55).floor();
  paddock.set("movement.model", "direct").input.yaw = 180;
  paddock.run_for(0.5);
  EXPECT_LT(std::abs(paddock.yaw()), 2);
}

TEST_P(ALongBody, StandsOnASlopePitchedByItsAngle) {
  for (const double yaw : {0, 180, 90, 60}) {
    Paddock hill{GetParam()};
    hill.slope(20).spawn({0, 0.03, 0}, yaw).run_for(1);
    const Vec3 rest = hill.position();
    hill.run_for(1);
    EXPECT_NEAR(hill.pitch(), degrees_of(tangent(20) * cosine(yaw), 1), 0.05) << yaw;
    EXPECT_EQ(hill.position(), rest);
    EXPECT_LT(std::hypot(rest.x, rest.z), 0.001);
  }
}

TEST_P(ALongBody, KeepsToASlopeAsItWalksAndTurnsOnIt) {
  paddock.slope(20).spawn({0, 0.03, 0}).run_for(0.5).move(0, 0.5).run_for(2);
  EXPECT_NEAR(paddock.pitch(), 20, 0.05);
  paddock.input.yaw = 180;
  paddock.move(0, 1).run_for(4);
  EXPECT_NEAR(paddock.pitch(), -20, 0.05);
  EXPECT_EQ(paddock.count(EventType::left_ground), 0);
}

TEST_P(ALongBody, TakesAStepWithOneEndAtATime) {
  paddock.stairs(1, 0.35, 1).floor().move(0, 0.3);
  ASSERT_TRUE(paddock.run_until([&] { return paddock.position().z < -3; }));
  EXPECT_NEAR(paddock.height_of(1), 0.35, 0.003);
  EXPECT_NEAR(paddock.height_of(-1), 0, 0.003);
  paddock.run_for(2);
  EXPECT_NEAR(paddock.position().y, 0.35, 0.002);
  EXPECT_NEAR(paddock.pitch(), 0, 0.05);
}

TEST_P(ALongBody, DoesNotClimbAStepThatIsTooHigh) {
  paddock.stairs(1, 0.42, 1).floor().move(0, 1).run_for(3);
  EXPECT_NEAR(paddock.position().z, -3 + to_nose, 0.003);
  EXPECT_NEAR(paddock.pitch(), 0, 0.05);
}

TEST_P(ALongBody, GoesUpAndDownStairsWithEachFooting) {
  for (const char* footing : {"round", "flat", "point"}) {
    Paddock house{GetParam()};
    house.stairs(20, 0.18, 0.32).floor().set("ground.footing", footing).move(0, 1);
    ASSERT_TRUE(house.run_until([&] { return house.position().z < -6; })) << footing;
    // Its ends are five treads apart.
    EXPECT_NEAR(house.pitch(), degrees_of(0.18, 0.32), 0.5) << footing;
    EXPECT_NEAR(house.level_speed(), 4, 0.01) << footing;
    house.run_for(2);
    EXPECT_NEAR(house.position().y, 3.6, 0.002) << footing;
    house.input.yaw = 180;
    ASSERT_TRUE(house.run_until([&] { return house.position().z > 0; })) << footing;
    EXPECT_EQ(house.count(EventType::left_ground), 0) << footing;
  }
}

TEST_P(ALongBody, StandsWithOneEndOverADropUntilItsMiddleIsToo) {
  // The round footing supports a hull until the edge is 67.5 degrees from under its axis.
  for (const auto& [footing, overhang] :
       {std::pair{"point", 0.0}, {"round", 0.4 * sine(67.5)}, {"flat", 0.4}}) {
    for (const double margin : {-0.02, 0.02}) {
      Paddock cliff{GetParam()};
      cliff.box({-9, -20, 0}, {9, 0, 9}).set("ground.footing", footing).set("motor.kill_height", -1000);
      cliff.spawn({0, 0, -overhang - margin}).run_for(2);
      if (margin < 0) {
        EXPECT_TRUE(cliff.grounded()) << footing;
        EXPECT_NEAR(cliff.pitch(), 0, 0.05) << footing;
        EXPECT_NEAR(cliff.position().z, -overhang - margin, 1e-4) << footing;
      } else {
        EXPECT_LT(cliff.position().y, -5) << footing;
      }
    }
  }
}

TEST_P(ALongBody, BridgesAGapThatBothEndsReachAcross) {
  paddock.box({-9, -9, 0.6}, {9, 0, 9}).box({-9, -9, -9}, {9, 0, -0.6}).run_for(1);
  EXPECT_TRUE(paddock.grounded());
  EXPECT_NEAR(length(paddock.position()), 0, 0.001);
}

TEST_P(ALongBody, TurnsAndTiltsWithTheDeckThatItStandsOn) {
  const ColliderId deck = must(paddock.world.add(must(Shape::box({5, 0.1, 5})), {.pose = {{0, -0.1, 0}}}));
  paddock.before_tick = [deck](Scene& scene, double time) {
    const Quat turn = rotation_about({0, 1, 0}, 30 * time) * rotation_about({1, 0, 0}, 5 * time);
    must(scene.world.move(deck, {rotate(turn, {0, -0.1, 0}), turn}));
  };
  paddock.run_for(2);
  EXPECT_NEAR(paddock.yaw(), 60, 0.6);
  EXPECT_NEAR(paddock.pitch(), 10, 0.1);
  EXPECT_LT(std::hypot(paddock.position().x, paddock.position().z), 0.02);
}

TEST(AFallingLongBody, SlipsOffALevelTopThatIsNotStandableWhicheverWayItPushes) {
  for (int trial = 600; trial < 1000; ++trial) {
    Paddock paddock;
    const Pose turned{{}, rotation_about({0, 1, 0}, 1.37 * trial)};
    const double half_width = 0.7 + 0.5 * sine(29.0 * trial);
    paddock.floor().box({-half_width, 0, -1.4}, {half_width, 0.2, 1.4}, {.pose = turned, .standable = false});
    paddock.spawn({0.8 * sine(50.0 * trial), 0.3, 1.2 * cosine(77.0 * trial)})
        .move(0.3 * sine(13.0 * trial), 0.9);
    EXPECT_TRUE(paddock.run_until([&] { return paddock.grounded(); })) << trial;
    EXPECT_LT(paddock.time(), 2) << trial;
  }
}

TEST(AProbe, TestsALongBodyAtItsAttitude) {
  World world;
  must(world.add_box({3, -9, -9}, {4, 9, 9}));
  const Hull horse{HullShape::capsule, 0.4, 1.7, 2.4};
  for (const double yaw : {0, 30, 90}) {
    Probe probe{world, {}};
    probe.set_attitude({yaw, 15});
    const double reach = horse_radius + to_front * sine(yaw);
    EXPECT_NEAR(probe.sweep(horse, {}, {5, 0, 0}).value_or(Hit{}).fraction * 5, 3 - reach, 0.001) << yaw;
    EXPECT_NEAR(probe.overlap(horse, {3.1 - reach, 0, 0}).value_or(Overlap{}).depth, 0.1, 0.001) << yaw;
  }
}

TEST(LongBodySettings, ThatCannotWorkAreRefusedWithTheCause) {
  const auto error = [](const char* preset, const std::vector<Settings::Entry>& entries) {
    Settings settings = preset_settings(preset);
    const Status status = settings.set(entries);
    const Result<Blueprint> compiled = status ? settings.compile() : Result<Blueprint>{status.error()};
    return compiled ? std::string{} : compiled.error().message;
  };
  using testing::HasSubstr;
  EXPECT_THAT(error("horse", {{"hull.length", 0.7}}), HasSubstr("more than twice the radius"));
  EXPECT_THAT(error("wolf", {{"hull.shape", "box"}}), HasSubstr("must be a capsule"));
  EXPECT_THAT(error("horse", {{"motor.slope_limit", 70}}), HasSubstr("at most 60 degrees"));
  EXPECT_THAT(error("horse", {{"motor.ramp_launch", true}}), HasSubstr("motor.ramp_launch"));
  EXPECT_THAT(error("horse", {{"abilities.crouch.height_adjustment", -0.6}}),
              HasSubstr("three times as tall"));
  for (const std::string kind : {"hang", "climb", "vault", "wall_run", "sprint_slide", "swing", "zip_line",
                                 "glide", "push", "constraint", "ride"}) {
    EXPECT_THAT(error("default", {{"hull.length", 1.5}, {"abilities." + kind + ".type", kind}}),
                HasSubstr("abilities." + kind + ".enabled"));
  }
}

}  // namespace
}  // namespace surefoot::test
