#include "presentation/film.hpp"

namespace surefoot::test {
namespace {

TEST(Description, NamesTheStateGaitAndStanceAndLeansIntoAcceleration) {
  Scene scene{60, "action_rpg"};
  Presenter presenter;
  const Description& now = presenter.pose().description;
  const auto draw = [&](const Frame& frame) { presenter.update(scene.hero(), scene.world, frame); };
  film(scene.floor(), 0.1, draw);
  EXPECT_STREQ(to_string(now.state), "idle");
  film(scene.move(0, 1), 0.35, draw);
  EXPECT_NEAR(now.acceleration.z, -10, 2.5);
  EXPECT_GT(now.lean_forward, 5);
  film(scene, 1, draw);
  EXPECT_EQ(now.gait, Gait::run);
  EXPECT_LT(length(now.velocity - Vec3{0, 0, -4}), 1e-6);
  film(scene.hold("sprint"), 1, draw);
  EXPECT_EQ(now.gait, Gait::sprint);
  film(scene.release("sprint").hold("roll"), 0.2, draw);
  EXPECT_EQ(now.state, State::roll);
  EXPECT_NEAR(now.progress, 0.2 / must(scene.settings.get("abilities.roll.duration")).number(), 0.04);
}

TEST(Description, CountsTheJumpsOfAChain) {
  Scene scene{60, "retro_platformer"};
  scene.floor().move(0, 1).run_for(1);
  Presenter presenter;
  for (int jump = 1; jump <= 3; ++jump) {
    EXPECT_EQ(presenter.update(scene.press("jump").hero(), scene.world, {}).description.jump, jump);
    ASSERT_TRUE(scene.run_until([&] { return scene.grounded(); }));
  }
}

TEST(Description, ForecastsTheLandingAndTheStop) {
  Scene scene;
  Presenter presenter;
  // The default jump lasts 1 s at 5 m/s, but the wall stops the hull after 2.7 m.
  scene.floor().box({-5, 0, -9}, {5, 9, -3}).tick().move(0, 1).hold("jump").tick();
  const std::optional<Arrival> landing =
      presenter.update(scene.hero(), scene.world, {}).description.coming.landing;
  ASSERT_TRUE(landing);
  EXPECT_NEAR(landing->time, 1 - scene.dt(), 0.02);
  EXPECT_LT(length(landing->position - Vec3{0, 0, -2.7}), 0.02);

  // From 4 m/s, a deceleration of 14 m/s² takes v / a seconds and v² / 2a metres.
  Scene heavy{60, "action_rpg"};
  heavy.floor().move(0, 1).run_for(1).move(0, 0);
  const std::optional<Arrival> stop = forecast(heavy.hero(), heavy.world, {}, 1).stop;
  ASSERT_TRUE(stop);
  EXPECT_NEAR(stop->time, 4.0 / 14, 0.02);
  EXPECT_NEAR(heavy.position().z - stop->position.z, 16.0 / 28, 0.04);
}

TEST(Trajectory, IsWhatThenHappensOnStairsAndOnAMovingPlatform) {
  for (const double platform_speed : {0.0, 8.0}) {
    Scene scene{60, "traversal_adventure"};
    if (platform_speed == 0) {
      add_stairs(scene.floor());
    } else {
      scene.box({-2, -1, -9}, {2, 0, 2}).before_tick = [&](Scene& own, double time) {
        must(own.world.move(own.last_added(), {{platform_speed * time, -0.5, -3.5}}));
      };
    }
    scene.move(0, 1).run_for(0.3);
    std::array<TrajectoryPoint, 4> points;
    predict_trajectory(scene.hero(), scene.world, held_input(scene.hero()), 1, points);
    for (const TrajectoryPoint& point : points) {
      EXPECT_LT(length(point.pose.position - scene.run_for(0.25).position()), 1e-3) << point.time;
    }
  }
}

}  // namespace
}  // namespace surefoot::test
