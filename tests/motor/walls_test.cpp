// Seams, walls, corners and creases.
#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 up{0, 1, 0};

double sin_degrees(double degrees) { return heading(degrees).z; }

/// Two walls that meet at the origin and open toward -X.
void corner(Rig& rig, double angle, double height) {
  rig.floor();
  rig.wall(heading(180 - angle / 2) * 20, {}, height);
  rig.wall({}, heading(180 + angle / 2) * 20, height);
}

TEST(HardCase01, FloorSeamsAreNotFelt) {
  repeat([](const Variant& variant) {
    Rig built{variant};
    const Shape cube = must(Shape::box({0.5, 0.5, 0.5}));
    for (int i = 0; i < 900; ++i) {
      const auto [row, column] = std::div(i, 30);
      built.add(cube, {.pose = {{row + 0.5, -0.5, column + 0.5}}});
    }
    built.spawn({2, 0, 2.4});
    built.after_tick = [&] {
      EXPECT_TRUE(built.grounded());
      EXPECT_NEAR(built.feet().y, 0, 5e-5);
      EXPECT_LT(slope_degrees(built.normal()), 0.1);
      EXPECT_FALSE(built.hero().last_move().hit_wall);
    };
    const auto walk = [&](Vec3 direction) {
      const Vec3 start = built.feet();
      built.push(direction).run(4);
      EXPECT_LT(length(built.feet() - start - direction * 20), 0.01);
    };
    walk({1, 0, 0});  // across seams, ending on one
    built.push({0, 0, -0.08}).run(1);
    walk({0, 0, 1});  // along it, ending on a corner
    EXPECT_TRUE(built.push({}).still());
    walk(heading(225));  // through corners
  });
}

void slide_along_wall(Rig& rig) {
  rig.floor();
  rig.spawn({2, 0, -rig.reach({0, 0, 1})}).push(heading(30));
  rig.after_tick = [&] {
    EXPECT_NEAR(rig.moved().x / rig.dt(), 4.33, 0.0433);
    for (const Contact& contact : rig.hero().contacts()) {
      EXPECT_LT(length(rig.local(contact.normal) - Vec3{0, 0, -1}), 1e-4);
    }
  };
  rig.run(4);
}

TEST(HardCase02, SlidesAlongFlushBoxes) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    for (double x = 0; x < 30; ++x) {
      rig.box({x, 0, 0}, {x + 1, 3, 0.2});
    }
    slide_along_wall(rig);
  });
}

TEST(HardCase02, SlidesAlongTrianglesWithTJunctions) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    std::vector<Vec3> corners;
    for (int column = 0; column < 30; ++column) {
      const double x = column;
      const double piece = 3.0 / (1 + column % 5);
      for (double y = 0; y < 2.99; y += piece) {
        corners.insert(corners.end(), {{x, y, 0}, {x + 1, y, 0}, {x + 1, y + piece, 0}});
        corners.insert(corners.end(), {{x, y, 0}, {x + 1, y + piece, 0}, {x, y + piece, 0}});
      }
    }
    rig.triangles(corners);
    slide_along_wall(rig);
  });
}

TEST(HardCase03, WalksOverTheTopOfAWedge) {
  const std::vector<Vec3f> wedge{{0, 0, -1}, {0, 0, 1}, {4, 0, -1}, {4, 0, 1}, {4, 2, -1}, {4, 2, 1}};
  repeat([&](const Variant& variant) {
    for (const bool landing : {false, true}) {
      for (const double z : {0.0, 0.95}) {
        Rig rig{variant};
        rig.floor();
        rig.add(must(Shape::convex_hull(wedge)));
        if (landing) {
          rig.box({4, 0, -1}, {9, 2, 1});
        }
        rig.after_tick = [&] { EXPECT_GT(rig.moved().x / rig.dt(), 0.85 * 5) << landing << ' ' << z; };
        rig.spawn({-1, 0, z}).push({1, 0, 0}).run(1.4);
        EXPECT_GT(rig.apex(), 1.95);
      }
    }
  });
}

TEST(HardCase03, SlidesPastTheCornerOfATiltedCube) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-1, -1, -1}, {1, 1, 1}, {.pose = {{0, 0.5, 0}, rotation_from_degrees({10, 25, 15})}});
    rig.spawn({-2.5, 0, -1.2}).push({1, 0, 0});
    ASSERT_TRUE(rig.run_until([&] { return rig.hero().last_move().hit_wall; }, 1));
    EXPECT_TRUE(rig.run_until([&] { return rig.feet().x > 1.5; }, 1));
  });
}

