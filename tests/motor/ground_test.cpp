// Slopes, edges and the ground sensor.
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
        rig.checked = false;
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

/// Creeps to `past` beyond the edge of a 2 m block, and waits.
struct Edge : Rig {
  Edge(const Variant& variant, double past, bool surface_normal = true) : Rig{variant} {
    set("ground.use_surface_normal", surface_normal);
    floor();
    box({-9, 0, -9}, {0, 2, 9});
    spawn({-0.1, 2, 0}).push(ahead * ((past + 0.1) / 2.5)).run(0.5).push({}).run(1.5);
  }

  void expect_held(double sunk, Vec3 reported) {
    EXPECT_EQ(count(EventType::left_ground), 0);
    EXPECT_NEAR(2 - feet().y, sunk, 1e-3);
    EXPECT_LT(length(normal() - reported), 0.005);
    EXPECT_TRUE(still());
  }

  void expect_fallen() {
    EXPECT_NEAR(feet().y, 0, 1e-3);
    EXPECT_EQ(count(EventType::left_ground), 1);
    EXPECT_EQ(count(EventType::landed), 1);
  }
};

const std::vector<double> edge_rates{20, 30, 60, 240};
const std::vector<HullShape> round_hulls{HullShape::capsule, HullShape::sphere};

TEST(HardCase22, RoundFootingSinksAndRollsOff) {
  repeat({.rates = edge_rates, .footings = {Footing::round}, .hulls = round_hulls},
         [](const Variant& variant) {
           for (const double past : {0.05, 0.15, 0.2, 0.21, 0.215, 0.25, 0.28, 0.33}) {
             SCOPED_TRACE(past);
             const double below_centre = std::sqrt(std::max(0.09 - past * past, 0.0));
             Edge by_corner{variant, past, false};
             Edge by_surface{variant, past, true};
             past < 0.212 ? by_corner.expect_held(0.3 - below_centre, Vec3{past, below_centre, 0} / 0.3)
                          : by_corner.expect_fallen();
             past < 0.26 ? by_surface.expect_held(0.3 - below_centre, {0, 1, 0}) : by_surface.expect_fallen();
           }
         });
}

TEST(HardCase22, FlatFootingStaysLevelAndDropsCleanly) {
  repeat({.rates = edge_rates, .footings = {Footing::flat}}, [](const Variant& variant) {
    const double reach = Rig{variant}.reach(ahead);
    for (const double past : {0.05, 0.15, 0.2, reach - 0.02, reach - 0.003}) {
      SCOPED_TRACE(past);
      Edge{variant, past}.expect_held(0, {0, 1, 0});
    }
    Edge beyond{variant, reach + 0.003};
    beyond.expect_fallen();
    EXPECT_NEAR(beyond.feet().x, reach + 0.003, 1e-3);
  });
}

TEST(HardCase22, PointFootingLetsGoAtTheEdge) {
  repeat({.rates = edge_rates, .footings = {Footing::point}}, [](const Variant& variant) {
    Edge{variant, -0.005}.expect_held(0, {0, 1, 0});
    for (const double past : {0.005, 0.05, 0.15, 0.28, 0.33}) {
      SCOPED_TRACE(past);
      Edge{variant, past}.expect_fallen();
    }
    Rig rig{variant};
    rig.box({-9, 0, -9}, {0, 2, 9});
    rig.spawn({0.005, 2, 0}).run(0.25);
    EXPECT_GE(rig.feet().x, rig.reach(ahead) - 1e-3);
    EXPECT_LT(rig.velocity().y, 0);
  });
}

TEST(HardCase22, ALipDoesNotCatchARisingJump) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({0, 0, -9}, {9, 0.6, 9});
    rig.spawn({-rig.reach(ahead), 0, 0}).push(ahead).jump().run(0.3 - rig.dt());
    EXPECT_EQ(rig.count(EventType::landed), 0);
    EXPECT_NEAR(rig.feet().y, 0.9, 0.005);
    EXPECT_NEAR(rig.run(0.5).feet().y, 0.6, 1e-3);
  });
}

