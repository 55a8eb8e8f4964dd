// What each footing does at an edge.
#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 ahead{1, 0, 0};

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

TEST(Footing, AThinBeamSupportsAFlatFootAtFullHeight) {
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

TEST(Footing, ARidgeThatSupportsNoFootEasesItOffAgainstAPush) {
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

TEST(Footing, AFlatFootStaysWhereItLands) {
  repeat({.footings = {Footing::flat}, .hulls = round_hulls}, [](const Variant& variant) {
    // On a step's nose, with a slot at the step's foot.
    Rig on_a_nose{variant};
    on_a_nose.box({-9, -5, -9}, {0, 0.25, 9});
    on_a_nose.box({0.05, -5, -9}, {9, 0, 9});
    ASSERT_TRUE(on_a_nose.spawn({0.25, 0.24, 0}).run_until([&] { return on_a_nose.grounded(); }, 1));
    EXPECT_TRUE(on_a_nose.still());

    for (double height = 0.1; height < 0.101; height += 2e-4) {
      // Across a gap whose sides are almost level.
      Rig across{variant};
      across.box({-9, -5, -9}, {-0.15, 0, 9});
      across.box({0.2, -5, -9}, {9, 4e-4, 9});
      ASSERT_TRUE(across.spawn({0, height, 0}).run_until([&] { return across.grounded(); }, 1));
      EXPECT_TRUE(across.still()) << height;
    }
  });
}

TEST(Footing, AFlatFootStandsOnAnEdgeThatALeaningWallKeepsItJustAbove) {
  repeat({.footings = {Footing::flat}, .hulls = round_hulls}, [](const Variant& variant) {
    Rig rig{variant};
    rig.box({-9, 0, -9}, {0, 2, 9});
    const Vec3 feet{0.1, 2.0005, 0};
    const Quat lean = rotation_about({0, 0, 1}, -10);
    rig.box({0.3, -1, -9}, {1, 3, 9}, {.pose = {feet + Vec3{0, 0.3, 0}, lean}});
    EXPECT_TRUE(rig.spawn(feet).grounded());
    EXPECT_TRUE(rig.still());
  });
}

TEST(Footing, AFlatFootIsGroundedOnABankThatEndsAtALeaningWall) {
  repeat({.footings = {Footing::flat}, .hulls = round_hulls}, [](const Variant& variant) {
    for (const double inside : {0.001, 0.005, 0.02}) {
      // The bank rises toward +Z to a sloping edge, short of where the round base would touch it.
      Rig rig{variant};
      const Quat slope = rotation_about({0, 0, 1}, 6) * rotation_about({1, 0, 0}, -15);
      rig.box({-9, -1, -9}, {9, 0, 0}, {.pose = {{}, slope}});
      const Vec3 normal = rotate(slope, {0, 1, 0});
      const Vec3 feet{0, (0.3 + inside * normal.z) / normal.y - 0.3, -inside};
      rig.box({-9, -1, 0.3}, {9, 3, 1}, {.pose = {feet + Vec3{0, 0.3, 0}, rotation_about({1, 0, 0}, 10)}});
      EXPECT_TRUE(rig.spawn(feet).grounded()) << inside;
      EXPECT_TRUE(rig.still()) << inside;
    }
  });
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

TEST(Footing, AFlatFootTakesTheNearerOfTwoFloorsThatAreLevelWithinAMillimetre) {
  repeat({.turns = {0}, .footings = {Footing::flat}, .hulls = round_hulls}, [](const Variant& variant) {
    for (double fall = 0.1; fall < 0.102; fall += 0.00025) {
      // The near edge is that of a drop. The far one is 0.7 mm higher, and has a step below it.
      Rig rig{variant};
      rig.box({-9, -1, -9}, {-0.1, 0, 9});
      rig.box({0.25, -1, -9}, {9, 0.0007, 9});
      rig.box({0.15, -1, -9}, {0.25, -0.2, 9});
      rig.spawn({0, fall, 0});
      ASSERT_TRUE(rig.run_until([&] { return rig.grounded(); }, 1));
      EXPECT_NEAR(rig.feet().y, 0, 0.001) << fall;
      EXPECT_TRUE(rig.still()) << fall;
    }
  });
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

TEST(Footing, AFlatFootThatOvershootsACrestIsNotLoweredIntoIt) {
  // Each move ends above the crest by about the probe distance, beside the ramp's diagonal edge.
  const std::vector<Vec3f> corners{{-4, -6, -10.728F}, {-4, 0, 0}, {0, 0, 0}, {0, -6, -10.728F}, {-4, 0, 5}};
  World world;
  must(world.add_mesh(corners, std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3, 1, 4, 2}));
  const Motor motor{.hull = {HullShape::capsule, 0.35, 1.4}, .ground = {.footing = Footing::flat}};
  const double gradient = 6 / 10.728;
  const double base_above_ramp = 0.35 * (std::hypot(1, gradient) - 1);
  for (double end = -0.005; end < 0; end += 2e-5) {
    const Vec3 feet =
        motor.move(world, {-0.35, base_above_ramp - 0.2 * gradient, -0.2}, {0, 0, 0.2 + end}).position;
    ASSERT_GT(std::hypot(feet.z, feet.y + 0.35), 0.35 - 5e-4) << end;
  }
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

}  // namespace
}  // namespace surefoot::test