TEST(Walls, ACrackThatTapersSlowlySupportsWhatItStops) {
  repeat({.turns = {0}, .rates = {20, 30, 60}, .hulls = {HullShape::box}}, [](const Variant& variant) {
    for (double degrees = 1; degrees < 6; degrees += 0.5) {
      // Between a leaning wall and the upright corner of a post, which close to 0.6 m at y = 0.
      Rig rig{variant};
      rig.box({-1, -9, -9}, {0, 9, 9}, {.pose = {{-0.3, 0, 0}, rotation_about({0, 0, 1}, degrees)}});
      rig.box({0, -9, 0}, {1, 9, 1}, {.pose = {{0.3, 0, 0}, rotation_about({0, 1, 0}, 45)}});
      rig.spawn({-0.001, 0.3, 0}).run(1.5);
      EXPECT_TRUE(rig.grounded() && rig.hero().ground().wedged) << degrees << " degrees";
      EXPECT_NEAR(rig.feet().y, 0, 0.001 / tan_degrees(degrees));
    }
  });
}

TEST(Walls, PushingAtALintelThatBarelyCatchesTheHullDoesNotHoldItInTheAir) {
  repeat({.turns = {0}, .hulls = {HullShape::box}}, [](const Variant& variant) {
    for (double caught = 0.0005; caught < 0.005; caught += 0.0005) {
      // A bank of 78 degrees slides the box toward the lintel, and it touches both with its feet at y = 0.
      Rig rig{variant};
      rig.profile({{-0.7, -tan_degrees(78)}, {1.3, tan_degrees(78)}});
      rig.box({-9, rig.height() - caught, -9}, {-0.3, 9, 9});
      rig.spawn({0.001, 0.1, 0}).push({-1, 0, 0});
      EXPECT_TRUE(rig.run_until([&] { return rig.grounded() || rig.feet().y < -0.1; }, 1)) << caught;
    }
  });
}

TEST(HardCase04, PassesACorridorOnlyIfItFits) {
  repeat([](const Variant& variant) {
    for (const double spare : {-0.02, 0.0, 0.02, 0.04}) {
      Rig rig{variant};
      const double half = rig.reach({0, 0, 1}) + spare / 2;
      rig.floor();
      rig.box({0, 0, half}, {5, 3, 9});
      rig.box({0, 0, -9}, {5, 3, -half});
      const double x = rig.spawn({-1, 0, 0}).push({1, 0, 0}).run(1).feet().x;
      if (spare > 0) {
        EXPECT_NEAR(x, 4, 1e-3);
      } else if (spare < 0) {
        EXPECT_LT(x, 0.2);
      }
      EXPECT_LT(rig.push({-1, 0, 0}).run(1.1).feet().x, -1.4) << spare;
    }
  });
}

TEST(HardCase04, SlipsFromAWallIntoADoor) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-9, 0, 0}, {0, 3, 0.2});
    rig.box({1, 0, 0}, {9, 3, 0.2});
    rig.box({0, 2, 0}, {1, 3, 0.2});
    rig.spawn({-2, 0, -rig.reach({0, 0, 1})}).push(heading(45)).run(2);
    EXPECT_GT(rig.feet().z, 1);
  });
}

TEST(HardCase05, RestsInAnAcuteCornerAndLeavesAtOnce) {
  repeat([](const Variant& variant) {
    for (const double angle : {10, 30, 60}) {
      for (const double off : {0, 3}) {
        Rig rig{variant};
        corner(rig, angle, 3);
        const double reach = (rig.reach(heading(90 - angle / 2)) + rig.reach(heading(90 + angle / 2))) / 2;
        rig.spawn({-6, 0, 0}).push(heading(off)).run(2);
        EXPECT_NEAR(-rig.feet().x * sin_degrees(angle / 2), reach + 0.002, 0.003) << angle;
        EXPECT_TRUE(rig.still()) << angle;
        EXPECT_NEAR(rig.push(-heading(off)).tick().speed(), 5, 0.01) << angle;
      }
    }
  });
}

TEST(HardCase06, ACreaseSlowsNeitherFallNorJump) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    corner(rig, 20, 12);
    rig.spawn({-2.6, 10, 0}).push({1, 0, 0});
    ASSERT_TRUE(rig.run_until([&] { return rig.grounded(); }));
    EXPECT_NEAR(rig.time(), 1, rig.dt() * 1.001);
    double apex = 0;
    rig.after_tick = [&] { apex = std::max(apex, rig.feet().y); };
    rig.jump().run(1);
    EXPECT_NEAR(apex, 0.9, 0.005);
  });
}

TEST(HardCase06, PushingUpASlantedCreaseDoesNotHoldAFall) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-1, 0, -20}, {0, 20, 20});
    // It meets the wall in a crease of 55 degrees, which rises toward -Z.
    const auto on_face = [](double x, double z) { return Vec3{x, 1.53 * x - 1.43 * z, z}; };
    rig.triangles({on_face(-9, 9), on_face(9, 9), on_face(0, -12)});
    rig.spawn({0.5, 7, -3}).push(heading(-105));
    EXPECT_TRUE(rig.run_until([&] { return rig.grounded(); }, 3));
    EXPECT_NEAR(rig.feet().y, 0, 1e-3);
  });
}

