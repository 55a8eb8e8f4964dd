// The gait movement model, and the abilities of a long body.
#include "legs/paddock.hpp"

namespace surefoot::test {
namespace {

class Gaits : public PaddockAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, Gaits, park_rates);

TEST_P(Gaits, FollowTheStickAndTheRunButton) {
  paddock.floor().tick();
  EXPECT_EQ(paddock.hero().gait(), AnimalGait::stand);
  paddock.move(0, 0.5).run_for(1);
  EXPECT_EQ(paddock.hero().gait(), AnimalGait::walk);
  EXPECT_NEAR(paddock.level_speed(), 1.6, 1e-6);
  paddock.move(0, 0.7).run_for(1);
  EXPECT_EQ(paddock.hero().gait(), AnimalGait::trot);
  EXPECT_NEAR(paddock.level_speed(), 4, 1e-6);
  paddock.hold("run").run_for(2);
  EXPECT_EQ(paddock.hero().gait(), AnimalGait::gallop);
  EXPECT_NEAR(paddock.level_speed(), 12, 1e-6);
  const double from = paddock.position().z;
  paddock.move(0, 0).run_for(2);
  EXPECT_NEAR(from - paddock.position().z, 12.0 * 12 / (2 * 10), 1e-4);
}

TEST_P(Gaits, TheTurningCircleWidensWithSpeed) {
  // The radius is the greater of speed / (120 degrees a second) and speed² / (12 m/s²).
  for (const auto& [stick, runs, radius] :
       {std::tuple{0.5, false, 0.764}, {1.0, false, 1.910}, {1.0, true, 12.0}}) {
    Paddock field{GetParam()};
    field.floor().move(0, stick).input.hold("run", runs);
    field.run_for(2.5);
    const Vec3 start = field.position();
    field.input.yaw = 90;
    ASSERT_TRUE(field.run_until([&] { return field.yaw() > 60; }));
    const double chord = length(field.position() - start);
    EXPECT_NEAR(chord / (2 * sine(field.yaw() / 2)), radius, 0.002);
  }
}

TEST_P(Gaits, AStandingBodyTurnsOnTheSpotBeforeItWalks) {
  paddock.floor().move(0, -1).run_for(1);
  EXPECT_NEAR(std::abs(paddock.yaw()), 120, 0.01);
  EXPECT_LT(length(paddock.position()), 1e-4);
  paddock.run_for(2);
  EXPECT_NEAR(paddock.velocity().z, 4, 0.01);
}

TEST_P(Gaits, AGentlePullBacksUpAndSteersTheTail) {
  paddock.floor().move(0.2, -0.4).hold("run").run_for(2);
  EXPECT_EQ(paddock.hero().gait(), AnimalGait::back);
  EXPECT_NEAR(paddock.yaw(), degrees_of(0.2, 0.4), 0.01);
  EXPECT_NEAR(paddock.level_speed(), std::hypot(0.2, 0.4) / 0.5, 1e-3);
}

TEST_P(Gaits, FacingTheViewItNeverMovesSideways) {
  paddock.floor().set("movement.facing", "view").move(1, 0).run_for(1);
  EXPECT_LT(length(paddock.position()), 1e-6);
  paddock.move(0, -1).run_for(1);
  EXPECT_NEAR(paddock.velocity().z, 1, 1e-6);
}

class AHorse : public PaddockAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, AHorse, park_rates);

TEST_P(AHorse, JumpsAFenceAtAGallop) {
  paddock.floor().box({-9, 0, -30.1}, {9, 0.9, -30}).move(0, 1).hold("run");
  ASSERT_TRUE(paddock.run_until([&] { return paddock.position().z < -25.9; }));
  paddock.hold("jump").run_for(1.5);
  EXPECT_NEAR(paddock.apex(), 7.0 * 7 / (2 * 20), 0.005);
  EXPECT_NEAR(paddock.level_speed(), 12, 1e-6);
  EXPECT_LT(paddock.position().z, -40);
}

TEST_P(AHorse, WalksAlongACorridorUntilItHasRoomToTurn) {
  paddock.floor();
  paddock.corridor(1.2, -30, 30).move(1, 0.2).run_for(1);
  for (int i = 0; i < 10; ++i) {
    EXPECT_LT(length(paddock.run_for(0.2).hero().state().velocity), 1.6 + 0.01);
  }
  EXPECT_LT(paddock.position().z, -2);
}

TEST_P(AHorse, GallopsOffADropInAnArcAndIsNotPulledDown) {
  // A smaller drop is within the snap distance of a front that has begun to sink.
  for (const double drop : {1.5, 2.0, 3.0}) {
    Paddock cliff{GetParam()};
    cliff.box({-9, -9, -30}, {9, 0, 9}).box({-9, -9, -90}, {9, -drop, 9}).move(0, 1).hold("run");
    double steepest = 0;
    while (cliff.position().z > -31.5) {
      cliff.tick();
      steepest = std::min(steepest, cliff.pitch());
    }
    // The front is over the drop for 2 m of the gallop, which is 1/6 s, and it sinks at 2.4 m/s.
    EXPECT_GT(steepest, -degrees_of(2.4 / 6 + horse_radius, 2 * to_front)) << drop;
    EXPECT_FALSE(cliff.hero().grounded()) << drop;
  }
}

