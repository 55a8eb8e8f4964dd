#include <limits>

#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 ahead{1, 0, 0};

TEST(HardCase35, NeverTunnelsThroughAThinWall) {
  repeat({.rates = {10, 60}}, [](const Variant& variant) {
    for (const double speed : {50, 500, 5000}) {
      for (const int scene : {0, 1, 2, 3}) {
        Rig rig{variant};
        scene % 2 == 0 ? rig.box({0, -9, -9}, {0.01, 9, 9})
                       : rig.triangles({{0, -9, -9}, {0, -9, 9}, {0, 9, 0}});
        scene < 2 ? void(rig.floor()) : void(rig.set("motor.gravity", 0));
        rig.set("movement.speed", speed).spawn({-7, 0, 0}).push(ahead).run(0.3);
        EXPECT_NEAR(rig.feet().x, -rig.reach(ahead), 0.02) << speed << " m/s in scene " << scene;
      }
    }
  });
}

TEST(HardCase35, NeverFallsThroughACornerOrAnEdge) {
  repeat({.rates = {10, 60}}, [](const Variant& variant) {
    for (const double speed : {50, 500, 5000}) {
      Rig corner{variant};
      corner.profile({{-20, 0}, {0, 0}, {0, 20}});
      corner.set("motor.max_fall_speed", 0).spawn({-9, 9, 0}).launch({speed, -speed, 0}).run(0.5);
      EXPECT_LT(length(corner.feet() + ahead * corner.reach(ahead)), 0.02) << speed;

      Rig edge{variant};
      edge.profile({{-5, 0}, {0, 0}, {5, 0}});
      edge.set("motor.max_fall_speed", 0).spawn({0, 9, 0}).launch({0, -speed, 0}).run(0.5);
      EXPECT_LT(length(edge.feet()), 1e-3) << speed;
    }
  });
}

TEST(HardCase35, DropsTheRestOfAMoveThatIsTooLongAndSaysSo) {
  World world;
  must(world.add_box({-1e4, -1, -1e4}, {1e4, 0, 1e4}));
  const MoveResult result = Motor{}.move(world, {}, {9e3, 0, 0});
  EXPECT_TRUE(result.limited);
  EXPECT_GT(result.position.x, 500);
  EXPECT_NEAR(result.position.y, 0, 1e-3);
}

TEST(Motor, KeepsItsSpeedUpTheEdgeOfARidge) {
  repeat({.turns = {0, 17}, .rates = {30, 60}, .footings = {Footing::round}}, [](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    const Vec3 peak{10, 10 * tan_degrees(15), 0};
    rig.triangles({{}, {10, 0, 5}, peak, {}, peak, {10, 0, -5}});
    rig.after_tick = [&] { EXPECT_FALSE(rig.hero().last_move().limited); };
    EXPECT_NEAR(rig.spawn({-1, 0, 0}).push(ahead).run(1.5).feet().x, 6.5, 0.01);
  });
}

TEST(Motor, AStepInTheAirThatLeadsNowhereDoesNotStopAFall) {
  repeat({.hulls = {HullShape::capsule, HullShape::sphere}}, [](const Variant& variant) {
    Rig rig{variant};
    rig.set("motor.air_step", true).set("motor.min_tread", 0).floor();
    // The wall keeps the hull from reaching more than a centimetre over the shelf.
    rig.box({0.29, 0, -5}, {1, 3, 5});
    rig.box({0.3, 3, -5}, {1, 9, 5});
    EXPECT_NEAR(rig.spawn({-0.001, 4, 0}).push(ahead).run(3).feet().y,
                variant.footing == Footing::flat ? 3 : 0, 0.01);
  });
}

TEST(HardCase36, RisesOutOfAFloor) {
  repeat([](const Variant& variant) {
    for (const double depth : {0.0, 0.001, 0.3, 0.8}) {
      for (const bool solid : {true, false}) {
        Rig rig{variant};
        if (!solid && depth > rig.height() / 2) {
          continue;  // A sheet has no inside, so a hull that is mostly under one goes down.
        }
        solid ? rig.box({-9, -5, -9}, {9, 0, 9}) : rig.profile({{-9, 0}, {9, 0}});
        rig.starts_inside = true;
        rig.spawn({1, -depth, 2}).tick(10);
        EXPECT_LT(length(rig.feet() - Vec3{1, 0, 2}), 1e-3) << depth << ' ' << solid;
        EXPECT_LT(length(rig.velocity()), 1e-9);
        EXPECT_LT(rig.apex(), 1e-3);
        EXPECT_TRUE(rig.grounded());
      }
    }
  });
}

TEST(HardCase36, AHullThatAWallCutsInHalfComesOutAtItsFront) {
  repeat([](const Variant& variant) {
    for (const double front : {-1.0, 1.0}) {
      Rig rig{variant};
      rig.floor();
      rig.triangles({{0, -1, 9 * front}, {0, -1, -9 * front}, {0, 9, 0}});
      rig.starts_inside = true;
      EXPECT_NEAR(rig.tick(10).feet().x, front * rig.reach({1, 0, 0}), 1e-3);
    }
  });
}

