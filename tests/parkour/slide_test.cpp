#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

class SprintSlide : public ParkAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, SprintSlide, park_rates);

TEST_P(SprintSlide, CoversWhatItsFrictionAllows) {
  park.floor();
  park.sprinting().hold("crouch").tick();
  ASSERT_TRUE(park.active("sprint_slide"));
  EXPECT_NEAR(park.height(), 0.9, 1e-9);
  ASSERT_TRUE(park.run_while("sprint_slide"));
  EXPECT_NEAR(-park.position().z, (7 * 7 - 2 * 2) / (2 * 4.5), 2 * park.dt());
  EXPECT_NEAR(park.height(), 1.8, 1e-9);
  EXPECT_FALSE(park.active("crouch"));
}

TEST_P(SprintSlide, GainsSpeedDownhill) {
  const Quat slope = rotation_about({1, 0, 0}, -25);
  park.box({-5, -1, -80}, {5, 0, 5}, {.pose = {{}, slope}}).spawn({0, 0.04, 0}).tick();
  park.sprinting().hold("crouch").run_for(1);
  ASSERT_TRUE(park.active("sprint_slide"));
  EXPECT_NEAR(park.level_speed(), 7 + gravity * sine(25) * cosine(25) - 4.5, 1e-3);
  park.run_for(3);
  EXPECT_NEAR(park.level_speed(), 15, 1e-3);
}

TEST_P(SprintSlide, EndsInTheTallestStanceThatFitsAndThenStands) {
  for (const auto& [roof, stance, height] : {std::tuple{1.3, "crouch", 1.2}, {0.95, "crawl", 0.65}}) {
    Park tunnel{GetParam()};
    tunnel.floor().box({-5, roof, -6}, {5, 3, -1.5});
    tunnel.sprinting().press("crouch").press("jump");
    tunnel.run_until([&] { return tunnel.position().z < -2; });
    ASSERT_FALSE(tunnel.active("sprint_slide")) << "a jump in the open ends the slide";

    Park under{GetParam()};
    under.floor().box({-5, roof, -6}, {5, 3, -1.5});
    under.sprinting().press("crouch").run_for(0.4).press("jump");
    EXPECT_EQ(under.refusal("jump"), Reason::no_clearance);
    ASSERT_TRUE(under.run_while("sprint_slide"));
    EXPECT_TRUE(under.active(stance));
    EXPECT_NEAR(under.height(), height, 1e-9);
    ASSERT_TRUE(under.run_while(stance));
    EXPECT_LT(under.position().z, -6);
  }
}

TEST_P(SprintSlide, StaysLowWhenNoStanceFitsAndRisesWhereThereIsRoom) {
  park.set("abilities.crawl.enabled", false).floor().box({-5, 1, -6}, {5, 3, -1.5});
  park.sprinting().press("crouch");
  ASSERT_TRUE(park.run_while("sprint_slide"));
  EXPECT_NEAR(park.tick().height(), 1, 1e-3);
  EXPECT_NEAR(park.run_for(1).height(), 1.8, 1e-9);
  EXPECT_EQ(park.count(EventType::stuck), 0);
}

TEST_P(SprintSlide, TurnsAtItsTurnSpeed) {
  park.floor();
  park.sprinting().move(-1, 0.8).hold("crouch").run_for(0.8);
  EXPECT_NEAR(park.hero().view().yaw_of(park.velocity()), 45 * 0.8, 1e-6);
}

TEST(SprintSlideRefusal, LeavesAWalkToTheCrouch) {
  Park park;
  park.floor().move(0, 1).run_for(1).press("crouch");
  EXPECT_EQ(park.refusal("sprint_slide"), Reason::too_slow);
  EXPECT_TRUE(park.active("crouch"));
}

TEST(SprintSlideRules, EndsCrouchedWhileAHoldToCrouchButtonIsDown) {
  Park park{64, "competitive_shooter"};
  park.set("abilities.sprint_slide.type", "sprint_slide").floor().move(0, 1).run_for(1);
  ASSERT_TRUE(park.hold("crouch").tick().active("sprint_slide"));
  ASSERT_TRUE(park.run_while("sprint_slide"));
  EXPECT_TRUE(park.run_for(0.5).active("crouch"));
  EXPECT_FALSE(park.release("crouch").tick(2).active("crouch"));
}

}  // namespace
}  // namespace surefoot::test
