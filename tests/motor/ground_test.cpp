// Slopes, surfaces and the ground sensor.
#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 ahead{1, 0, 0};

void slope(Rig& rig, double degrees) {
  rig.profile({{-20, -20 * tan_degrees(degrees)}, {20, 20 * tan_degrees(degrees)}});
}

TEST(HardCase15, DoesNotCreepAtRestOrOnLanding) {
  repeat([](const Variant& variant) {
    for (const double degrees : {1, 20, 44}) {
      // The origin is on the edge between the slope's two triangles.
      for (const Vec3 start : {Vec3{0, 2.5, 0}, Vec3{-1, 2, 3}}) {
        Rig rig{variant};
        slope(rig, degrees);
        rig.spawn(start).run(1);
        rig.run(variant.turn == 17 && variant.hz == 60 ? 60 : 1);
        EXPECT_TRUE(rig.grounded());
        EXPECT_LT(length(level(rig.feet() - start)), 1e-4) << degrees;
      }
    }
    for (const double x : {0.56, 0.5, 0.45, 0.35}) {
      Rig rig{variant};
      rig.floor();
      rig.stairs(10, 0.18, 0.28);
      rig.spawn({x, 2.5, 0}).run(1);
      EXPECT_TRUE(rig.still());
      EXPECT_LT(length(level(rig.feet()) - Vec3{x, 0, 0}), 1e-4) << x;
    }
  });
}

TEST(Landing, OnASlopeThatFallsAwayAddsNoSpeed) {
  World world;
  // The plane falls at 40 degrees toward +X, and the flight at 6 degrees.
  ASSERT_TRUE(world.add(Shape::plane(), {.pose = {{}, rotation_about({0, 0, 1}, -40)}}));
  Motor motor;
  motor.settings.ramp_launch = true;
  const Vec3 start{0, motor.hull.radius * (1 / sin_cos_degrees(40).cos - 1) + 0.002, 0};
  const Vec3 velocity{10, -1, 0};
  Probe probe{world, start};
  const MoveResult result =
      motor.move(probe, {start, velocity / 1000, Foothold{}, velocity, velocity, 0.001});
  EXPECT_TRUE(result.ground.grounded);
  EXPECT_LE(length(result.velocity), length(velocity) + 1e-5);
}

TEST(HardCase16, ASlopeChangesNeitherSpeedNorHeading) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    slope(rig, 30);
    rig.stand({0, 1, 0});
    for (int angle = 0; angle < 360; angle += 45) {
      const Vec3 start = rig.feet();
      const Vec3 way = level(rig.push(heading(angle)).run(0.5).feet() - start);
      EXPECT_LT(length(way - heading(angle) * 2.5), 1e-3) << angle;
    }
    const Vec3 start = rig.feet();
    for (int tick = 0; tick < 2400; ++tick) {
      rig.push(heading(tick * 1.5) * 0.8).tick();
    }
    EXPECT_LT(length(rig.feet() - start), 0.01);
    EXPECT_EQ(rig.count(EventType::left_ground), 0);
  });
}

TEST(HardCase17, JumpingDoesNotClimbASteepFace) {
  repeat([](const Variant& variant) {
    for (const double degrees : {46, 60, 80}) {
      Rig rig{variant};
      rig.profile({{-9, 0}, {0, 0}, {10 / tan_degrees(degrees), 10}});
      rig.spawn({-1, 0, 0}).push(ahead);
      for (int tick = 0; rig.time() < (variant.turn == 17 && variant.hz == 60 ? 20 : 3) && tick < 1200;
           ++tick) {
        rig.hold_jump(tick % 2 == 0).tick();
        EXPECT_TRUE(!rig.grounded() || rig.feet().y < 1e-3) << degrees << " at " << rig.feet().y;
      }
      EXPECT_LT(rig.apex(), 0.91) << degrees;
      EXPECT_GT(rig.count(EventType::jumped), 2);
    }
  });
}

TEST(HardCase18, EveryKindOfColliderHasOneSlopeLimit) {
  repeat([](const Variant& variant) {
    for (const double degrees : {44.9, 45.0, 45.1, 60.0}) {
      for (const int kind : {0, 1, 2}) {
        Rig rig{variant};
        rig.floor();
        const Quat tilt = rotation_about({0, 0, 1}, degrees);
        const Pose pose{rotate(tilt, {4, -0.5, 0}), tilt};
        if (kind == 0) {
          rig.profile({{0, 0}, {8, 8 * tan_degrees(degrees)}});
        } else if (const ColliderId id = rig.add(must(Shape::box({5, 0.5, 5})), {.pose = pose}); kind == 2) {
          rig.before_tick = [&rig, id, pose](double /*time*/) { rig.move(id, pose); };
        }
        rig.spawn({-1, 0, 0}).push(ahead).run(1);
        EXPECT_TRUE(degrees <= 45 ? rig.feet().y > 3.9 : rig.apex() < 1e-3)
            << degrees << " degrees, kind " << kind << ", reached " << rig.apex();
      }
    }
  });
}

