#include "presets/support.hpp"

namespace surefoot::test {
namespace {

class Adventure : public AtRates {
 protected:
  Adventure() : AtRates{"traversal_adventure"} {}

  /// A new scene, with a wall half a metre ahead.
  Scene& facing(double wall) {
    scene = Scene{GetParam(), "traversal_adventure"};
    return plain(scene).box({-20, 0, -50}, {20, wall, -0.5});
  }
  bool gets_on(double wall) {
    return scene.run_until(
        [&] {
          return scene.grounded() && std::abs(scene.position().y - wall) < 0.005 && scene.position().z < -0.5;
        },
        3);
  }
};
INSTANTIATE_TEST_SUITE_P(Presets, Adventure, testing::Values(20, 60, 240));

TEST_P(Adventure, WalksAndRunsTurnedTowardItsTravel) {
  EXPECT_NEAR(level_speed(plain(scene).move(1, 0).run_for(1)), 3, 1e-9);
  EXPECT_NEAR(level_speed(scene.hold("run").run_for(1)), 3 * 2, 1e-9);
  EXPECT_NEAR(scene.hero().yaw(), -90, 1e-9);
  EXPECT_EQ(scene.hero().state().view_yaw, 0);
}

TEST_P(Adventure, CrouchesAndCrawls) {
  EXPECT_NEAR(level_speed(plain(scene).move(0, 1).press("crouch").run_for(1)), 3 * 0.6, 1e-9);
  EXPECT_NEAR(scene.height(), 1.8 - 0.6, 1e-9);
  EXPECT_NEAR(level_speed(scene.press("crawl").run_for(1)), 3 * 0.35, 1e-9);
  EXPECT_NEAR(scene.height(), 1.8 - 1.15, 1e-9);
  EXPECT_EQ(scene.press("jump").refusal("jump"), Reason::blocked_by);
}

TEST_P(Adventure, ClimbsEveryHeightFromAStepTo24FromTheGround) {
  facing(0.4).move(0, 1);
  EXPECT_TRUE(gets_on(0.4));
  for (int centimetres = 41; centimetres <= 240; centimetres += centimetres == 41 ? 9 : 10) {
    const double wall = centimetres / 100.0;
    facing(wall).tick().press("jump");
    EXPECT_TRUE(gets_on(wall)) << wall;
    EXPECT_EQ(scene.count(EventType::jumped), 0) << wall;
  }
}

TEST_P(Adventure, ClimbsThemFromAJump) {
  for (int tenths = 5; tenths <= 24; ++tenths) {
    facing(tenths / 10.0).spawn({0, 0, 3}).move(0, 1).run_for(0.75).press("jump");
    EXPECT_EQ(scene.count(EventType::jumped), 1) << tenths;
    EXPECT_TRUE(gets_on(tenths / 10.0)) << tenths;
  }
}

TEST_P(Adventure, CatchesThemInAFall) {
  for (const double wall : {2.6, 9.0}) {
    for (int tenths = 5; tenths <= 24; ++tenths) {
      facing(wall).spawn({0, wall - tenths / 10.0 + 0.01, 0}).move(0, 1);
      EXPECT_TRUE(gets_on(wall)) << wall << ", " << tenths;
    }
  }
  facing(2.2).spawn({0, 0.2, 0}).move(0, 1);
  EXPECT_TRUE(gets_on(2.2));
}

TEST_P(Adventure, HangsFromAHigherLedgeShimmiesAndDrops) {
  facing(3.1).tick().press("jump").run_for(1);
  ASSERT_TRUE(scene.active("hang"));
  EXPECT_NEAR(scene.position().y, 3.1 - 2.3, 0.005);
  EXPECT_NEAR(scene.move(1, 0).run_for(2).position().x, 2 * number(scene, "abilities.hang.shimmy_speed"),
              0.01);
  EXPECT_NEAR(scene.move(0, 0).press("crouch").run_for(1).position().y, 0, 0.005);
}

TEST_P(Adventure, ClimbsATaggedWallAndTopsOut) {
  plain(scene).box({-5, 0, -50}, {5, 6, -0.5}, {.tags = {"climb"}}).move(0, 1).run_for(1);
  const double from = scene.position().y;
  EXPECT_NEAR(scene.run_for(1).position().y - from, number(scene, "abilities.climb.speed"), 1e-3);
  EXPECT_TRUE(gets_on(6));
}

TEST_P(Adventure, SwimsAtTheSurfaceAndClimbsOut) {
  scene.box({-9, -6, -9}, {9, -5, 20})
      .zone("water", {-9, -5, -9}, {9, 0, 20})
      .box({-9, -5, -9}, {9, 0.3, -0.5});
  scene.spawn({0, -1, 12}).move(0, 1).run_for(3);
  EXPECT_NEAR(scene.position().y, -1.8 * number(scene, "abilities.swim.float_level"), 0.005);
  EXPECT_NEAR(level_speed(scene), number(scene, "abilities.swim.speed"), 0.01);
  EXPECT_TRUE(gets_on(0.3));
}

TEST_P(Adventure, SlidesAtTheSpeedThatItsDragAllows) {
  scene.box({-200, -1, -5}, {200, 0, 5}, {.pose = {{}, rotation_about({0, 0, 1}, 50)}}).spawn({0, 0.17, 0});
  EXPECT_TRUE(scene.run_for(7).active("slide"));
  const double top_speed = 20 * std::sin(radians(50)) / number(scene, "abilities.slide.drag");
  EXPECT_NEAR(length(scene.velocity()), top_speed, top_speed * 0.03);
}

}  // namespace
}  // namespace surefoot::test
