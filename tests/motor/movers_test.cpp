#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 ahead{1, 0, 0};
constexpr Vec3 up{0, 1, 0};

/// A slab whose top is at the origin at first, and is then moved by `offset(time)`.
ColliderId platform(Rig& rig, double half_width, const std::function<Vec3(double)>& offset) {
  const ColliderId id = rig.box({-half_width, -0.2, -half_width}, {half_width, 0, half_width});
  rig.before_tick = [&rig, id, offset](double time) { rig.move(id, {offset(time) - up * 0.1}); };
  return id;
}

TEST(HardCase29, RidesATurntableWithoutSpiralling) {
  constexpr double degrees_a_second = 57.29577951308232;
  repeat([](const Variant& variant) {
    Rig rig{variant};
    const ColliderId table = rig.box({-10, -0.2, -10}, {10, 0, 10});
    const auto turn = [&] { return rotation_about(up, degrees_a_second * rig.time()); };
    rig.before_tick = [&](double /*time*/) { rig.move(table, {up * -0.1, turn()}); };
    rig.spawn({5, 0, 0}).run(variant.turn == 17 ? 60 : 2);
    rig.tick();
    EXPECT_LT(length(rotate(inverse(turn()), rig.feet()) - Vec3{5, 0, 0}), 0.005);
    EXPECT_NEAR(wrap_degrees(rig.hero().yaw() - variant.turn - degrees_a_second * rig.time()), 0, 0.01);
  });
}

TEST(HardCase30, KeepsToALiftThatReversesAtOnce) {
  repeat([](const Variant& variant) {
    for (const double speed : {2.4, -10.0}) {
      const auto height = [speed](double time) { return speed * (2 - std::abs(std::fmod(time, 4) - 2)); };
      Rig rig{variant};
      rig.set("motor.kill_height", -1e6);
      platform(rig, 2, [&](double time) { return up * height(time); });
      rig.after_tick = [&] {
        EXPECT_TRUE(rig.grounded());
        EXPECT_NEAR(rig.feet().y, height(rig.time()), 5e-4);
      };
      EXPECT_LT(length(level(rig.run(4.5).feet())), 1e-4);
      for (int lap = 0; lap < 14; ++lap) {
        rig.push(heading(180 * lap)).run(0.3);
      }
    }
  });
}

TEST(HardCase31, JumpsFromADescendingLift) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    platform(rig, 2, [](double time) { return up * (-3 * time); });
    double apex = 0;
    rig.after_tick = [&] { apex = std::max(apex, rig.feet().y + 3 * rig.time()); };
    EXPECT_FALSE(rig.set("abilities.jump.speed", 3).run(0.2).jump().grounded());
    EXPECT_TRUE(rig.run(0.5).grounded());
    EXPECT_NEAR(apex, 0.225, 0.005);
    EXPECT_EQ(rig.count(EventType::landed), 1);
  });
}

TEST(HardCase31, InheritsWhatTheSettingSays) {
  repeat([](const Variant& variant) {
    const Vec3 velocity{5, 1, 0};
    for (const auto& [inherit, kept] : {std::pair{"all", velocity}, {"up", up}, {"none", Vec3{}}}) {
      Rig rig{variant};
      platform(rig, 9, [&](double time) { return velocity * time; });
      rig.set("motor.inherit_velocity", inherit).run(0.2).jump().tick();
      EXPECT_LT(length(rig.velocity() - kept - up * (6 - 40 * rig.dt())), 1e-3) << inherit;
      rig.run(1);
      EXPECT_TRUE(rig.grounded());
      if (kept == velocity) {
        EXPECT_LT(length(rig.feet() - velocity * rig.time()), 0.01);
      }
    }
  });
}

TEST(HardCase32, APlatformMayStopTeleportOrVanish) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    const ColliderId id = platform(rig, 9, [](double /*time*/) { return Vec3{}; });
    EXPECT_LT(length(rig.push(ahead).run(1).feet() - ahead * 5), 1e-4);

    rig.before_tick = [&](double /*time*/) { must(rig.world.teleport(id, rig.placed({{100, -0.1, 0}}))); };
    EXPECT_LT(length(rig.push({}).tick().feet() - ahead * 105), 1e-4);
    rig.before_tick = {};
    EXPECT_LT(length(rig.jump().run(1).feet() - ahead * 105), 1e-4);

    must(rig.world.remove(id));
    rig.run(0.5);
    EXPECT_NEAR(rig.feet().y, -2.5, 10 * rig.dt());
    EXPECT_LT(length(level(rig.velocity())), 1e-9);
    EXPECT_EQ(rig.hero().ground().collider, no_collider);
  });
}

