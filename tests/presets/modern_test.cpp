#include "presets/support.hpp"

namespace surefoot::test {
namespace {

class Modern : public AtRates {
 protected:
  Modern() : AtRates{"modern_platformer"} {}

  /// The gravity that acts in the next tick.
  double next_gravity() {
    const double before = scene.velocity().y;
    return (before - scene.tick().velocity().y) / scene.dt();
  }
  void walk_off_an_edge() {
    scene.set("abilities.jump.air_jumps", 0).box({-9, -1, -2}, {9, 0, 9}).move(0, 1).tick();
    ASSERT_TRUE(scene.run_until([&] { return !scene.grounded(); }));
  }
  /// Jumps under a slab that reaches this far over the hull.
  Scene& jump_under(double overlap) {
    return plain(scene).box({0.35 - overlap, 2.4, -3}, {5, 3, 3}).hold("jump").run_for(0.4);
  }
};
INSTANTIATE_TEST_SUITE_P(Presets, Modern, testing::Values(20, 60, 240));

TEST_P(Modern, AHeldJumpPeaksAtItsHeightAndItsTime) {
  plain(scene).hold("jump").run_for(0.4);
  EXPECT_NEAR(scene.position().y, 2.5, 1e-4);
  EXPECT_NEAR(scene.velocity().y, 0, 1e-4);
}

TEST_P(Modern, OtherHeightsAndTimesComeOutToo) {
  scene.set("abilities.jump.height", 7)
      .set("abilities.jump.time_to_apex", 1.1)
      .set("abilities.jump.apex_band", 0.4);
  EXPECT_NEAR(plain(scene).hold("jump").run_for(1.1).position().y, 7, 1e-4);
  EXPECT_NEAR(scene.velocity().y, 0, 1e-4);
}

TEST_P(Modern, GravityIsHalvedNearTheApexAndStrongerAfterIt) {
  plain(scene).hold("jump").tick();
  const double rising = next_gravity();
  scene.run_for(0.4 - 2 * scene.dt());
  EXPECT_NEAR(next_gravity(), rising / 2, 1e-3);
  scene.run_for(0.15);
  EXPECT_NEAR(next_gravity(), 40 * 1.5, 1e-3);
  EXPECT_GT(40 * 1.5, rising);
}

TEST_P(Modern, LettingGoCutsTheRise) {
  plain(scene).hold("jump").run_for(0.05);
  const double rising = next_gravity();
  const double speed = scene.velocity().y;
  EXPECT_NEAR(scene.release("jump").tick().velocity().y, speed * 0.45 - rising * scene.dt(), 1e-4);
  EXPECT_LT(scene.run_for(1).apex(), 1.6);
}

TEST_P(Modern, ForgivesAPressATenthOfASecondLate) {
  walk_off_an_edge();
  EXPECT_EQ(scene.run_for(0.1).press("jump").count(EventType::jumped), 0);
  scene = Scene{GetParam(), "modern_platformer"};
  walk_off_an_edge();
  EXPECT_EQ(scene.run_for(0.1 - scene.dt()).press("jump").count(EventType::jumped), 1);
}

TEST_P(Modern, ForgivesAPressATenthOfASecondEarly) {
  const auto jumps_when_pressed = [&](double early) {
    scene = Scene{GetParam(), "modern_platformer"};
    // A fall of 0.4 s at a gravity of 60.
    plain(scene).set("abilities.jump.air_jumps", 0).spawn({0, 60 * 0.4 * 0.4 / 2, 0});
    return scene.run_for(0.4 - early).press("jump").run_for(0.3).count(EventType::jumped);
  };
  EXPECT_EQ(jumps_when_pressed(0.1), 1);
  EXPECT_EQ(jumps_when_pressed(0.15), 0);
}

TEST_P(Modern, IsNudgedRoundACornerByUpToItsRadius) {
  for (const double overlap : {0.02, 0.2, 0.35}) {
    scene = Scene{GetParam(), "modern_platformer"};
    EXPECT_NEAR(jump_under(overlap).position().y, 2.5, 1e-4) << overlap;
    EXPECT_NEAR(scene.position().x, -overlap, 0.008) << overlap;
  }
}

TEST_P(Modern, IsStoppedByACeilingThatReachesFurther) {
  EXPECT_LT(jump_under(0.37).apex(), 2.4 - 1.4 + 0.001);
  EXPECT_EQ(scene.position().x, 0);
}

TEST_P(Modern, IsNotNudgedIntoAWall) {
  scene.box({-1, 0, -3}, {-0.4, 5, 3});
  EXPECT_LT(jump_under(0.3).apex(), 1.3);
  EXPECT_EQ(scene.count(EventType::custom, "corner_nudge"), 0);
}

TEST_P(Modern, DoubleJumpsOnce) {
  plain(scene).hold("jump").run_for(0.4);
  const double from = scene.release("jump").tick().position().y;
  EXPECT_NEAR(scene.hold("jump").run_for(0.4).position().y, from + 2.5, 1e-4);
  EXPECT_EQ(scene.release("jump").tick().press("jump").refusal("jump"), Reason::not_grounded);
}

TEST_P(Modern, DashesItsDistanceLevelAndOnceInTheAir) {
  plain(scene).spawn({0, 30, 0}).move(1, 0).hold("dash").run_for(0.2);
  EXPECT_NEAR(length(scene.position() - Vec3{4, 30, 0}), 0, 1e-4);
  EXPECT_NEAR(level_speed(scene), 8, 1e-6);
  EXPECT_EQ(scene.release("dash").run_for(0.4).press("dash").refusal("dash"), Reason::used_up);
  land(scene);
  scene.press("jump").press("dash");
  EXPECT_EQ(scene.count(EventType::ability_started, "dash"), 2);
}

TEST_P(Modern, SlidesDownAWallOnlyWhileItPressesOnIt) {
  scene.box({-5, -50, -1}, {5, 5, -0.36}).move(0, 1).run_for(0.5);
  const double from = scene.position().y;
  EXPECT_NEAR(from - scene.run_for(1).position().y, 3, 1e-4);
  EXPECT_NEAR(scene.move(0, 0).run_for(0.2).velocity().y, -3 - 60 * 0.2, 1e-4);
}

TEST_P(Modern, JumpsOffAWallAndKeepsItsDoubleJump) {
  const double from = scene.box({-5, -50, -1}, {5, 5, -0.36}).move(0, 1).run_for(0.5).position().y;
  EXPECT_NEAR(scene.press("jump").velocity().z, 8, 1e-6);
  EXPECT_NEAR(top_of_flight(scene, 40) - from, 13.0 * 13 / (2 * 40), 1e-3);
  EXPECT_EQ(scene.press("jump").count(EventType::jumped, "jump"), 1);
}

TEST_P(Modern, WallMovesCanBeKeptToTaggedWalls) {
  scene.set("abilities.wall_slide.tags", "grippy").box({-5, -50, -1}, {5, 5, -0.36});
  scene.box({-5, -50, 0.36}, {5, 5, 1}, {.tags = {"grippy"}});
  EXPECT_FALSE(scene.move(0, 1).run_for(0.2).active("wall_slide"));
  EXPECT_TRUE(scene.move(0, -1).run_for(0.2).active("wall_slide"));
}

}  // namespace
}  // namespace surefoot::test
