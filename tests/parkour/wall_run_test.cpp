#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

/// The character is 5 m up, at the sprint's speed, and has no vertical speed.
Park& flying(Park& park, double rise = 0) {
  park.floor().spawn({0, 5, 0});
  park.sprinting().hero().set_velocity({0, rise, -sprint_speed});
  return park;
}

Scene& right_wall(Scene& scene, double gap, double length = 60) {
  return scene.box({hull_radius + gap, 0, -length}, {2, 20, 5});
}

/// Flat panels round a circle, which start beside the character. A positive radius curves to the left.
void curved_wall(Park& park, double radius, double degrees_each, int count) {
  const Vec3 centre{hull_radius + 0.05 - radius, 10, 0};
  const double half = std::abs(radius) * sine(degrees_each / 2) / cosine(degrees_each / 2);
  for (int i = 0; i < count; ++i) {
    const Quat turn = rotation_about({0, 1, 0}, degrees_each * i * (radius > 0 ? 1 : -1));
    must(park.world.add(must(Shape::box({0.1, 10, half})),
                        {.pose = {centre + rotate(turn, {radius + 0.1, 0, 0}), turn}}));
  }
}

class WallRun : public ParkAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, WallRun, park_rates);

TEST_P(WallRun, KeepsItsSpeedAndFallsWithThreeEighthsOfGravity) {
  right_wall(park, 0.19);
  flying(park).run_for(0.8);
  ASSERT_TRUE(park.active("wall_run"));
  EXPECT_NEAR(park.position().y, 5 - 0.375 * gravity * 0.8 * 0.8 / 2, 1e-4);
  EXPECT_NEAR(park.position().z, -sprint_speed * 0.8, 1e-4);
  EXPECT_NEAR(park.position().x, 0.19 - 0.02, 1e-3);
  EXPECT_EQ(park.hero().animator().ability_float_data, 1) << "the wall is on the right";
}

TEST_P(WallRun, JumpsOffWithItsSpeedAndAPush) {
  right_wall(park.set("movement.air_acceleration", 0), 0.1);
  flying(park).run_for(0.4).hold("jump").tick();
  EXPECT_TRUE(park.active("jump"));
  EXPECT_NEAR(park.velocity().x, -5, 1e-5);
  EXPECT_NEAR(park.velocity().y, 6.5 - gravity * park.dt(), 1e-5);
  EXPECT_NEAR(park.velocity().z, -sprint_speed, 1e-5);
}

TEST_P(WallRun, GoesStraightOnAtTheEndOfTheWall) {
  right_wall(park, 0.1, 3);
  flying(park).tick();
  ASSERT_TRUE(park.run_while("wall_run"));
  EXPECT_NEAR(park.position().z, -3, 2 * sprint_speed * park.dt());
  EXPECT_NEAR(park.velocity().x, 0, 1e-5);
  EXPECT_NEAR(park.level_speed(), sprint_speed, 1e-5);
}

TEST_P(WallRun, CrossesTheGapsBetweenPanels) {
  for (int i = 0; i < 8; ++i) {
    park.box({0.35 + 0.01 * (i % 2), 0, -1.0 * i - 0.4}, {1, 20, -1.0 * i + 0.5});
  }
  flying(park).run_for(1);
  EXPECT_TRUE(park.active("wall_run"));
  EXPECT_EQ(park.count(EventType::ability_started, "wall_run"), 1);
}

TEST_P(WallRun, FollowsACurveEitherWay) {
  for (const double radius : {5.0, -5.0}) {
    Park curve{GetParam()};
    curved_wall(curve, radius, 15, 9);
    flying(curve).tick();
    for (int tick = 0; tick < GetParam(); ++tick) {
      curve.input.yaw = curve.hero().state().yaw;
      curve.tick();
    }
    EXPECT_TRUE(curve.active("wall_run")) << radius;
    EXPECT_EQ(curve.count(EventType::ability_started, "wall_run"), 1) << radius;
    // The hull's axis has gone 7 m round a circle that is 0.32 m from the wall, to within one panel.
    const double degrees = sprint_speed / (radius - 0.32) * 180 / std::numbers::pi;
    EXPECT_NEAR(curve.hero().view().yaw_of(curve.velocity()), degrees, 15) << radius;
    EXPECT_NEAR(curve.level_speed(), sprint_speed, 0.3) << radius;
  }
}

TEST_P(WallRun, EndsAfterItsDurationOrAtAWallAhead) {
  right_wall(park.set("abilities.wall_run.gravity_multiplier", 0), 0.1);
  flying(park).tick();
  ASSERT_TRUE(park.run_while("wall_run"));
  EXPECT_NEAR(park.time(), 2 + park.dt(), park.dt());

  Park corner{GetParam()};
  right_wall(corner, 0.1).box({-9, 0, -4}, {2, 20, -3});
  flying(corner).tick();
  ASSERT_TRUE(corner.run_while("wall_run"));
  EXPECT_NEAR(corner.position().z, -3 + hull_radius, 1e-3);
}