TEST(Footing, AThinBeamBearsAFlatFootAtFullHeight) {
  repeat({.rates = edge_rates, .footings = {Footing::flat}}, [](const Variant& variant) {
    for (const double side : {0.0, 0.13, 0.29}) {
      Rig rig{variant};
      rig.box({-9, 1.9, -0.01}, {9, 2, 0.01});
      rig.spawn({0, 2.5, side}).run(0.5);
      rig.after_tick = [&] { EXPECT_NEAR(rig.feet().y, 2, 1e-3) << side; };
      EXPECT_NEAR(rig.push(ahead).run(1).feet().x, 5, 1e-3);
      EXPECT_NEAR(rig.feet().z, side, 1e-3);
    }
  });
}

TEST(Footing, TheMotorAloneEasesAPointFootOffAnEdge) {
  World world;
  must(world.add_box({-9, -1, -9}, {0, 0, 9}));
  const Motor motor{.hull = {HullShape::box}, .ground = {.footing = Footing::point}};
  MoveRequest request{.position = {0.01, 0, 0}, .displacement = {0, -0.01, 0}};
  for (int tick = 0; tick < 15; ++tick) {
    Probe probe{world, request.position};
    const MoveResult result = motor.move(probe, request);
    request.position = result.position;
    request.foothold = result.ground;
  }
  EXPECT_LT(request.position.y, -0.01);
}

TEST(Footing, ARidgeThatBearsNoFootEasesItOffAgainstAPush) {
  World world;
  const std::vector<Vec3f> sheet{{0, 0, -9}, {0, 0, 9}, {0, -9, 0}};
  must(world.add_mesh(sheet, std::vector<std::uint32_t>{0, 1, 2}));
  for (const Footing footing : {Footing::flat, Footing::point}) {
    const Motor motor{.ground = {.footing = footing}};
    // A quarter of a second, with too little fall in a tick to get it far down so gentle a contact.
    MoveRequest request{.position = {0.03, -0.001, 0}, .displacement = {-0.001, -0.001, 0}, .dt = 0.01};
    for (int tick = 0; tick < 25; ++tick) {
      Probe probe{world, request.position};
      const MoveResult result = motor.move(probe, request);
      request.position = result.position;
      request.foothold = result.ground;
    }
    EXPECT_GT(request.position.x, 0.1);
  }
}

TEST(Footing, APointFootThatPushesBackAtTheEdgeStillFalls) {
  repeat({.footings = {Footing::point}}, [](const Variant& variant) {
    for (const double degrees : {100.0, 120.0, 150.0, 180.0}) {
      Rig rig{variant};
      rig.box({-9, 0, -9}, {0, 2, 9});
      rig.spawn({0.05, 2, 0}).tick().push(heading(degrees));
      // It slips for 0.2 s and then drops 1 m in 0.32 s. The rest is for the push.
      rig.run(1);
      EXPECT_TRUE(rig.feet().y < 1 || (rig.grounded() && rig.feet().x <= 0))
          << degrees << " degrees: at " << testing::PrintToString(rig.feet());
    }
  });
}

/// From a start on the corner of an edge along Z, or of two edges that meet, with the axis `out` past them.
void expect_a_steady_fall(double hz, double out, double degrees, bool in_a_corner) {
  Rig rig{{.hz = hz, .footing = Footing::point}};
  rig.box({-9, 0, -9}, {0, 2, 9});
  if (in_a_corner) {
    rig.box({0, 0, -9}, {9, 2, 0});
  }
  rig.spawn({out, 1.701 + std::sqrt(0.09 - out * out), out}).push(heading(degrees));
  double height = rig.feet().y;
  for (int tick = 0; tick < hz && height > 1; ++tick) {
    ASSERT_LT(rig.tick().feet().y, height);
    height = rig.feet().y;
  }
  ASSERT_LT(height, 1);
}