TEST(HardCase36, EndsFreeOrSaysThatItIsStuck) {
  repeat([](const Variant& variant) {
    for (const int scene : {0, 1, 2}) {
      Rig rig{variant};
      rig.floor();
      if (scene == 0) {
        rig.profile({{0, 0}, {0, 9}});
      } else if (scene == 1) {
        rig.box({-5, 0, -5}, {5, 10, 5});
        rig.spawn({0, 4.1, 0});
      } else {
        rig.box({0.25, 0, -9}, {9, 9, 9});
        rig.box({-9, 0, -9}, {-0.25, 9, 9});
      }
      rig.starts_inside = true;
      rig.tick(10);
      EXPECT_EQ(rig.count(EventType::stuck), scene == 2 ? 1 : 0);
      EXPECT_LT(length(rig.tick().velocity()), 1e-9);
    }
  });
}

TEST(HardCase36, AHullThatIsJammedByUnderAMillimetreGoesNoDeeper) {
  const Motor motor;
  const double half_gap = motor.hull.radius - 0.00085;
  World world;
  must(world.add_box({-90, -1, -90}, {90, 0, 90}));
  must(world.add_box({-90, 0, half_gap}, {90, 90, 90}));
  must(world.add_box({-90, 0, -90}, {90, 90, -half_gap}));
  must(world.add_box({1, 0, half_gap - 0.05}, {2, 9, 9}));
  Vec3 feet{};
  for (int tick = 0; tick < 30; ++tick) {
    const MoveResult moved = motor.move(world, feet, {0.08, 0, 0});
    feet = moved.position;
    ASSERT_FALSE(moved.stuck);
    ASSERT_LT(Probe(world, feet).overlap(motor.hull, feet).value_or(Overlap{}).depth, 1e-3);
  }
  EXPECT_NEAR(feet.x, 0.85, 0.1);
}

/// Along a wall of boxes, up a step, onto a slope, and into an acute corner.
std::vector<std::pair<Vec3, bool>> tour(const Variant& variant, bool huge_floor) {
  Rig rig{variant};
  huge_floor ? rig.profile({{-5000, 0}, {5000, 0}}, 5000) : rig.floor();
  for (double x = -10; x < 20; ++x) {
    rig.box({x, 0, 0}, {x + 1, 5, 0.2});
  }
  rig.stairs(1, 0.25, 1);
  rig.profile({{3, 0.25}, {20, 0.25 + 17 * tan_degrees(5)}});
  rig.wall({15, 0, 0}, Vec3{15, 0, 0} + heading(210) * 9, 5);
  std::vector<std::pair<Vec3, bool>> path;
  rig.after_tick = [&] { path.emplace_back(rig.feet(), rig.grounded()); };
  rig.spawn({-8, 0, -1}).push(heading(30)).run(6).push({}).run(1);
  EXPECT_GT(rig.feet().x, 13);
  return path;
}

void expect_same(const std::vector<std::pair<Vec3, bool>>& path,
                 const std::vector<std::pair<Vec3, bool>>& other, double within) {
  ASSERT_EQ(path.size(), other.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    ASSERT_LT(length(path[i].first - other[i].first), within) << "tick " << i;
    ASSERT_EQ(path[i].second, other[i].second) << "tick " << i;
  }
}

TEST(HardCase37, TakesTheSamePathFarOutAndOnAHugeFloor) {
  repeat({.rates = {30, 240}}, [](Variant variant) {
    const auto near = tour(variant, false);
    expect_same(near, tour(variant, true), 0.005);
    for (const double distance : {1e3, 5e3, 1e5}) {
      variant.origin = {distance, distance, -distance};
      expect_same(near, tour(variant, false), 0.005);
    }
  });
}

TEST(HardCase38, NothingDependsOnTheTickRate) {
  repeat({.turns = {17}, .rates = {20, 30, 72, 125, 333, 500}}, [](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    EXPECT_NEAR(rig.jump().run(1).apex(), 0.9, 0.007);
    EXPECT_NEAR(rig.push(ahead * 0.01).run(10).feet().x, 0.5, 0.001);
  });
}

TEST(HardCase41, ZeroAndTinyVectorsStayFinite) {
  repeat({.rates = {64}}, [](const Variant& variant) {
    Rig rig{variant};
    rig.set("motor.gravity", 16).set("abilities.jump.speed", 4);
    rig.profile({{-9, 0}, {0, 0}, {9 / tan_degrees(89), 9}});
    EXPECT_NEAR(rig.spawn({-1, 0, 0}).jump().tick(15).feet().y, 0.5, 1e-5);
    EXPECT_NEAR(rig.launch({1e-25, 0, 0}).run(1).feet().x, -1, 1e-5);
    EXPECT_NEAR(rig.push(ahead).run(0.5).jump().run(1).apex(), 0.5, 1e-3);
    EXPECT_TRUE(rig.grounded());
  });
}