TEST_P(WallRun, CannotClimbOneWallButCanClimbTwo) {
  for (const bool has_two : {false, true}) {
    Park alley{GetParam()};
    right_wall(alley.set("movement.air_acceleration", 30), 0.1);
    if (has_two) {
      alley.box({-3, 0, -60}, {-1.4, 20, 5});
    }
    flying(alley);
    for (int tick = 0; tick < 3 * GetParam(); ++tick) {
      const bool runs = alley.active("wall_run");
      alley.input.hold("jump", runs && !alley.input.buttons.contains("jump"));
      alley.move(has_two ? alley.velocity().x / sprint_speed : 0.5, 1).tick();
    }
    // One jump rises 1.06 m.
    EXPECT_EQ(alley.apex() > 5 + 1.2, has_two) << alley.apex();
    EXPECT_GT(alley.count(EventType::jumped), 1);
  }
}

TEST(WallRunRefusal, NamesWhatIsWrong) {
  const auto reason = [](double gap, Vec3 velocity, Move stick) {
    Park park;
    right_wall(park, gap);
    flying(park).hero().set_velocity(velocity);
    return park.hero().why_not(park.world, "wall_run", {.move = stick}).reason;
  };
  EXPECT_EQ(reason(0.19, {0, 0, -7}, {0, 1}), Reason::none);
  EXPECT_EQ(reason(0.21, {0, 0, -7}, {0, 1}), Reason::no_wall_near);
  EXPECT_EQ(reason(0.1, {0, 0, -4}, {0, 1}), Reason::too_slow);
  EXPECT_EQ(reason(0.1, {0, 5, -7}, {0, 1}), Reason::over_vertical_speed);
  EXPECT_EQ(reason(0.1, {0, -9, -7}, {0, 1}), Reason::over_vertical_speed);
  EXPECT_EQ(reason(0.1, {0, 0, -7}, {-1, 0.5}), Reason::moving_away);
}

TEST(WallRunRefusal, AFenceIsNoWall) {
  Park park;
  park.floor().box({0.35, 0, -60}, {0.45, 1.1, 5});
  park.sprinting().press("jump").run_for(1);
  EXPECT_EQ(park.count(EventType::ability_started, "wall_run"), 0);
}

TEST(WallRunOnMovers, RunsRelativeToAWallThatMoves) {
  Park park;
  right_wall(park, 0.1);
  const ColliderId wall = park.last_added();
  const Pose home = park.world.collider(wall)->pose;
  park.before_tick = [&](Scene& scene, double time) {
    must(scene.world.move(wall, {home.position + Vec3{0, 1, 3} * time, {}}));
  };
  flying(park).run_for(0.5);
  ASSERT_TRUE(park.active("wall_run"));
  EXPECT_NEAR(park.velocity().z, -10, 1e-4);
  EXPECT_NEAR(park.position().z, -sprint_speed * 0.5, 3 * park.dt() + 1e-4);
}

TEST(WallRunLimits, PanelsThatFaceOneWayGiveThreeRuns) {
  Park park;
  for (int panel = 0; panel < 6; ++panel) {
    park.box({hull_radius + 0.1, -500, -3.0 * panel - 2}, {2, 20, -3.0 * panel});
  }
  park.set("abilities.wall_run.max_drop_speed", 100).spawn({0, 5, -0.1});
  park.sprinting();
  int runs = 0;
  while (park.position().z > -18 && park.time() < 5) {
    const bool was_running = park.active("wall_run");
    runs += park.tick().active("wall_run") && !was_running ? 1 : 0;
  }
  EXPECT_EQ(runs, 3);
}

TEST_P(WallRun, LeadsIntoARopeOrAVaultAtFullSpeed) {
  right_wall(park, 0.1);
  park.line("rope", {0, 12, -4}, {0, 3, -4});
  ASSERT_TRUE(flying(park).run_to("wall_run"));
  ASSERT_TRUE(park.run_to("swing", 0.6));
  EXPECT_GT(park.level_speed(), 6);

  Park fenced{GetParam()};
  right_wall(fenced, 0.1).box({-3, 0, -10.1}, {0.4, 1.2, -10}).floor();
  fenced.sprinting().run_for(0.3).hold("jump");
  ASSERT_TRUE(fenced.run_to("wall_run"));
  ASSERT_TRUE(fenced.run_to("vault"));
  ASSERT_TRUE(fenced.run_while("vault"));
  EXPECT_NEAR(fenced.level_speed(), sprint_speed, 0.01);
}

}  // namespace
}  // namespace surefoot::test