TEST(Footing, APointFootNeverHangsWhereTheCornerTurnsSteep) {
  // The corner's normal is at the slope limit when the axis is 0.212 m out.
  for (const double hz : {60.0, 240.0}) {
    for (double out = 0.2; out < 0.23; out += 0.003) {
      for (double degrees = 100; degrees < 300 && !HasFailure(); degrees += 25) {
        SCOPED_TRACE(testing::Message{} << hz << " Hz, " << out << " m, " << degrees << " degrees");
        expect_a_steady_fall(hz, out, degrees, false);
        expect_a_steady_fall(hz, out, degrees, true);
      }
    }
  }
}

TEST(Footing, ABoxOnAPointFootStandsOrFallsInTheCornerOfAPit) {
  for (double degrees = 100; degrees < 300; degrees += 5) {
    Rig rig{{.hz = 120, .footing = Footing::point, .hull = HullShape::box}};
    rig.box({-9, 0, -9}, {0, 2, 9});
    rig.box({0, 0, -9}, {9, 2, 0});
    rig.spawn({0.25, 2, 0.25}).push(heading(degrees));
    int ticks_on_nothing = 0;
    for (int tick = 0; tick < 120; ++tick) {
      ticks_on_nothing = rig.tick().grounded() || rig.feet().y < 1.999 ? 0 : ticks_on_nothing + 1;
      ASSERT_LE(ticks_on_nothing, 30) << degrees << " degrees";
    }
  }
}

TEST(Footing, AFlatFootStandsOnAnEdgeWhileItTouchesAKerbBehindIt) {
  for (const HullShape hull : {HullShape::capsule, HullShape::sphere}) {
    Rig rig{{.footing = Footing::flat, .hull = hull}};
    rig.box({-9, 0, -9}, {0, 2, 9});
    rig.box({-9, 2, -9}, {-0.25, 2.25, 9});
    rig.box({-9, 2.25, -9}, {-0.27, 5, 9});
    // The kerb's corner is 0.05 m under the centre of the round base.
    rig.spawn({std::sqrt(0.09 - 0.0025) - 0.25, 2.001, 0}).run(0.2);
    for (int tick = 0; tick < 60; ++tick) {
      ASSERT_TRUE(rig.tick().grounded()) << tick;
      ASSERT_NEAR(rig.feet().y, 2, 0.001);
    }
  }
}

TEST(Footing, AFlatFootDoesNotLandOnTheUndersideOfAShelf) {
  Rig rig{{.footing = Footing::flat}};
  std::vector<Vec3> faces;
  for (const double y : {2.0, 2.2}) {
    faces.insert(faces.end(), {{0, y, -9}, {0, y, 9}, {-9, y, 0}});
  }
  rig.triangles(faces);
  // Under the top, and near enough that the footprint covers both edges.
  rig.spawn({0.295, 2.1, 0}).run(0.5);
  EXPECT_LT(rig.feet().y, 1);
}

TEST(Footing, ABoxThatCreepsOntoASillStandsOrFalls) {
  for (double overlap = 0.0003; overlap < 0.0007; overlap += 0.00002) {
    Rig rig{{.hull = HullShape::box}};
    rig.floor();
    rig.box({0, 0, -9}, {9, 2, 9});
    rig.spawn({overlap - 0.3, 2.2, 0}).push({2e-5, 0, 0}).run(1);
    EXPECT_TRUE(rig.grounded()) << overlap;
  }
}

TEST(Footing, AFlatFootSteppingDownOntoABeamRestsAtOnce) {
  repeat({.footings = {Footing::flat}, .hulls = round_hulls}, [](const Variant& variant) {
    for (double past = 0.2; past < 0.3; past += 0.02) {
      Rig rig{variant};
      rig.box({-9, 0, -9}, {0, 0.25, 9});
      rig.box({0, -0.25, -9}, {0.06, 0, 9});
      rig.spawn({-0.1, 0.25, 0}).push(ahead * ((past + 0.1) / 5 / rig.dt()) / 16).tick(16);
      EXPECT_TRUE(rig.push({}).still()) << past;
    }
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
    rig.checked = false;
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

}  // namespace
}  // namespace surefoot::test
