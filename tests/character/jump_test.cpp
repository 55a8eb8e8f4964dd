#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

class AtRate : public testing::TestWithParam<double> {
 protected:
  Scene scene{GetParam()};

  /// A floor that ends 2 m ahead, and nothing under it for a long way.
  Scene& cliff() {
    return scene.set("ground.footing", "flat").box({-9, -1, -2}, {9, 0, 9}).box({-9, -901, -9}, {9, -900, 9});
  }
  void walk_off() {
    scene.move(0, 1).tick();
    ASSERT_TRUE(scene.run_until([&] { return !scene.grounded(); }));
  }
  void land() {
    ASSERT_TRUE(scene.run_until([&] { return scene.grounded(); }));
  }
};
INSTANTIATE_TEST_SUITE_P(Jump, AtRate, testing::Values(20, 60, 240));

TEST_P(AtRate, RisesTo375AndFliesOneSecondFromTheFirstTick) {
  scene.floor().move(0, 1).hold("jump").tick();
  EXPECT_FALSE(scene.grounded());
  land();
  EXPECT_NEAR(scene.apex(), 3.75, 1e-4);
  EXPECT_NEAR(scene.time(), 1, 1e-9);
  EXPECT_NEAR(scene.position().z, -5, 1e-4);
  scene.run_for(1);
  ASSERT_EQ(scene.count(EventType::landed), 1);
  EXPECT_NEAR(scene.events(EventType::landed)[0].value, 15, 1e-3);
  EXPECT_EQ(scene.count(EventType::jumped), 1);
  EXPECT_EQ(scene.count(EventType::left_ground), 1);
}

TEST_P(AtRate, GravityDoesNotBuildUpInTenMinutesOfStanding) {
  cliff().run_for(600);
  EXPECT_LT(length(scene.position()), 1e-4);
  walk_off();
  EXPECT_EQ(scene.velocity().y, 0);
  EXPECT_NEAR(scene.run_for(0.5).position().y, -30 * 0.5 * 0.5 / 2, 1e-3);
}

TEST_P(AtRate, FallsNoFasterThanTheLimit) {
  scene.set("motor.max_fall_speed", 10).run_for(2);
  EXPECT_NEAR(scene.velocity().y, -10, 1e-9);
  EXPECT_NEAR(scene.position().y, -(10.0 / 3 / 2 + 10 * (2 - 1.0 / 3)), 1e-4);
}

TEST_P(AtRate, ACeilingEndsTheRise) {
  scene.floor().ceiling_at(2.1).hold("jump");
  ASSERT_TRUE(scene.run_until([&] { return scene.hero().last_move().hit_ceiling; }));
  EXPECT_LE(scene.velocity().y, 0);
  EXPECT_LE(scene.apex(), 0.301);
}

TEST_P(AtRate, ForgivesAPressWithinTheCoyoteTimeAndNoLater) {
  cliff();
  walk_off();
  Scene late = scene;
  EXPECT_EQ(scene.run_for(0.1 - scene.dt()).press("jump").count(EventType::jumped), 1);
  EXPECT_EQ(late.run_for(0.1).press("jump").count(EventType::jumped), 0);
  EXPECT_EQ(late.refusal("jump"), Reason::not_grounded);
}

TEST_P(AtRate, KeepsAPressForTheBufferTimeAndNoLonger) {
  scene.floor().press("jump");
  Scene early = scene;
  EXPECT_EQ(scene.run_for(0.9 - scene.time()).press("jump").run_for(0.3).count(EventType::jumped), 2);
  EXPECT_EQ(early.run_for(0.85 - early.time()).press("jump").run_for(0.3).count(EventType::jumped), 1);
}

TEST_P(AtRate, AJumpLeavesNoCoyoteTime) {
  EXPECT_EQ(scene.floor().press("jump").press("jump").count(EventType::jumped), 1);
}

TEST_P(AtRate, AnAirJumpRestartsJumpAndLandingGivesItBack) {
  scene.set("abilities.jump.air_jumps", 1).floor();
  for (int flight = 1; flight <= 2; ++flight) {
    scene.hold("jump").tick().release("jump").run_for(0.2 - scene.dt()).hold("jump").tick();
    EXPECT_TRUE(scene.hero().animator().ability_changed);
    scene.release("jump").tick().press("jump");
    land();
    EXPECT_EQ(scene.count(EventType::ability_started, "jump"), 2 * flight);
  }
  EXPECT_NEAR(scene.apex(), 15 * 0.2 - 15 * 0.2 * 0.2 + 3.75, 1e-3);
}

TEST_P(AtRate, LettingGoCutsTheRise) {
  scene.set("abilities.jump.release_factor", 0.5)
      .floor()
      .hold("jump")
      .run_for(0.1)
      .release("jump")
      .run_for(1);
  EXPECT_NEAR(scene.apex(), 1.35 + 6.0 * 6 / 60, 1e-3);
}

TEST_P(AtRate, AHeldJumpRepeatsOnLandingAndSpendsNoAirJump) {
  scene.set("abilities.jump.start", "button_held")
      .set("abilities.jump.air_jumps", 1)
      .floor()
      .hold("jump")
      .run_for(2.5);
  EXPECT_EQ(scene.count(EventType::jumped), 3);
  EXPECT_NEAR(scene.apex(), 3.75, 1e-3);
}

TEST_P(AtRate, APushOnTheGroundSlidesOneDistanceAndEnds) {
  scene.floor().tick().hero().add_impulse({4, 0, 0});
  EXPECT_NEAR(scene.run_for(2).position().x, 4.0 / 10, 2e-4);
  EXPECT_EQ(scene.velocity(), Vec3{});
}

TEST_P(AtRate, APushLastsInTheAirBesideInput) {
  scene.floor().tick().hero().add_impulse({4, 15, 0});
  scene.move(0, 1).run_for(0.5);
  EXPECT_LT(length(scene.position() - Vec3{2, 3.75, -2.5}), 1e-4);
}

}  // namespace
}  // namespace surefoot::test
