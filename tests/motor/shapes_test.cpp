// Cylinders, planes, height fields with holes, and one-sided meshes.
#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

const Repeats at_60_hz{.turns = {0, 17}, .rates = {60}};
/// The independent checker is slow with a box beside a cylinder.
const Repeats few{.turns = {17}, .rates = {30}, .footings = {Footing::round}};

ColliderId add_cylinder(Rig& rig, Vec3 top, double radius, double height) {
  return rig.add(must(Shape::cylinder(radius, height)), {.pose = {top - Vec3{0, height / 2, 0}}});
}

TEST(Cylinder, AHullSlidesRoundOneAtExactlyItsRadius) {
  repeat({.turns = {0, 17}, .hulls = {HullShape::capsule, HullShape::sphere}}, [](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    add_cylinder(rig, {0, 3, 0}, 2, 3);
    double nearest = 9;
    rig.after_tick = [&] { nearest = std::min(nearest, length(level(rig.feet()))); };
    rig.spawn({-3, 0, 0.8}).push({1, 0, 0}).run(1.5);
    EXPECT_NEAR(nearest, 2.3, 1e-3);
    EXPECT_GT(rig.feet().x, 1);
  });
}

TEST(RoundShapes, AHullPlacedInsideOneComesOutOnTop) {
  for (const double radius : {0.5, 1.0, 10.0}) {
    for (const Shape& shape : {must(Shape::cylinder(radius, 2 * radius)), must(Shape::sphere(radius))}) {
      Scene scene;
      must(scene.world.add(shape));
      EXPECT_NEAR(scene.run_for(0.1).position().y, radius, 1e-3);
    }
  }
}

TEST(Cylinder, IsAStepUpToTheStepHeightAndAWallAboveIt) {
  repeat(few, [](const Variant& variant) {
    for (const double height : {0.28, 0.33}) {
      Rig rig{variant};
      rig.floor();
      add_cylinder(rig, {0, height, 0}, 1.5, 1);
      rig.spawn({-2.2, 0, 0}).push({1, 0, 0}).run(0.4);
      EXPECT_NEAR(rig.feet().y, height < 0.3 ? height : 0, 1e-3);
      EXPECT_EQ(rig.count(EventType::left_ground), 0);
    }
  });
}

TEST(Cylinder, AnEndThatIsFlushWithTheFloorIsNoObstacle) {
  repeat(few, [](const Variant& variant) {
    for (const double proud : {0.0, 3e-4}) {
      Rig rig{variant};
      rig.floor();
      add_cylinder(rig, {0, proud, 0.2}, 0.5, 0.5);
      rig.spawn({-1.5, 0, 0}).push({1, 0, 0}).tick(3);
      const double speed = rig.speed();
      rig.after_tick = [&] { ASSERT_NEAR(rig.speed(), speed, speed * 0.001); };
      EXPECT_NEAR(rig.run(0.5).feet().z, 0, 1e-3);
    }
  });
}

TEST(Cylinder, EachFootingTreatsItsRimAsAnyOtherEdge) {
  repeat({.turns = {0, 17}, .rates = {60}, .hulls = {HullShape::capsule}}, [](const Variant& variant) {
    constexpr double past = 0.15;
    Rig rig{variant};
    rig.floor();
    add_cylinder(rig, {0, 2, 0}, 0.6, 2);
    rig.spawn({0.6 + past, 2.02, 0}).run(1.5);
    const double sunk = 0.3 - std::sqrt(0.09 - past * past);
    const double expected =
        variant.footing == Footing::round ? 2 - sunk : (variant.footing == Footing::flat ? 2 : 0);
    EXPECT_NEAR(rig.feet().y, expected, 1e-3);
    EXPECT_LT(length(rig.normal() - Vec3{0, 1, 0}), 1e-4);
    EXPECT_TRUE(rig.still());
  });
}

TEST(Cylinder, ALogOnItsSideSupportsAHullOnItsCrest) {
  repeat(few, [](const Variant& variant) {
    Rig rig{variant};
    rig.add(must(Shape::cylinder(0.5, 9)), {.pose = {{}, rotation_about({0, 0, 1}, 90)}});
    rig.spawn({-2, 0.6, 0}).run(0.3).push({1, 0, 0}).run(0.4);
    EXPECT_NEAR(rig.feet().y, 0.5, 1e-3);
    EXPECT_GT(rig.feet().x, -1);
    EXPECT_TRUE(rig.grounded());
  });
}