void rest_and_jump(Rig& rig) {
  rig.push({}).run(2);
  EXPECT_TRUE(rig.grounded());
  EXPECT_TRUE(rig.still());
  EXPECT_LT(length(rig.velocity()), 1e-6);
  const double start = rig.feet().y;
  EXPECT_NEAR(rig.jump().run(0.3 - rig.dt()).feet().y - start, 0.9, 0.005);
}

TEST(HardCase07, ASteepGrooveSupportsTheCharacter) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    const double rise = tan_degrees(60);
    rig.profile({{-3, 3 * rise}, {0, 0}, {3, 3 * rise}});
    rig.spawn({0.5, 3, 0}).run(2);
    const double expected = variant.hull == HullShape::box ? rig.reach({1, 0, 0}) * rise : 0.3;
    EXPECT_NEAR(rig.feet().y, expected, 0.002);
    EXPECT_NEAR(rig.push({0, 0, 1}).run(1).feet().z, 5, 0.01);
    rest_and_jump(rig);
  });
}

TEST(HardCase07, ARampThatSinksIntoAGrooveLeadsOnAlongIt) {
  repeat([](const Variant& variant) {
    for (const auto& [ramp, crease, side] : {std::tuple{10, 0, 60}, {30, 0, 85}, {35, 10, 70}}) {
      for (const double off : {0, 20}) {
        SCOPED_TRACE(testing::Message() << ramp << ' ' << off);
        // Both fall toward +X. The groove has one side of 60 degrees, and its crease passes the origin.
        Rig rig{variant};
        rig.profile({{-20, 20 * tan_degrees(ramp)}, {20, -20 * tan_degrees(ramp)}});
        const Vec3 along{20, -20 * tan_degrees(crease), 0};
        rig.triangles({along,
                       -along,
                       {0, 20, 20 / tan_degrees(60)},  //
                       -along,
                       along,
                       {0, 20, -20 / tan_degrees(side)}});
        rig.stand({-7, 7 * tan_degrees(ramp) + 1, side > 60 ? 0.5 : 0}).push(heading(off));
        rig.after_tick = [&] {
          EXPECT_TRUE(rig.grounded()) << "at " << rig.feet().x;
          // The foot of a side turns in by 19 degrees at most, and cos 39 times cos 19 is 0.73.
          EXPECT_GT(rig.moved().x / rig.dt(), 0.73 * 5) << "at " << rig.feet().x;
        };
        rig.run(1.8);
        EXPECT_TRUE(rig.hero().ground().wedged);
      }
    }
  });
}

TEST(HardCase07, ASteepPitSupportsTheCharacter) {
  repeat([](const Variant& variant) {
    for (const int sides : {3, 4}) {
      Rig rig{variant};
      const double rim = 3 / heading(180.0 / sides).x;
      const Vec3 top = up * (3 * tan_degrees(60));
      std::vector<Vec3> corners;
      for (int i = 0; i < sides; ++i) {
        corners.insert(corners.end(), {Vec3{}, top + heading(360.0 * i / sides) * rim,
                                       top + heading(360.0 * (i + 1) / sides) * rim});
      }
      rig.triangles(corners);
      rest_and_jump(rig.spawn({0.4, 3, 0.2}));
      // Three faces meet in creases of 41 degrees, which support the hull short of the bottom.
      const Vec3 feet = rig.run(1).feet();
      double pit = 0;
      for (int i = 0; i < sides; ++i) {
        pit = std::max(pit, dot(feet, heading(360.0 * (i + 0.5) / sides)) * tan_degrees(60));
      }
      if (variant.hull != HullShape::box) {
        EXPECT_NEAR(feet.y - pit, 0.3, 0.002) << sides;
      }
    }
  });
}

TEST(HardCase23, ACeilingEndsTheRiseAndNothingElse) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    rig.box({-9, rig.height() + 0.3, -9}, {9, 3, 9});
    rig.after_tick = [&] { EXPECT_NEAR(rig.speed(), 5, 1e-3); };
    rig.push({1, 0, 0}).hold_jump();
    ASSERT_TRUE(rig.run_until([&] { return rig.hero().last_move().hit_ceiling; }));
    EXPECT_LE(rig.velocity().y, 1e-9);
    EXPECT_TRUE(rig.run_until([&] { return rig.grounded(); }));
    EXPECT_LE(rig.time(), 0.27);
  });
}

TEST(HardCase23, AJumpWithNoRoomIsNoShove) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    const double roof = rig.height() + 0.005;
    rig.profile({{-9, roof}, {9, roof}});
    rig.box({0, -9, -9}, {1, 9, 9}, {.pose = {{}, rotation_about({0, 0, 1}, 15)}});
    const Vec3 start = rig.spawn({-2, 0, 0}).push({1, 0, 0}).run(1).push({}).feet();
    EXPECT_LT(length(rig.jump().run(0.5).feet() - start), 1e-3);
  });
}

}  // namespace
}  // namespace surefoot::test