TEST(HardCase33, AMovingWallPushesAnIdleCharacter) {
  repeat([](const Variant& variant) {
    for (const double speed : {1, 30}) {
      for (const bool gravity : {true, false}) {
        Rig rig{variant};
        gravity ? void(rig.floor()) : void(rig.set("motor.gravity", 0));
        const ColliderId wall = rig.box({-0.65, 0, -2}, {-0.55, 3, 2});
        rig.before_tick = [&](double time) { rig.move(wall, {{speed * time - 0.6, 1.5, 0}}); };
        rig.run(0.5);
        EXPECT_NEAR(rig.feet().x, speed * 0.5 - 0.55 + rig.reach(ahead), 0.005) << speed << ' ' << gravity;
        EXPECT_EQ(rig.count(EventType::crushed), 0);
      }
    }
  });
}

TEST(HardCase33, ASwingingDoorPushesAnIdleCharacter) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    rig.floor();
    const ColliderId door = rig.box({0, 0, -0.05}, {2, 3, 0.05});
    const auto turn = [&] { return rotation_about(up, 171.887 * rig.time()); };
    rig.before_tick = [&](double /*time*/) { rig.move(door, {rotate(turn(), {1, 1.5, 0}), turn()}); };
    rig.after_tick = [&] {
      const Vec3 seen_from_door = rotate(inverse(turn()), rig.feet());
      EXPECT_TRUE(seen_from_door.z < 0 || length(level(rig.feet())) > 2);
    };
    rig.spawn({0.8, 0, -0.8}).run(0.8);
    EXPECT_LT(rig.feet().x, 0);
    EXPECT_EQ(rig.count(EventType::crushed), 0);
  });
}

/// Closes a gap at 1 m/s, from 0.7 more than `size` to `least` more.
void squeeze(Rig& rig, ColliderId mover, ColliderId other, double least,
             const std::function<Vec3(double)>& centre) {
  rig.before_tick = [&](double time) { rig.move(mover, {centre(std::max(0.7 - time, least))}); };
  rig.run(0.7);
  EXPECT_EQ(rig.count(EventType::crushed), 0);
  ASSERT_EQ(rig.tick().count(EventType::crushed), least > 0 ? 0 : 1);
  const Vec3 start = rig.feet();
  rig.after_tick = [&] { EXPECT_LT(length(rig.feet() - start), 1e-3); };
  EXPECT_EQ(rig.run(1.5).count(EventType::crushed), least > 0 ? 0 : 1);
  for (const Event& event : rig.events()) {
    EXPECT_TRUE(event.type != EventType::crushed || (event.collider == mover && event.other == other));
  }
}

TEST(HardCase34, ADescendingSlabCrushesAndPressesNothingThrough) {
  repeat([](const Variant& variant) {
    for (const double least : {-0.72, 0.03}) {
      Rig rig{variant};
      const double height = rig.height();
      const ColliderId floor = rig.floor();
      const ColliderId slab = rig.box({-3, height + 0.7, -3}, {3, height + 1.7, 3});
      squeeze(rig, slab, floor, least * height, [&](double spare) { return up * (height + spare + 0.5); });
      EXPECT_NEAR(rig.feet().y, 0, 1e-3);
    }
  });
}

TEST(HardCase34, APistonCrushesAgainstAWall) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    const double reach = rig.reach(ahead);
    rig.floor();
    const ColliderId wall = rig.box({reach, 0, -9}, {reach + 0.1, 9, 9});
    const ColliderId piston = rig.box({-reach - 2.7, 0, -3}, {-reach - 0.7, 4, 3});
    rig.spawn({-0.3, 0, 0});
    squeeze(rig, piston, wall, -0.5, [&](double spare) { return Vec3{-reach - spare - 1, 2, 0}; });
    EXPECT_NEAR(rig.feet().x, 0, 1e-3);
  });
}

TEST(Movers, AConveyorCarriesUntilAWall) {
  repeat({.rates = {30, 60}}, [](const Variant& variant) {
    Rig rig{variant};
    rig.box({-9, -1, -9}, {9, 0, 9}, {.conveyor = {2, 0, 0}});
    rig.box({3, 0, -9}, {4, 3, 9});
    EXPECT_NEAR(rig.run(1).feet().x, 2, 1e-3);
    EXPECT_NEAR(rig.run(1).feet().x, 3 - rig.reach(ahead), 1e-3);
  });
}

TEST(Movers, ARisingLiftPicksUpAFallingCharacter) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    platform(rig, 2, [](double time) { return up * (10 * time); });
    rig.spawn({0, 3, 0}).run(1);
    EXPECT_LT(length(rig.feet() - up * 10), 1e-3);
    EXPECT_EQ(rig.count(EventType::landed), 1);
  });
}

TEST(Movers, ARiderKeepsItsPlaceOnARockingDeck) {
  repeat([](const Variant& variant) {
    Rig rig{variant};
    const ColliderId deck = rig.box({-5, -0.2, -5}, {5, 0.2, 5});
    rig.before_tick = [&](double time) {
      rig.move(deck, {{}, rotation_about({0, 0, 1}, 20 * heading(360 * time).z)});
    };
    rig.spawn({3, 0.2, 0}).run(2);
    EXPECT_LT(length(rig.feet() - Vec3{3, 0.2, 0}), 0.01);
    EXPECT_EQ(rig.count(EventType::left_ground), 0);
  });
}

}  // namespace
}  // namespace surefoot::test
