#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 ahead{1, 0, 0};
constexpr Vec3 up{0, 1, 0};

const Repeats few{.turns = {0, 17}, .rates = {30, 144}, .footings = {Footing::round}};

/// Adds a box, and moves it by `offset(time)` on each tick.
ColliderId sliding_box(Rig& rig, Vec3 min, Vec3 max, const std::function<Vec3(double)>& offset) {
  const ColliderId id = rig.box(min, max);
  rig.before_tick = [&rig, id, offset, centre = (min + max) / 2, others = rig.before_tick](double time) {
    rig.move(id, {centre + offset(time)});
    if (others) {
      others(time);
    }
  };
  return id;
}

/// A move at a steady speed that comes to rest after `distance`.
std::function<Vec3(double)> stroke(Vec3 direction, double speed, double distance) {
  return [=](double time) { return direction * std::min(speed * time, distance); };
}

testing::AssertionResult crushed_once(const Rig& rig, ColliderId mover, ColliderId other) {
  for (const Event& event : rig.events()) {
    if (event.type == EventType::crushed && (event.collider != mover || event.other != other)) {
      return testing::AssertionFailure() << "crushed by " << event.collider << " against " << event.other;
    }
  }
  const int count = rig.count(EventType::crushed);
  return count == 1 ? testing::AssertionSuccess() : testing::AssertionFailure() << count << " crushes";
}

TEST(Crush, AThinGateCrushesAtAnySpeedWhereverItStops) {
  repeat(few, [](const Variant& variant) {
    for (const double speed : {3, 15, 200, 5000}) {
      // Short of the hull's axis, past it, and beyond the wall.
      for (const double end : {-0.15, 0.1, 0.25, 3.0}) {
        Rig rig{variant};
        const double reach = rig.reach(ahead);
        rig.floor();
        const ColliderId wall = rig.box({reach, 0, -9}, {reach + 0.1, 9, 9});
        const ColliderId gate =
            sliding_box(rig, {-2.05, 0, -3}, {-1.95, 3, 3}, stroke(ahead, speed, 2 + end));
        rig.spawn({-0.5, 0, 0}).run(5 / speed + 0.2);
        EXPECT_TRUE(crushed_once(rig, gate, wall)) << speed << " m/s to " << end;
        EXPECT_LT(length(rig.feet()), 1e-3) << speed << " m/s to " << end;
      }
    }
  });
}

TEST(Crush, ASheetPushesAtAnySpeed) {
  repeat(few, [](const Variant& variant) {
    for (const double speed : {15, 200, 5000}) {
      Rig rig{variant};
      rig.floor();
      const ColliderId sheet = rig.profile({{-1, 0}, {-1, 3}}, 3);
      rig.before_tick = [&](double time) { rig.move(sheet, {stroke(ahead, speed, 41)(time)}); };
      rig.run(41 / speed + 0.1);
      EXPECT_LT(length(rig.feet() - ahead * (40 + rig.reach(ahead))), 0.005) << speed;
      EXPECT_EQ(rig.count(EventType::crushed), 0);
    }
  });
}

TEST(Crush, AFastBladeSweepsTheHullAside) {
  repeat(few, [](const Variant& variant) {
    for (const double degrees_a_tick : {10, 45, 90, 170}) {
      Rig rig{variant};
      rig.floor();
      const ColliderId blade = rig.box({-3, 0, -0.02}, {3, 3, 0.02});
      double angle = 0;
      rig.before_tick = [&](double /*time*/) {
        angle = std::min(angle + degrees_a_tick, 170.0);
        rig.move(blade, {up * 1.5, rotation_about(up, angle)});
      };
      rig.spawn({0, 0, -1.5}).tick(20);
      // The hull is still before the face that met it.
      const Vec3 seen_from_blade = rotate(rotation_about(up, -angle), rig.feet());
      EXPECT_GT(seen_from_blade.x, 1) << degrees_a_tick;
      EXPECT_LT(seen_from_blade.z, -0.3) << degrees_a_tick;
      EXPECT_EQ(rig.count(EventType::crushed), 0);
    }
  });
}

