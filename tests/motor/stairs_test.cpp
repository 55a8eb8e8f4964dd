#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 ahead{1, 0, 0};

TEST(HardCase08, StepsUpFromRestAtAnySpeedAndRate) {
  repeat({.rates = {30, 60, 200, 300, 1000}}, [](const Variant& variant) {
    for (const double tilt : {0, 10}) {
      for (const double speed : {0.05, 0.5, 5.0}) {
        // The slowest walk takes too many ticks to repeat at every turn.
        if (speed < 0.1 && variant.turn != 17) {
          continue;
        }
        Rig rig{variant};
        const Collider tilted{.pose = {{}, rotation_about({0, 0, 1}, tilt)}};
        rig.box({-9, -1, -9}, {9, 0, 9}, tilted);
        rig.box({0, 0, -9}, {9, 0.25, 9}, tilted);
        rig.set("movement.speed", speed).stand({-0.5, 1, 0});
        rig.push(ahead);
        EXPECT_TRUE(rig.run_until([&] { return rig.feet().x >= 0.5; }, 1.5 / speed)) << tilt << ' ' << speed;
        EXPECT_GT(rig.feet().y, 0.249 + 0.5 * tan_degrees(tilt));
        EXPECT_EQ(rig.count(EventType::left_ground), 0) << tilt << ' ' << speed;
      }
    }
  });
}

TEST(HardCase08, StepsUpFromTouchingTheRiser) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.stairs(1, 0.25, 1);
    rig.spawn({-rig.reach(ahead), 0, 0}).run(0.2).push(ahead * 0.1).run(2);
    EXPECT_NEAR(rig.feet().x, 1 - rig.reach(ahead), 0.01);
    EXPECT_NEAR(rig.feet().y, 0.25, 1e-3);
  });
}

TEST(HardCase09, ClimbsStairsOnADiagonal) {
  repeat([](const Variant& variant) {
    for (const double angle : {0, 30, 60, 80}) {
      Rig rig{variant};
      rig.floor();
      rig.stairs(10, 0.18, 0.28);
      const Vec3 start{-0.6, 0, -15};
      rig.spawn(start).push(heading(angle));
      EXPECT_TRUE(rig.run_until([&] { return rig.feet().x > 3; })) << angle;
      const Vec3 way = rig.feet() - start;
      EXPECT_NEAR(way.y, 1.8, 1e-3);
      EXPECT_NEAR(atan2_degrees(way.z, way.x), angle, 2);
      EXPECT_EQ(rig.count(EventType::left_ground), 0);
    }
  });
}

TEST(HardCase09, ClimbsStairsBesideAWall) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.stairs(10, 0.18, 0.28);
    rig.wall({-5, 0, 0}, {9, 0, 0}, 5);
    rig.spawn({-1, 0, -0.5}).push(heading(30)).run(1);
    EXPECT_NEAR(rig.feet().y, 1.8, 1e-3);
    EXPECT_NEAR(rig.feet().x, 3.33, 0.05);
  });
}

double climb(Rig& rig, double rise, double tread) {
  rig.floor();
  rig.stairs(10, rise, tread);
  return rig.spawn({-1, 0, 0}).push(ahead).run(2).apex();
}

TEST(HardCase10, NarrowTreadsFollowTheSetting) {
  repeat([](const Variant& variant) {
    EXPECT_NEAR(climb(Rig{variant}.spawn({}), 0.18, 0.22), 1.8, 1e-3);
    EXPECT_LE(climb(Rig{variant}.spawn({}), 0.25, 0.03), 0.251);
    EXPECT_NEAR(climb(Rig{variant}.set("motor.step_height", 0.55), 0.5, 0.2), 5, 1e-3);
    EXPECT_LT(climb(Rig{variant}.set("motor.step_height", 0.55).set("motor.min_tread", 0.25), 0.5, 0.2),
              0.01);
  });
}

TEST(HardCase11, StepsUpUnderALowCeiling) {
  repeat([](const Variant& variant) {
    for (const double spare : {0.03, -0.05}) {
      Rig rig{variant};
      rig.floor();
      rig.stairs(1, 0.1, 1);
      rig.box({-9, 0.1 + rig.height() + spare, -9}, {9, 3, 9});
      const double x = rig.spawn({-1, 0, 0}).push(ahead).run(1).feet().x;
      if (spare > 0) {
        EXPECT_NEAR(x, 4, 0.01);
      } else {
        EXPECT_LT(x, 0);
        EXPECT_TRUE(rig.still());
      }
    }
    Rig door{variant};
    door.set("motor.step_height", 0.6).floor();
    door.box({0, 2, -9}, {0.2, 3, 9});
    EXPECT_NEAR(door.spawn({-1, 0, 0}).push(ahead).run(1).feet().x, 4, 1e-3);
  });
}

TEST(HardCase12, ClimbsNoMoreThanTheStepHeight) {
  repeat([](const Variant& variant) {
    for (const double height : {0.44, 0.47, 0.8}) {
      for (const auto& [lean, speed] : {std::pair{0.0, 5.0}, {1e-7, 1.0}, {-1e-7, 20.0}, {1e-7, 20.0}}) {
        Rig rig{variant};
        rig.set("hull.radius", 0.45).set("motor.step_height", 0.45).set("movement.speed", speed);
        rig.profile({{-9, 0}, {0, 0}, {lean * height, height}, {40, height}});
        rig.spawn({-0.7, 0, 0}).push(ahead).run(1);
        EXPECT_NEAR(rig.apex(), height < 0.45 ? height : 0, 1e-3) << height << ' ' << speed;
      }
    }
    for (const double kerb : {0.15, 0.05}) {
      Rig rig{variant};
      rig.set("motor.step_height", 0).floor();
      rig.stairs(1, kerb, 1);
      EXPECT_LT(rig.spawn({-1, 0, 0}).push(ahead).run(1).apex(), 1e-3) << kerb;
    }
  });
}