TEST(HardCase18, ALeaningPoleIsNotClimbed) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.add(must(Shape::capsule(0.4, 12)), {.pose = {{}, rotation_about({0, 0, 1}, -10)}});
    EXPECT_LT(rig.spawn({-2, 0, 0}).push(ahead).run(3).apex(), 1e-3);
  });
}

TEST(HardCase21, TheGroundedFlagDoesNotFlicker) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.set("hull.radius", 0.35).set("motor.gravity", 30).set("movement.speed", 9);
    rig.box({-15, -30, -15}, {15, 0, 15});
    rig.after_tick = [&] {
      EXPECT_TRUE(rig.grounded());
      EXPECT_NEAR(rig.feet().y, 0, 5e-5);
    };
    rig.spawn({-9, 0, -2});
    for (int lap = 0; lap < (variant.hz == 30 ? 30 : 2); ++lap) {
      rig.push(heading(10 + 180 * lap)).run(2);
    }
    EXPECT_TRUE(rig.push({}).still());
    rig.after_tick = {};
    EXPECT_FALSE(rig.jump().grounded());
    EXPECT_EQ(rig.run(1).count(EventType::landed), 1);
  });
}

TEST(Sensor, ReportsWhatIsUnderfoot) {
  World world;
  const std::vector<Vec3f> corners{{-5, -5, -5}, {-5, -5, 5}, {5, 5, 5}, {5, 5, -5}};
  const std::vector<std::uint32_t> indices{0, 1, 2, 0, 2, 3};
  const std::vector<std::uint32_t> materials{7, 9};
  must(world.add(must(Shape::mesh(corners, indices, materials)), {.id = 4, .tags = {"grass"}}));
  const Motor motor;
  const Vec3 resting{0, 0.3 * (std::sqrt(2.0) - 1), -2};
  Probe probe{world, resting};

  const Ground ground = motor.sense(probe, resting + Vec3{0, 0.04, 0});
  EXPECT_TRUE(ground.grounded);
  EXPECT_NEAR(ground.distance, 0.04, 1e-5);
  EXPECT_NEAR(slope_degrees(ground.normal), 45, 1e-4);
  EXPECT_NEAR(ground.point.x, 0.3 / std::sqrt(2.0), 1e-5);
  EXPECT_EQ(ground.collider, 4U);
  EXPECT_EQ(ground.surface.material, 9U);
  EXPECT_TRUE(ground.surface.tags.contains("grass"));

  EXPECT_FALSE(motor.sense(probe, resting + Vec3{0, 0.06, 0}).found);
  EXPECT_TRUE(motor.sense(probe, resting, {0, 0.29 * std::sqrt(2.0), 0}).grounded);
  const Ground leaving = motor.sense(probe, resting, {0, 0.31 * std::sqrt(2.0), 0});
  EXPECT_TRUE(leaving.walkable && !leaving.grounded);
}

TEST(Surfaces, AOneWayPlatformIsSolidOnlyFromAbove) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-1, 0.5, -1}, {1, 0.6, 1}, {.one_way = true});
    EXPECT_NEAR(rig.spawn({-2.5, 0, 0}).push(ahead).run(0.5).feet().x, 0, 1e-3);
    EXPECT_NEAR(rig.push({}).jump().run(1).feet().y, 0.6, 1e-3);
    EXPECT_NEAR(rig.apex(), 0.9, 0.005);
    EXPECT_TRUE(rig.still());
  });
}

TEST(Surfaces, ACharacterSlidesOffWhatIsNotStandable) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-1, 0, -1}, {1, 1, 1}, {.standable = false});
    rig.spawn({0.2, 1.5, 0.1}).run(2);
    EXPECT_NEAR(rig.feet().y, 0, 1e-3);
    EXPECT_EQ(rig.count(EventType::landed), 1);
  });
}

TEST(Surfaces, APushAlongAWallDoesNotHoldACharacterOnWhatIsNotStandable) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-1, 0, -1}, {1, 1, 1}, {.standable = false});
    const double wall = 0.4 + rig.reach({1, 0, 0});
    rig.box({wall, 0, -9}, {2, 9, 9});
    // The slip leads away from the box's centre, and so into the wall. The push leads the other way along it.
    rig.spawn({0.4, 1.01, 0.3}).push(heading(-10));
    EXPECT_TRUE(rig.run_until([&] { return rig.feet().y < 0.5; }, 1.9));
  });
}

TEST(Surfaces, WhatIsNotStandableSupportsACharacterThatWallsKeepOnIt) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-1, 0, -1}, {1, 1, 1}, {.standable = false});
    rig.box({1, 0, -9}, {2, 9, 9});
    rig.box({-9, 0, 1}, {9, 9, 2});
    rig.spawn({0.4, 1.5, 0.4}).run(2);
    EXPECT_NEAR(rig.feet().y, 1, 1e-3);
    EXPECT_TRUE(rig.grounded());
    EXPECT_GT(rig.jump().run(0.3).feet().y, 1.8);
  });
}

}  // namespace
}  // namespace surefoot::test