TEST(Crush, AFastLidCrushesAHullInAShaft) {
  repeat(few, [](const Variant& variant) {
    for (const double degrees_a_tick : {2, 30, 90}) {
      Rig rig{variant};
      const double side = rig.reach(ahead) + 0.01;
      rig.floor();
      rig.box({side, 0, -9}, {side + 0.1, 3, 9});
      const ColliderId lid =
          rig.box({-5, -0.02, -3}, {5, 0.02, 3}, {.pose = {{-3, 0.1, 0}, rotation_about({0, 0, 1}, 90)}});
      double angle = 90;
      rig.before_tick = [&](double /*time*/) {
        angle = std::max(angle - degrees_a_tick, 0.0);
        rig.move(lid, {{-3, 0.1, 0}, rotation_about({0, 0, 1}, angle)});
      };
      rig.tick(60);
      ASSERT_EQ(rig.count(EventType::crushed), 1) << degrees_a_tick;
      EXPECT_LT(length(rig.feet() - ahead * 0.01), 0.002) << degrees_a_tick;
    }
  });
}

TEST(Crush, APressAtRestLetsTheHullWalkOutButNotThroughAWall) {
  repeat(few, [](const Variant& variant) {
    for (const double share : {0.95, 0.7, 0.4}) {
      Rig rig{variant};
      const double height = rig.height();
      const ColliderId floor = rig.floor();
      // The gap under the wall is lower than the hull, and may be higher than the one under the press.
      rig.box({1, 0.6 * height, -9}, {1.5, 9, 9});
      const ColliderId press = sliding_box(rig, {-3, 2, -3}, {1, 2.1, 3}, stroke(-up, 8, 2 - share * height));
      rig.run(0.4).push(ahead).run(0.5).jump().run(0.3);
      EXPECT_LT(length(rig.feet() - ahead * (1 - rig.reach(ahead))), 0.01) << share;
      EXPECT_LT(rig.apex(), 1e-3);
      EXPECT_LT(rig.push(-ahead).run(1.2).feet().x, -4) << share;
      EXPECT_TRUE(crushed_once(rig, press, floor)) << share;
    }
  });
}

TEST(Crush, AHullCannotWalkThroughTheGateThatHoldsIt) {
  repeat(few, [](const Variant& variant) {
    for (const double end : {-0.2, 0.15}) {
      Rig rig{variant};
      rig.floor();
      const ColliderId wall = rig.box({rig.reach(ahead), 0, -9}, {2, 9, 9});
      const ColliderId gate = sliding_box(rig, {-1.05, 0, -3}, {-0.95, 3, 3}, stroke(ahead, 5, 1 + end));
      EXPECT_LT(length(rig.run(0.4).push(-ahead).run(0.5).feet()), 0.002) << end;
      EXPECT_TRUE(crushed_once(rig, gate, wall));
    }
  });
}

TEST(Crush, ARiderUnderACeilingDoesNotFallThroughItsLift) {
  repeat(few, [](const Variant& variant) {
    for (const double share : {0.1, 0.5, 0.8}) {
      Rig rig{variant};
      const double top = 1 + share * rig.height();
      const ColliderId ceiling = rig.box({-9, 1 + rig.height(), -9}, {9, 9, 9});
      const ColliderId lift = sliding_box(rig, {-2, -0.1, -2}, {2, 0, 2}, stroke(up, 6, top));
      EXPECT_LT(length(rig.run(1).feet() - up), 1e-3) << share;
      EXPECT_TRUE(crushed_once(rig, lift, ceiling));
    }
  });
}