TEST_P(AHorse, LevelsOutInAFallAndLands) {
  paddock.slope(20).spawn({0, 0.03, 0}).run_for(1).hero().add_impulse({0, 12, 0});
  paddock.run_for(0.6);
  EXPECT_NEAR(paddock.pitch(), 0, 1e-3);
  paddock.run_for(1.5);
  EXPECT_TRUE(paddock.grounded());
  EXPECT_NEAR(paddock.pitch(), 20, 0.05);
}

TEST_P(AHorse, StaysCrouchedWhileEitherEndIsUnderARoof) {
  paddock.floor().box({-9, 1.4, -4}, {9, 3, -3}).move(0, 1).run_for(2);
  EXPECT_GT(paddock.position().z, -3 + to_front);
  paddock.press("crouch");
  ASSERT_TRUE(paddock.run_until([&] { return paddock.position().z < -4.6; }));
  paddock.press("crouch");
  EXPECT_EQ(paddock.refusal("crouch"), Reason::no_clearance);
  paddock.run_for(1).press("crouch");
  EXPECT_DOUBLE_EQ(paddock.height(), horse_height);
}

TEST_P(AHorse, SwimsLevelAcrossAPoolAndWalksOutUpItsSteps) {
  paddock.box({-9, -4, -2}, {9, 0, 9})
      .box({-9, -4, -40}, {9, -3, 0})
      .zone("water", {-9, -3, -20}, {9, -0.1, -2});
  for (int step = 0; step < 10; ++step) {
    paddock.box({-9, -3, -60}, {9, -2.7 + 0.3 * step, -12 - 0.6 * step});
  }
  paddock.move(0, 1);
  ASSERT_TRUE(paddock.run_until([&] { return paddock.position().z < -11; }));
  EXPECT_TRUE(paddock.active("swim"));
  EXPECT_NEAR(paddock.position().y, -0.1 - 0.7 * horse_height, 0.01);
  EXPECT_NEAR(paddock.pitch(), 0, 1e-3);
  ASSERT_TRUE(paddock.run_until([&] { return paddock.position().z < -21; }));
  EXPECT_NEAR(paddock.position().y, 0, 0.002);
}

TEST_P(AHorse, FliesAndTurnsTowardItsTravel) {
  paddock.floor().box({-6, 0, -9}, {-5, 20, 9}).with("fly").press("fly").hold("jump").run_for(0.5);
  paddock.release("jump").move(-1, 0).run_for(3);
  EXPECT_GT(paddock.position().y, 2);
  EXPECT_NEAR(paddock.yaw(), 90, 1e-6);
  EXPECT_NEAR(paddock.position().x, -5 + to_nose, 0.002);
}

TEST_P(AHorse, EntersATriggerInTheTickInWhichAReactionSwingsItsNoseIn) {
  paddock.with("roll").set("reactions.tumble.on", "landed").set("reactions.tumble.action", "start");
  paddock.set("reactions.tumble.target", "roll");
  paddock.floor().zone("gate", {-2, 0, -0.1}, {-1.1, 2, 0.1}).spawn({0, 0.3, 0}).move(-1, 0);
  ASSERT_TRUE(paddock.run_until([&] { return paddock.active("roll"); }));
  EXPECT_NEAR(paddock.yaw(), 90, 1e-6);
  EXPECT_NE(paddock.hero().events().find(EventType::trigger_entered), nullptr);
}

TEST_P(AHorse, ScramblesOnToALedgeWithItsWholeLength) {
  for (const double yaw : {0, 30}) {
    Paddock yard{GetParam()};
    yard.floor().box({-9, 0, -9}, {9, 1.1, -1.3}).spawn({}, yaw).tick().press("jump");
    ASSERT_TRUE(yard.active("ledge_grab")) << to_string(yard.refusal("ledge_grab"));
    ASSERT_TRUE(yard.run_while("ledge_grab", 3));
    EXPECT_TRUE(yard.tick().grounded());
    EXPECT_NEAR(yard.position().y, 1.1, 0.003);
    EXPECT_NEAR(yard.position().z, -1.3 - to_nose - 0.05, 0.01);
  }
}

TEST_P(AHorse, IsRefusedALedgeWithNoRoomForItsFrontHalf) {
  paddock.set("abilities.ledge_grab.min_ledge_depth", 0);
  paddock.floor().box({-9, 0, -9}, {9, 1.1, -1.4}).box({-9, 0, -9}, {9, 5, -2.4}).tick().press("jump");
  EXPECT_EQ(paddock.refusal("ledge_grab"), Reason::no_clearance);
}

}  // namespace
}  // namespace surefoot::test