TEST(HardCase41, BadInputAndAZeroStepChangeNothing) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  Rig rig;
  rig.floor();
  const std::uint64_t before = hash(rig.push(ahead).jump().hero().state());
  EXPECT_TRUE(rig.hero().step(rig.world, {.move = {1, 0}}, 0).empty());
  EXPECT_NE(rig.hero().step(rig.world, {.move = {nan, 0}}, 0.01).find(EventType::input_refused), nullptr);
  EXPECT_EQ(hash(rig.hero().state()), before);

  const MoveResult result = Motor{}.move(rig.world, {1, 0, 0}, {nan, 0, 0});
  EXPECT_TRUE(result.refused);
  EXPECT_EQ(result.position, (Vec3{1, 0, 0}));
  EXPECT_TRUE(Motor{.hull = {.radius = -1}}.move(rig.world, {}, ahead).refused);
}

TEST(HardCase44, DegenerateTrianglesChangeNothing) {
  std::vector<Vec3f> vertices{{5, 0, 0}, {5, 0, 0}, {6, 0, 1},  {2, 0, -1},   {3, 0, 0},
                              {4, 0, 1}, {0, 0, 0}, {10, 0, 0}, {5, 0, 1e-7F}};
  for (int copy = 0; copy < 2; ++copy) {
    vertices.insert(vertices.end(), {{7, 0, -1}, {7, 0, 1}, {9, 0, 0}});
  }
  vertices.insert(vertices.end(), {{1600, 0, 0}, {1600, 0, 0.02F}, {1600.02F, 0, 0}});
  std::vector<std::uint32_t> indices(vertices.size());
  for (std::uint32_t i = 0; i < indices.size(); ++i) {
    indices[i] = i;
  }
  const Shape junk = must(Shape::mesh(vertices, indices));
  EXPECT_EQ(junk.dropped_triangles(), 3U);
  EXPECT_EQ(junk.triangle_count(), 3U);

  repeat([&](const Variant& variant) {
    for (const double start : {0, 1595}) {
      Rig rig{variant};
      const Shape cube = must(Shape::box({0.5, 0.5, 0.5}));
      for (double x = start - 1; x < start + 12; ++x) {
        rig.add(cube, {.pose = {{x, -0.5, 0.5}}});
        rig.add(cube, {.pose = {{x, -0.5, -0.5}}});
      }
      rig.add(junk);
      rig.after_tick = [&] {
        EXPECT_LT(length(rig.feet() - ahead * (start + 5 * rig.time())), 1e-4);
        EXPECT_NEAR(length(rig.normal()), 1, 1e-6);
      };
      rig.spawn({start, 0, 0}).push(ahead).run(2);
    }
  });
}

TEST(HardCase45, ADenseRockIsTakenInBatches) {
  std::vector<Vec3f> points;
  for (int i = 0; i < 1000; ++i) {
    const double y = (i + 0.5) / 500 - 1;
    points.push_back(narrow((heading(i * 137.508) * std::sqrt(1 - y * y) + Vec3{0, y, 0}) * 0.5));
  }
  const Shape rock = must(Shape::convex_hull(points));
  ASSERT_GT(rock.triangle_count(), 1900U);
  repeat({.turns = {17}, .rates = {30}}, [&](const Variant& variant) {
    for (const double speed : {5, 200}) {
      Rig rig{variant};
      rig.floor();
      rig.add(rock, {.pose = {{0, 0.5, 0}}});
      rig.wall({-9, 0, 0.45}, {9, 0, 0.45}, 3);
      rig.wall({9, 0, -0.45}, {-9, 0, -0.45}, 3);
      EXPECT_LT(rig.set("movement.speed", speed).spawn({-2, 0, 0}).push(ahead).run(0.6).feet().x, -0.6);
    }
  });
}

TEST(Motor, CollisionCanBeSwitchedOffByDirection) {
  World world;
  must(world.add_box({-9, -1, -9}, {9, 0, 9}));
  must(world.add_box({1, 0, -9}, {2, 3, 9}));
  EXPECT_NEAR(Motor{}.move(world, {}, {3, 0, 0}).position.x, 0.7, 1e-3);

  const MoveResult ghost =
      Motor{.settings = {.detect_horizontal_collisions = false}}.move(world, {}, {3, -1, 0});
  EXPECT_LT(length(ghost.position - Vec3{3, 0, 0}), 1e-3);
  EXPECT_TRUE(ghost.ground.grounded);

  const MoveResult sinker =
      Motor{.settings = {.detect_vertical_collisions = false}}.move(world, {}, {3, -0.5, 0});
  EXPECT_LT(length(sinker.position - Vec3{0.7, -0.5, 0}), 1e-3);
}

}  // namespace
}  // namespace surefoot::test