TEST(Crush, EachSqueezeRaisesOneEvent) {
  repeat(few, [](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    const double height = rig.height();
    // Down, a rest, up and a rest, once a second.
    sliding_box(rig, {-3, height + 0.3, -3}, {3, 4, 3}, [](double time) {
      return up * -std::clamp(1 - std::abs(std::fmod(time, 1) - 0.5) * 3, 0.0, 0.6);
    });
    EXPECT_EQ(rig.run(3).count(EventType::crushed), 3);
    EXPECT_FALSE(rig.hero().state().has(CharacterState::crushed));
    EXPECT_LT(length(rig.feet()), 1e-3);
  });
}

TEST(Crush, TwoMoversCrushBetweenThem) {
  repeat(few, [](const Variant& variant) {
    for (const double speed : {2, 90}) {
      Rig rig{variant};
      rig.floor();
      const ColliderId fast = sliding_box(rig, {-2.1, 0, -3}, {-2, 3, 3}, stroke(ahead, speed, 2));
      const ColliderId slow = sliding_box(rig, {0.5, 0, -3}, {0.55, 3, 3}, stroke(-ahead, 0.05, 1));
      rig.run(1.2);
      EXPECT_TRUE(crushed_once(rig, fast, slow)) << speed;
      // It was held against the slow one, somewhere on that one's way from 0.5 to 0.44.
      EXPECT_NEAR(rig.feet().x, 0.47 - rig.reach(ahead), 0.031) << speed;
    }
  });
}

TEST(Crush, AMoverPushesHoweverManyOthersAreNear) {
  Rig rig;
  rig.floor();
  for (int i = 0; i < 20; ++i) {
    sliding_box(rig, {-9, 1.81, i * 0.01}, {9, 1.9, i * 0.01 + 0.01}, stroke(ahead, 0.1, 1));
  }
  sliding_box(rig, {-1.1, 0, -3}, {-1, 1.5, 3}, stroke(ahead, 60, 5));
  EXPECT_NEAR(rig.run(0.2).feet().x, 4.3, 1e-3);
}

// The hull is 1.8 m long and lies in a hollow slab that is 1 m thick, so it fits only up to a turn of 19
// degrees either side of lengthwise.
TEST(Crush, AHollowMoverThatTurnsRightPastTheHullInOneTickCrushesIt) {
  std::vector<Vec3f> vertices;
  std::vector<std::uint32_t> indices;
  const Shape solid = must(Shape::box({1.5, 1.5, 0.5}));
  for (const Triangle& triangle : solid.triangles()) {
    for (const Vec3f corner : triangle.corners) {
      indices.push_back(static_cast<std::uint32_t>(vertices.size()));
      vertices.push_back(corner);
    }
  }
  for (const double off_centre : {0.0, 0.1}) {
    for (const double degrees : {10, 47, 90, 175}) {
      World world;
      const ColliderId slab = must(world.add(must(Shape::mesh(vertices, indices))));
      const Vec3 feet{-0.9, 0, off_centre};
      world.begin_tick();
      must(world.move(slab, {{}, rotation_about(up, degrees)}));
      Probe probe{world, feet, rotation_between(up, ahead)};
      const RideResult ride = Motor{}.ride(probe, feet, {}, 1.0 / 60);
      EXPECT_EQ(ride.crushed_between[0], degrees > 19 ? slab : no_collider) << degrees << ", " << off_centre;
    }
  }
}

TEST(Crush, AHullThatIsStuckUnderARoofCannotEnterALowerGap) {
  World world;
  must(world.add_box({-9, -1, -9}, {9, 0, 9}));
  must(world.add_box({-2, 1.5, -9}, {1, 99, 9}));
  must(world.add_box({1, 0.7, -9}, {2, 99, 9}));
  Probe probe{world, {}};
  const auto walk = [&](double x) {
    return Motor{}.move(probe, {.displacement = ahead * x, .was_stuck = true});
  };
  EXPECT_NEAR(walk(3).position.x, 0.7, 1e-3);
  EXPECT_NEAR(walk(-3).position.x, -3, 1e-3);
}

}  // namespace
}  // namespace surefoot::test
