#include "presets/support.hpp"

namespace surefoot::test {
namespace {

constexpr double gravity = 36;
constexpr double run_speed = 9.6;
constexpr double apex_of(double speed) { return speed * speed / (2 * gravity); }

class Retro : public AtRates {
 protected:
  Retro() : AtRates{"retro_platformer"} {}

  Scene& at_full_speed() { return plain(scene).move(0, 1).run_for(1); }
  /// Jumps and lands, and gives the height reached.
  double jump() {
    const double top = top_of_flight(scene.press("jump"), gravity);
    land(scene);
    return top;
  }
};
INSTANTIATE_TEST_SUITE_P(Presets, Retro, testing::Values(20, 60, 240));

TEST_P(Retro, GathersSpeedAndCoastsToAStopOverTheSameDistancesAtEveryRate) {
  EXPECT_NEAR(level_speed(plain(scene).move(0, 1).run_for(0.5)), 12 * 0.5, 1e-6);
  const double run = run_speed * 1.5 - run_speed * run_speed / (2 * 12);
  EXPECT_NEAR(-scene.run_for(1).position().z, run, 1e-4);
  EXPECT_NEAR(-scene.move(0, 0).run_for(1).position().z, run + run_speed * run_speed / (2 * 24), 1e-4);
  EXPECT_EQ(scene.velocity(), Vec3{});
}

TEST_P(Retro, TurnsThroughAQuarterCircleWithoutSlowing) {
  const Vec3 from = at_full_speed().position();
  scene.after_tick = [](Scene& s) { EXPECT_NEAR(level_speed(s), run_speed, 1e-6); };
  scene.move(1, 0).run_for(1);
  const double radius = run_speed / radians(337.5);
  EXPECT_NEAR(from.z - scene.position().z, radius, 1e-4);
  EXPECT_NEAR(scene.position().x, radius + run_speed * (1 - 90 / 337.5), 1e-4);
  EXPECT_NEAR(scene.hero().yaw(), -90, 1e-6);
  EXPECT_EQ(scene.hero().state().view_yaw, 0);
}

TEST_P(Retro, SkidsToAStopBeforeItReverses) {
  const double from = at_full_speed().position().z;
  scene.move(0, -1).run_for(0.5);
  const double back = 0.5 - run_speed / 36;
  EXPECT_NEAR(from - scene.position().z, run_speed * run_speed / (2 * 36) - 12 * back * back / 2, 1e-4);
  EXPECT_NEAR(scene.position().x, 0, 1e-6);
  EXPECT_NEAR(std::abs(scene.hero().yaw()), 180, 1e-6);
}

TEST_P(Retro, RunsAlongAWallAtTheShareOfItsSpeedThatTheAngleLeaves) {
  plain(scene).box({1, 0, -100}, {2, 3, 5}).move(0.5, std::sqrt(0.75)).run_for(4);
  EXPECT_NEAR(level_speed(scene), run_speed * std::sqrt(0.75), 0.01);
}

TEST_P(Retro, ChainsThreeJumpsAtSpeedAndThenStartsAgain) {
  at_full_speed();
  EXPECT_NEAR(jump(), apex_of(12.6 + run_speed / 4), 1e-3);
  EXPECT_NEAR(jump(), apex_of(15.6 + run_speed / 4), 1e-3);
  EXPECT_NEAR(jump(), apex_of(20.7), 1e-3);
  EXPECT_NEAR(jump(), apex_of(12.6 + run_speed / 4), 1e-3);
}

TEST_P(Retro, HasNoThirdJumpOnTheSpotAndNoSecondAfterAPause) {
  plain(scene);
  EXPECT_NEAR(jump(), apex_of(12.6), 1e-3);
  EXPECT_NEAR(jump(), apex_of(15.6), 1e-3);
  EXPECT_NEAR(jump(), apex_of(12.6), 1e-3);
  scene.run_for(0.3);
  EXPECT_NEAR(jump(), apex_of(12.6), 1e-3);
  scene.run_for(0.15);
  EXPECT_NEAR(jump(), apex_of(15.6), 1e-3);
}

TEST_P(Retro, FallsNoFasterThanItsLimit) { EXPECT_NEAR(scene.run_for(1).velocity().y, -22.5, 1e-9); }

TEST_P(Retro, BackflipsFromACrouch) {
  plain(scene).hold("crouch").tick().hold("jump").tick();
  EXPECT_TRUE(scene.active("backflip"));
  EXPECT_NEAR(scene.velocity().z, 4.8, 3 * scene.dt() + 1e-6);
  EXPECT_NEAR(top_of_flight(scene, gravity), apex_of(18.6), 1e-3);
  EXPECT_EQ(scene.hero().yaw(), 0);
}

TEST_P(Retro, SideFlipsOutOfASkid) {
  at_full_speed().move(0, -1).run_for(0.1).hold("jump").tick();
  EXPECT_TRUE(scene.active("side_flip"));
  EXPECT_GE(scene.velocity().z, 2.4);
  EXPECT_NEAR(top_of_flight(scene, gravity), apex_of(18.6), 1e-3);
}

TEST_P(Retro, LongJumpsForOneSecondAtOneAndAHalfTimesItsSpeed) {
  const double speed = level_speed(at_full_speed().hold("crouch").tick());
  const double from = scene.position().z;
  land(scene.press("jump"));
  EXPECT_NEAR(scene.apex(), 9 * 9 / gravity, 1e-3);
  EXPECT_NEAR(from - scene.position().z, 1.5 * speed * (2 * 9 / (gravity / 2)), 0.07);
}

TEST_P(Retro, APlainJumpSaysWhyItWasNoLeap) {
  at_full_speed().press("jump");
  EXPECT_EQ(scene.refusal("backflip"), Reason::not_crouched);
  EXPECT_EQ(scene.refusal("long_jump"), Reason::not_crouched);
  EXPECT_EQ(scene.refusal("side_flip"), Reason::no_sudden_input);
  EXPECT_EQ(scene.press("jump").run_for(0.2).press("jump").refusal("wall_kick"), Reason::no_wall_near);
}

TEST_P(Retro, KicksOffAWallThatItFaces) {
  plain(scene).box({-5, 0, -2}, {5, 20, -1}).move(0, 1).run_for(1).press("jump").run_for(0.2);
  const double from = scene.position().y;
  scene.hold("jump").tick();
  EXPECT_NEAR(scene.velocity().z, 7.2, 1e-6);
  EXPECT_NEAR(std::abs(scene.hero().yaw()), 180, 1e-3);
  EXPECT_NEAR(top_of_flight(scene, gravity) - from, apex_of(18.6), 1e-3);
}

TEST_P(Retro, GroundPoundHangsDropsAndNamesWhatItHits) {
  const ColliderId floor = plain(scene).last_added();
  scene.spawn({0, 20, 0}).move(0, 1).hold("crouch").run_for(0.3);
  EXPECT_NEAR(length(scene.position() - Vec3{0, 20, 0}), 0, 1e-6);
  EXPECT_NEAR(scene.run_for(0.5).position().y, 20 - 22.5 * 0.5, 1e-4);
  land(scene);
  ASSERT_EQ(scene.count(EventType::custom, "ground_pound"), 1);
  EXPECT_EQ(scene.events(EventType::custom)[0].collider, floor);
  EXPECT_EQ(scene.run_for(0.2).position().z, 0);
  EXPECT_LT(scene.tick().position().z, 0);
}

TEST_P(Retro, SlidesDownWhatIsTooSteep) {
  scene.box({-200, -1, -5}, {200, 0, 5}, {.pose = {{}, rotation_about({0, 0, 1}, 50)}}).spawn({0, 0.21, 0});
  scene.run_for(6);
  EXPECT_TRUE(scene.active("slide"));
  const double top_speed = gravity * std::sin(radians(50)) / number(scene, "abilities.slide.drag");
  EXPECT_NEAR(length(scene.velocity()), top_speed, top_speed * 0.03);
}

TEST_P(Retro, GrabsALedgeThatItsJumpLeavesWithinReach) {
  const auto ends_at = [&](double ledge) {
    scene = Scene{GetParam(), "retro_platformer"};
    return plain(scene)
        .box({-5, 0, -50}, {5, ledge, -0.38})
        .move(0, 0.01)
        .press("jump")
        .run_for(2)
        .position()
        .y;
  };
  const double reach = apex_of(12.6) + 1.6;
  EXPECT_NEAR(ends_at(reach - 0.05), reach - 0.05, 0.005);
  EXPECT_EQ(scene.count(EventType::ability_started, "ledge_grab"), 1);
  EXPECT_NEAR(ends_at(reach + 0.1), 0, 0.005);
}

TEST_P(Retro, StandsOnAnEdgeOnlyWhileItsCentreIsOverIt) {
  EXPECT_TRUE(scene.box({-5, -1, -5}, {0.02, 0, 5}).run_for(1).grounded());
  scene.hero().teleport({0.04, 0, 0});
  EXPECT_LT(scene.run_for(0.6).position().y, -1);
}

TEST_P(Retro, SlidesInACrouch) {
  const double from = at_full_speed().position().z;
  scene.move(0, 0).hold("crouch").run_for(2);
  EXPECT_NEAR(from - scene.position().z, run_speed * run_speed / (2 * 8), 1e-4);
}

}  // namespace
}  // namespace surefoot::test
