// What counts as a ledge, a ladder and a climbable wall, and what becomes of a hold when the world tilts.
#include "traversal/crag.hpp"

namespace surefoot::test {
namespace {

Scene adventurer(double hz = 60) {
  Scene scene{hz, "traversal_adventure"};
  scene.floor();
  return scene;
}

/// A prism along X, from points (z, y).
Scene& add_prism(Scene& scene, const std::vector<std::pair<double, double>>& points,
                 const Collider& collider = {}) {
  std::vector<Vec3f> corners;
  for (const auto& [z, y] : points) {
    corners.insert(corners.end(), {narrow({-5, y, z}), narrow({5, y, z})});
  }
  must(scene.world.add(must(Shape::convex_hull(corners)), collider));
  return scene;
}

int holds(const Scene& scene) {
  return scene.count(EventType::ability_started, "hang") +
         scene.count(EventType::ability_started, "ledge_grab");
}
int climbs(const Scene& scene) { return scene.count(EventType::ability_started, "climb"); }

TEST(Ledges, TheJointOfAWallAndACeilingIsNone) {
  for (int tenths = 19; tenths <= 33; ++tenths) {
    for (const double slab : {0.05, 0.3, 2.0}) {
      const double height = tenths / 10.0;
      Scene scene = adventurer();
      scene.box({-5, 0, -0.2}, {5, height, 0}).box({-9, height, -9}, {9, height + slab, 9});
      scene.spawn({0, 0, 0.4}).move(0, 1).press("jump").run_for(1);
      EXPECT_EQ(holds(scene), 0) << height << ' ' << slab;
    }
  }
}

TEST(Ledges, TheSeamOfTwoStackedBlocksIsNone) {
  Scene scene = adventurer();
  scene.box({-5, 0, -2}, {5, 3, 0}).box({-5, 3, -2}, {5, 9, 0.5}).spawn({0, 0, 0.4}).move(0, 1).press("jump");
  EXPECT_EQ(holds(scene.run_for(1)), 0);
}

TEST(Ledges, AWindowSillUnderACeilingIsOne) {
  Scene scene = adventurer();
  scene.box({-5, 0, -1}, {5, 2.9, 0}).box({-9, 3.3, -9}, {9, 4, 9}).spawn({0, 0, 0.4}).press("jump");
  EXPECT_TRUE(scene.run_for(1).active("hang"));
}

TEST(Ledges, WalkableStairsAreNoneFromAnyStep) {
  for (const auto& [rise, tread] : {std::pair{0.15, 0.25}, {0.2, 0.3}, {0.3, 0.3}, {0.35, 0.25}}) {
    for (const double yaw : {0.0, 30.0}) {
      for (int ticks = 30; ticks < 50; ticks += 3) {
        Scene scene = adventurer();
        for (int step = 1; step < 19; ++step) {
          scene.box({-9, 0, -30}, {9, rise * step, -tread * step});
        }
        scene.spawn({0, 0, 0.5}, yaw).move(0, 1).tick(ticks).press("jump").run_for(0.5);
        EXPECT_EQ(holds(scene), 0) << rise << ' ' << yaw << ' ' << ticks;
        EXPECT_EQ(scene.count(EventType::jumped), 1) << rise << ' ' << yaw << ' ' << ticks;
      }
    }
  }
}

TEST(Ledges, TheSteepestWalkableStairsAreNoneWheneverTheJumpComes) {
  for (const double rise : {0.35, 0.39}) {
    for (int ticks = 0; ticks < 100; ++ticks) {
      Scene scene = adventurer();
      for (int step = 1; step < 13; ++step) {
        scene.box({-9, 0, -30}, {9, rise * step, -rise * step});
      }
      scene.spawn({0, 0, 1.5}).move(0, 1).tick(ticks).press("jump").run_for(1);
      EXPECT_EQ(holds(scene), 0) << rise << ' ' << ticks;
    }
  }
}

TEST(Ledges, EveryWalkableRoofIsClimbedFromItsEave) {
  for (const double eave : {1.2, 2.0, 3.0}) {
    for (const double pitch : {-20.0, 20.0, 35.0, 40.0, 44.0}) {
      Scene scene = adventurer();
      add_prism(scene, {{0, 0}, {0, eave}, {-2, eave + 2 * tan_degrees(pitch)}, {-2, 0}});
      scene.spawn({0, 0, 0.4}).move(0, 1).press("jump");
      EXPECT_TRUE(scene.run_until([&] { return scene.grounded() && scene.position().z < 0; }, 3))
          << eave << ' ' << pitch;
    }
  }
}

TEST(Ledges, ALeaningWallIsClimbedFromItsFoot) {
  for (const double height : {1.2, 2.0, 3.0}) {
    for (const double lean : {-15.0, 10.0, 20.0, 28.0}) {
      Scene scene = adventurer();
      add_prism(scene, {{0, 0}, {-height * tan_degrees(lean), height}, {-9, height}, {-9, 0}});
      scene.spawn({0, 0, 1.2}).move(0, 1).run_for(lean < 0 && height > 2 ? 0.1 : 0.6);
      scene.move(0, lean < 0 ? 0 : 1).tick(10).press("jump").run_for(0.5).move(0, 1);
      EXPECT_TRUE(scene.run_until([&] { return scene.grounded() && scene.position().y > height - 0.01; }, 3))
          << height << ' ' << lean;
    }
  }
}

TEST(Hang, EndsWhenItsEdgeIsNoLongerATop) {
  Scene scene{60, "traversal_adventure"};
  scene.box({-5, 2.5, -2}, {5, 3, 0}).spawn({0, 1, 0.4}).run_for(0.5);
  ASSERT_TRUE(scene.active("hang"));
  // The slab tips up about the edge, at 20 degrees a second. A top must be flatter than 45 degrees.
  scene.before_tick = [id = scene.last_added(), start = scene.time()](Scene& now, double time) {
    const Pose edge{{0, 3, 0}, rotation_about({1, 0, 0}, 20 * (time - start))};
    must(now.world.move(id, {to_world(edge, {0, -0.25, -1}), edge.rotation}));
  };
  EXPECT_TRUE(scene.run_for(2).active("hang"));
  EXPECT_FALSE(scene.run_for(0.3).active("hang"));
}

TEST(Hang, EndsWhenABlockIsLoweredOnToItsEdge) {
  Scene scene{60, "traversal_adventure"};
  scene.box({-5, 2.5, -2}, {5, 3, 0}).box({-1, 4, -1}, {1, 5, 0}).spawn({0, 1, 0.4}).run_for(0.5);
  scene.before_tick = [id = scene.last_added(), start = scene.time()](Scene& now, double time) {
    must(now.world.move(id, {{0, 4.5 - std::min(time - start, 1.0), -0.5}}));
  };
  EXPECT_TRUE(scene.run_for(0.9).active("hang"));
  EXPECT_FALSE(scene.run_for(0.2).active("hang"));
}

TEST(Holds, NoChangeOfUpPutsTheHullInOrThroughAThinWall) {
  for (int turn = 0; turn < 200; ++turn) {
    const bool hangs = turn % 2 == 0;
    Scene scene = adventurer();
    scene.box({-20, 0, -0.1}, {20, hangs ? 3.0 : 20.0, 0}, {.tags = {hangs ? "stone" : "climb"}});
    scene.spawn({0, 0, 0.4}).move(0, hangs ? 0 : 1).press(hangs ? "jump" : "run").run_for(0.8).move(0, 0);
    ASSERT_TRUE(scene.hero().view().held());
    // Directions that are spread evenly over the sphere, by the golden angle.
    const double rise = 1 - (turn + 0.5) / 100;
    const SinCos around = sin_cos_degrees(137.5 * turn);
    scene.hero().set_up(Vec3{around.cos, 0, around.sin} * std::sqrt(1 - rise * rise) + Vec3{0, rise, 0});
    for (int tick = 0; tick < 12; ++tick) {
      const Vec3 up = scene.tick().hero().view().up();
      for (const Vec3 end : {scene.position() + up * 0.3, scene.position() + up * 1.5}) {
        ASSERT_TRUE(end.z > 0.299 || (hangs && end.y > 3)) << turn << ' ' << tick;
      }
    }
  }
}

/// A wall at z = 0, with a ladder on it at x = 0.
Scene wall_with_ladder(double depth = 0.3) {
  Scene scene = adventurer();
  scene.box({-15, 0, -5}, {15, 8, 0}).zone("climb", {-0.3, 0, 0}, {0.3, 8, depth});
  return scene;
}

TEST(Ladders, AreNotTakenInPassingOrInWalkingAway) {
  for (const double depth : {0.1, 0.3, 0.6, 1.0}) {
    for (const double yaw : {-90.0, -60.0, -120.0}) {
      for (const double out : {0.31, 0.39}) {
        Scene scene = wall_with_ladder(depth);
        EXPECT_EQ(climbs(scene.spawn({-1, 0, out}, yaw).move(0, 1).run_for(1)), 0) << depth << ' ' << yaw;
      }
    }
    EXPECT_EQ(climbs(wall_with_ladder(depth).spawn({0, 0, 0.31}, 180).move(0, 1).run_for(1)), 0) << depth;
  }
}

TEST(Ladders, AreTakenFromTheFrontWhateverTheDepthOfTheirZone) {
  for (const double depth : {0.1, 0.3, 0.6, 1.0}) {
    for (const double yaw : {0.0, 30.0, -30.0}) {
      Scene scene = wall_with_ladder(depth);
      scene.spawn({0.5 * tan_degrees(yaw), 0, 0.9}, yaw).move(0, 1).run_for(1.5);
      EXPECT_TRUE(scene.active("climb")) << depth << ' ' << yaw;
    }
  }
}

TEST(Ladders, InACornerAreNotTakenByWalkingIntoTheOtherWall) {
  for (const double side : {0.3, 0.6, 0.9}) {
    for (const bool on_purpose : {false, true}) {
      Scene scene = wall_with_ladder();
      scene.box({side, 0, 0}, {5, 8, 9})
          .spawn(on_purpose ? Vec3{0, 0, 2} : Vec3{-2, 0, 0.35}, on_purpose ? 0 : -90);
      EXPECT_EQ(climbs(scene.move(0, 1).run_for(2)), on_purpose ? 1 : 0) << side;
    }
  }
}

TEST(Ladders, AreCaughtOnlyUpToTheTopSpeed) {
  // The preset's gravity is 20 m/s², so a fall of 5.6 m reaches the 15 m/s at which it can no longer catch.
  for (const double fall : {5.0, 6.5}) {
    Scene scene = adventurer();
    scene.box({-5, 0, -5}, {5, 40, 0}).zone("climb", {-0.3, 0, 0}, {0.3, 20, 0.3});
    scene.spawn({0, 20 + fall, 0.31}).move(0, 1).run_for(1);
    EXPECT_EQ(climbs(scene), fall < 5.6 ? 1 : 0);
  }
}

TEST(Climb, GoesUpAWallThatLeansEitherWay) {
  for (const double lean : {-25.0, 20.0, 30.0, 40.0}) {
    Scene scene = adventurer();
    add_prism(scene, {{0, 0}, {-5 * tan_degrees(lean), 5}, {-12, 5}, {-12, 0}}, {.tags = {"climb"}});
    scene.spawn({0, 0, 1.5}).move(0, 1);
    EXPECT_TRUE(scene.run_until([&] { return scene.grounded() && scene.position().y > 4.99; }, 6)) << lean;
    EXPECT_EQ(climbs(scene), 1) << lean;
  }
}

TEST(Climb, GoesRoundATowerWhileTheStickIsHeld) {
  for (const char* shape : {"capsule", "box"}) {
    Scene scene = adventurer();
    scene.set("hull.shape", shape).box({-1, 0, -2}, {1, 9, 0}, {.tags = {"climb"}});
    const double height = scene.spawn({0, 0, 0.4}).move(0, 1).run_for(1).position().y;
    scene.move(1, 0);
    EXPECT_TRUE(scene.run_until([&] { return scene.position().z < -2.3; }, 6)) << shape;
    EXPECT_TRUE(scene.run_until([&] { return scene.position().z > 0.3; }, 8)) << shape;
    EXPECT_LT(scene.position().x, 0) << shape;
    EXPECT_NEAR(scene.position().y, height, 0.01) << shape;
    EXPECT_EQ(scene.count(EventType::ability_stopped, "climb"), 0) << shape;
  }
}

TEST(Climb, TurnsAnInsideCornerOnlyOnToATaggedWall) {
  for (const bool tagged : {false, true}) {
    Scene scene = adventurer();
    scene.box({-5, 0, -2}, {5, 9, 0}, {.tags = {"climb"}});
    scene.box({1, 0, 0}, {3, 9, 9}, {.tags = {tagged ? "climb" : "stone"}});
    scene.spawn({0, 0, 0.4}).move(0, 1).run_for(1).move(1, 0).run_for(2.7);
    EXPECT_TRUE(scene.active("climb"));
    EXPECT_NEAR(scene.hero().yaw(), tagged ? -90 : 0, 0.1);
    // 0.7 m to the corner and 2 m along the next wall, at 1 m/s.
    EXPECT_NEAR(scene.position().z, tagged ? 2.32 : 0.32, 0.1);
  }
}

TEST(Climbs, SidewaysRoundATowerOfAnySizeKeepTheirHeight) {
  for (const double radius : {1.0, 2.0, 5.0, 10.0}) {
    Scene scene = adventurer(30);
    must(scene.world.add(must(Shape::capsule(radius, 80)), {.tags = {"climb"}}));
    scene.spawn({0, 0, radius + 0.4}).move(0, 1).run_for(1.5);
    const double height = scene.position().y;
    // At 1 m/s, this is half of the way round.
    scene.move(1, 0).run_for(3.14 * (radius + 0.3));
    EXPECT_TRUE(scene.active("climb")) << radius;
    EXPECT_NEAR(scene.position().y, height, 0.01) << radius;
    EXPECT_LT(scene.position().z, -radius) << radius;
  }
}

}  // namespace
}  // namespace surefoot::test