TEST(Plane, IsAFloorEverywhereAndSolidBelow) {
  for (const double slope : {0.0, 20.0}) {
    const Pose pose{{5, 7, -3}, rotation_about({0.6, 0, 0.8}, slope)};
    World world;
    must(world.add(Shape::plane(), {.pose = pose}));
    for (const Vec3 start : {Vec3{0, 1, 0}, Vec3{2e6, 1, -3e6}, Vec3{40, -3, 9}}) {
      Character hero{presets::default_character(), to_world(pose, start)};
      for (int tick = 0; tick < 90; ++tick) {
        hero.step(world, {.move = {0.3, 1}}, 1.0 / 60);
      }
      // The capsule's lower sphere rests on the plane.
      EXPECT_NEAR(to_local(pose, hero.position() + Vec3{0, 0.3, 0}).y, 0.3, 1e-3);
      EXPECT_TRUE(hero.grounded());
    }
  }
}

TEST(HeightField, HasOblongCellsAndAHullFallsThroughItsHoles) {
  // Three cells of 2 by 5 m in a row that rises along X. The middle one is a hole.
  const std::array heights{0.0F, 0.5F, 1.0F, 1.5F, 0.0F, 0.5F, 1.0F, 1.5F};
  const std::array<std::uint8_t, 3> holes{0, 1, 0};
  World world;
  must(world.add(must(Shape::height_field({heights, 4, 2, 5, holes}))));
  Probe probe{world, {}};
  const Hit hit = probe.ray({5.9, 2, 4.9}, {0, -2, 0}).value_or(Hit{});
  EXPECT_NEAR(hit.point.y, 5.9 / 4, 1e-5);
  EXPECT_EQ(hit.surface.triangle, 5U);
  EXPECT_FALSE(probe.ray({5.9, 2, 5.1}, {0, -2, 0}));
  EXPECT_FALSE(probe.sweep({}, {3, 2, 2.5}, {0, -5, 0}));

  const Result<Shape> wrong = Shape::height_field({heights, 4, 2, 5, std::span{holes}.first(2)});
  ASSERT_FALSE(wrong);
  EXPECT_NE(wrong.error().message.find("3 cells has 2 hole flags"), std::string::npos);
}

TEST(OneSided, AWallStopsAHullOnlyFromItsFront) {
  // The wall stands at x = 0, and faces +X.
  const std::array<Vec3f, 4> corners{{{0, -1, -9}, {0, 5, -9}, {0, 5, 9}, {0, -1, 9}}};
  for (const char* shape : {"capsule", "sphere", "box"}) {
    Scene scene = Scene{}.set("hull.shape", shape).floor().spawn({-1, 0, 0});
    must(scene.world.add_mesh(corners, std::array{0U, 1U, 2U, 0U, 2U, 3U}, {.one_sided = true}));
    EXPECT_GT(scene.move(1, 0).run_for(0.6).position().x, 1.5) << shape;
    EXPECT_NEAR(scene.move(-1, 0).run_for(1).position().x, 0.3, 1e-3) << shape;
    Probe probe{scene.world, {}};
    EXPECT_FALSE(probe.ray({-1, 1, 1}, {2, 0, 0}));
    EXPECT_TRUE(probe.ray({1, 1, 1}, {-2, 0, 0}));
  }
}

TEST(OneSided, AClosedMeshIsTheSameFromOutside) {
  repeat(at_60_hz, [](const Variant& variant) {
    std::array<Vec3, 2> ends;
    for (const bool one_sided : {false, true}) {
      Rig rig{variant};
      rig.floor();
      for (const Vec3 half : {Vec3{2, 0.2, 2}, Vec3{0.5, 1.5, 0.5}}) {
        std::vector<Vec3> corners;
        for (const Triangle& triangle : must(Shape::box(half)).triangles()) {
          corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
        }
        rig.triangles(corners, {.one_sided = one_sided});
      }
      ends.at(one_sided ? 1 : 0) = rig.spawn({-3, 0, 0}).push(heading(12)).run(0.7).jump().run(1).feet();
    }
    EXPECT_LT(length(ends[1] - ends[0]), 1e-3);
  });
}

}  // namespace
}  // namespace surefoot::test