TEST(HardCase13, ASlantedWallAddsNoSpeed) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.profile({{-9, -9 * tan_degrees(15)}, {20, 20 * tan_degrees(15)}});
    rig.box({-20, -9, 0}, {20, 20, 1}, {.pose = {{}, rotation_about({1, 0, 0}, 20)}});
    rig.after_tick = [&] {
      EXPECT_LE(rig.speed(), 5 + 1e-3);
      EXPECT_TRUE(rig.grounded());
    };
    rig.stand({0, 1, -0.8}).push(heading(20)).run(2);
    EXPECT_TRUE(rig.hero().last_move().hit_wall);
    EXPECT_GT(rig.feet().x, 9);
    EXPECT_TRUE(rig.push({}).still());
  });
}

TEST(HardCase13, StairsNeitherEatAJumpNorLeaveSpeed) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.stairs(10, 0.18, 0.28);
    rig.after_tick = [&] { EXPECT_LE(rig.speed(), 5 + 1e-3); };
    rig.spawn({-0.4 - rig.reach(ahead), 0, 0}).push(ahead).jump();
    while (rig.time() < 0.2 && !testing::Test::HasFailure()) {
      EXPECT_FALSE(rig.grounded());
      EXPECT_NEAR(rig.velocity().y, 6 - 20 * rig.time(), 1e-6);
      rig.tick();
    }
    ASSERT_TRUE(rig.run_until([&] { return rig.grounded() && rig.feet().y > 1; }));
    EXPECT_LT(length(rig.push({}).tick().velocity()), 1e-9);
    EXPECT_TRUE(rig.still());
  });
}

TEST(HardCase14, KeepsToTheGroundOverACrest) {
  repeat([](const Variant& variant) {
    for (const double down : {24, 30, 44}) {
      for (const double speed : {5, 10}) {
        Rig rig{variant};
        const double foot = 2 + 2 / tan_degrees(down);
        rig.profile({{-9, 0}, {-2 / tan_degrees(30), 0}, {0, 2}, {2, 2}, {foot, 0}, {30, 0}});
        rig.set("movement.speed", speed).spawn({-5, 0, 0}).push(ahead).run(15 / speed);
        EXPECT_EQ(rig.count(EventType::left_ground), 0) << down << ' ' << speed;
        EXPECT_NEAR(rig.apex(), 2, 1e-3);
        EXPECT_NEAR(rig.feet().x, 10, 0.01);
      }
    }
  });
}

TEST(HardCase14, WalksDownStairsAndFallsOffADrop) {
  repeat([](const Variant& variant) {
    for (const double speed : {5, 10}) {
      Rig rig{variant};
      rig.box({-3, -1, -9}, {9, 0, 9});
      rig.box({-20, -2, -9}, {9, -1, 9});
      rig.stairs(10, 0.18, 0.28);
      rig.set("movement.speed", speed).spawn({4, 1.8, 0}).push(-ahead);
      ASSERT_TRUE(rig.run_until([&] { return !rig.grounded(); }));
      EXPECT_LT(rig.feet().x, -3);
      EXPECT_GT(rig.feet().y, -0.3);
      EXPECT_LE(std::abs(rig.velocity().y), 20 * rig.dt());
      ASSERT_TRUE(rig.run_until([&] { return rig.grounded(); }));
      EXPECT_NEAR(rig.feet().y, -1, 1e-3);
    }
  });
}

TEST(HardCase14, RampLaunchKeepsTheRampsMomentum) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.profile({{-9, 0}, {-2 / tan_degrees(30), 0}, {0, 2}, {30, 2}});
    rig.set("motor.ramp_launch", true).set("movement.speed", 10).spawn({-5, 0, 0}).push(ahead).run(1.5);
    const double rise = 10 * tan_degrees(30);
    EXPECT_NEAR(rig.apex(), 2 + rise * rise / 40, 0.05 + rise * rig.dt());
  });
}

// The wall is too high a step from the floor, but not from the stair that the hull is halfway up.
TEST(Stairs, AreClimbedWhileSlidingAlongALowWall) {
  for (const double step : {0.3, 0.57}) {
    for (const double degrees : {10, 30, 50}) {
      repeat({.turns = {0, 17}, .rates = {60, 240}}, [&](const Variant& variant) {
        SCOPED_TRACE(testing::Message{} << "step " << step << ", at " << degrees << " degrees");
        Rig rig{variant};
        rig.set("motor.step_height", step);
        rig.floor();
        rig.box({0, 0, -5}, {30, 0.85 * step, 0.3});
        rig.box({-5, 0, 0.3}, {30, 1.75 * step, 30});
        rig.spawn({-1.5, 0, -0.2}).push(heading(degrees)).run(1.5);
        EXPECT_GT(rig.feet().x, 1);
      });
    }
  }
}

TEST(Stairs, ReportTheHeightStepped) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.stairs(10, 0.18, 0.28);
    double stepped = 0;
    rig.after_tick = [&] { stepped += rig.hero().last_move().stepped; };
    rig.spawn({-1, 0, 0}).push(ahead).run(1);
    EXPECT_NEAR(stepped, 1.8, 0.01);
  });
}

}  // namespace
}  // namespace surefoot::test
