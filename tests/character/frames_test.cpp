// The reference frame, and zones that move.
#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

/// From now on, every collider so far moves as one body: at a velocity, and turning about the Y axis
/// (degrees/s).
void set_sail(Scene& scene, Vec3 velocity, double spin = 0) {
  std::vector<std::pair<ColliderId, Pose>> parts;
  for (const ColliderId id : scene.world.ids()) {
    parts.emplace_back(id, scene.world.collider(id)->pose);
  }
  scene.before_tick = [=, start = scene.time()](Scene& now, double time) {
    const Pose body{velocity * (time - start), rotation_about({0, 1, 0}, spin * (time - start))};
    for (const auto& [id, pose] : parts) {
      must(now.world.move(id, {to_world(body, pose.position), body.rotation * pose.rotation}));
    }
  };
}

TEST(Frames, AJumpOnALiftLandsAsOnTheGroundWithEveryPreset) {
  for (const std::string& preset : presets::names()) {
    for (const Vec3 velocity : {Vec3{0, 9, 0}, Vec3{0, -9, 0}, Vec3{30, 3, 0}}) {
      Scene still{60, preset};
      Scene moving{60, preset};
      still.floor();
      set_sail(moving.floor(), velocity);
      for (int tick = 0; tick < 120; ++tick) {
        for (Scene* scene : {&still, &moving}) {
          scene->input.hold("jump", tick > 20 && tick < 30);
          scene->move(0.6, tick < 40 ? 0.8 : 0).tick();
        }
        ASSERT_LT(length(moving.position() - velocity * moving.time() - still.position()), 0.001) << preset;
      }
    }
  }
}

TEST(Frames, TheVelocityInTheAirIncludesWhatItLeftWith) {
  Scene scene;
  set_sail(scene.floor(), {5, 0, 0});
  EXPECT_EQ(scene.tick(2).velocity(), Vec3{});
  EXPECT_NEAR(scene.hero().world_velocity().x, 5, 1e-6);
  EXPECT_NEAR(scene.press("jump").velocity().x, 5, 1e-6);
  EXPECT_NEAR(scene.hero().view().velocity().x, 0, 1e-6);
  scene.hero().set_velocity(scene.velocity());
  EXPECT_NEAR(scene.tick().velocity().x, 5, 1e-6);
}

TEST(Frames, AWallEndsTheVelocityThatAJumpTookFromATrain) {
  Scene scene;
  set_sail(scene.box({-2, -1, -2}, {2, 0, 2}), {10, 0, 0});
  scene.box({3, 0.1, -9}, {4, 9, 9}).press("jump").run_for(0.5);
  EXPECT_NEAR(scene.position().x, 2.7, 0.001);
  EXPECT_NEAR(scene.velocity().x, 0, 1e-3);
  // It falls past the wall's lower edge, and does not shoot off again.
  EXPECT_NEAR(scene.run_for(1.5).position().x, 2.7, 0.001);
}

TEST(Frames, AHullThatAFastMoverKnocksAsideDoesNotFlyBack) {
  Scene scene;
  // In one tick, a post passes 0.1 m beside the axis of a hull with a radius of 0.3 m.
  scene.set("motor.gravity", 0).spawn({0, 5, 0}).floor().box({0.1, 0, 1}, {0.3, 9, 1.2});
  const ColliderId post = scene.last_added();
  scene.tick().before_tick = [post](Scene& now, double /*time*/) {
    must(now.world.move(post, {{0.2, 4.5, -4}}));
  };
  EXPECT_LT(scene.tick().position().x, -0.19);
}

TEST(Frames, AWallSlideAfterAJumpFromALiftIsRelativeToTheWall) {
  Scene scene{60, "modern_platformer"};
  scene.box({-5, -50, -3}, {5, 50, -2}).box({-1, -1, -0.5}, {1, 0, 0.5});
  scene.before_tick = [lift = scene.last_added()](Scene& now, double time) {
    must(now.world.move(lift, {{0, 4 * time - 0.5, 0}}));
  };
  scene.run_for(0.5).move(0, 1).press("jump").run_for(1.5);
  const double from = scene.position().y;
  EXPECT_NEAR(from - scene.run_for(1).position().y, 3, 0.01);
}

TEST(Frames, APlankThatIsRemovedLeavesTheShipsVelocity) {
  Scene scene;
  set_sail(scene.floor(), {5, 0, 0});
  scene.run_for(0.5).before_tick = nullptr;
  must(scene.world.remove(scene.last_added()));
  EXPECT_NEAR(scene.run_for(0.5).position().x, 5, 1e-3);
}

TEST(MovingZones, APadsTargetMovesAndTurnsWithIt) {
  Scene scene;
  scene.floor().zone("jump_pad", {-1, 0, -1}, {1, 0.2, 1}, {0, 8, -7});
  const ColliderId pad = scene.last_added();
  must(scene.world.teleport(pad, {{20, 0.1, 0}, rotation_about({0, 1, 0}, 90)}));
  scene.spawn({20, 0, 0}).tick(2).run_until([&] { return scene.velocity().y <= 0; });
  EXPECT_LT(length(scene.position() - Vec3{13, 8, 0}), 0.2);
  EXPECT_EQ(scene.world.collider_as_added(pad).value_or(Collider{}).zone.vector, (Vec3{0, 8, -7}));
}

TEST(MovingZones, ACurrentAndAnUpTurnWithTheirTriggers) {
  for (const char* kind : {"water", "gravity", "climb"}) {
    const Zone turned = move_zone({kind, {2, 0, 0}}, {{1, 2, 3}}, {{9, 9, 9}, rotation_about({0, 1, 0}, 90)});
    EXPECT_LT(length(turned.vector - Vec3{0, 0, -2}), 1e-12) << kind;
  }
  EXPECT_EQ(move_zone({"teleport", {2, 0, 0}}, {}, {{9, 9, 9}, {0, 1, 0, 0}}).vector, (Vec3{2, 0, 0}));
}

TEST(MovingZones, WaterOnATurntableCarriesASwimmerRound) {
  Scene scene{60, "traversal_adventure"};
  scene.zone("water", {-9, -6, -9}, {9, 0, 9}).spawn({4, -1.26, 0}).run_for(1);
  set_sail(scene, {}, 45);
  EXPECT_LT(length(scene.run_for(2).position() - Vec3{0, -1.26, -4}), 0.01);
}

TEST(MovingZones, AThinBeamThatSweepsThroughTheHullKills) {
  for (const double speed : {50.0, 400.0, 3000.0}) {
    Scene scene;
    set_sail(scene.zone("kill", {-5, 0, 9}, {5, 2, 9.02}), {0, 0, -speed});
    EXPECT_EQ(scene.floor().run_for(0.5).count(EventType::killed), 1) << speed;
  }
}

TEST(MovingZones, OneThatKeepsPaceIsNotPassedThrough) {
  Scene scene;
  set_sail(scene.floor().zone("kill", {-5, 0, 0.4}, {5, 2, 0.42}), {0, 0, -100});
  EXPECT_EQ(scene.run_for(0.5).count(EventType::killed), 0);
}

TEST(MovingZones, TheTipOfAFastBladeKillsAndTheAirBeyondItIsSafe) {
  for (const double distance : {3.5, 4.1, 4.4}) {
    Scene scene;
    scene.floor().spawn({0, 0, -distance}).tick();
    const Shape blade = must(Shape::box({4, 0.1, 0.01}));
    const Vec3 up{0, 1, 0};
    const ColliderId id = must(scene.world.add(blade, {.pose = {up}, .trigger = true, .zone = {"kill"}}));
    scene.before_tick = [=](Scene& now, double /*time*/) {
      must(now.world.move(id, {up, rotation_about(up, 150)}));
    };
    // The blade is 4 m long, and the hull's radius is 0.3 m.
    EXPECT_EQ(scene.tick().count(EventType::killed), distance < 4.3 ? 1 : 0) << distance;
  }
}

TEST(Triggers, AKillZoneIsNeverLostToAFullList) {
  for (const bool one_kind : {false, true}) {
    Scene scene;
    scene.floor();
    for (int i = 0; i < 20; ++i) {
      scene.zone(Name{one_kind ? "music" : "music" + std::to_string(i)}, {-9, 0, -9}, {9, 3, 9});
    }
    EXPECT_EQ(scene.zone("kill", {-9, 0, -3}, {9, 3, -2}).move(0, 1).run_for(1).count(EventType::killed), 1);
  }
}

TEST(Triggers, AFloorFlushWithTheTopOfAKillZoneIsSafeToLandOn) {
  Scene scene;
  scene.floor().zone("kill", {-9, -1, -9}, {9, 0, 9}).spawn({0, 40, 0});
  EXPECT_EQ(scene.run_for(3).count(EventType::killed), 0);
}

TEST(GravityZones, UpDoesNotFlickerWhereTwoGravitiesPullTogether) {
  // Each gravity pulls the hull into the other, and it starts at rest on the edge.
  Scene scene;
  scene.zone("gravity", {-50, -50, -50}, {50, 0, 50}, {0, -1, 0}).spawn({0, 0.001, 0});
  int flips = 0;
  for (int tick = 0; tick < 120; ++tick) {
    const double before = scene.hero().view().up().y;
    flips += scene.tick().hero().view().up().y * before < 0 ? 1 : 0;
  }
  EXPECT_LE(flips, 12);
}

TEST(Movers, TwoMovesInOneTickCarryARiderByBoth) {
  Scene scene;
  scene.floor().tick();
  scene.before_tick = [id = scene.last_added()](Scene& now, double time) {
    must(now.world.move(id, {{6 * (time - now.dt()) - 0.05, -0.5, 0}}));
    must(now.world.move(id, {{6 * (time - now.dt()), -0.5, 0}}));
  };
  EXPECT_NEAR(scene.run_for(1).position().x, 6, 1e-9);
}

TEST(Movers, ARiderOfATeleportedMoverIsNotDrawnOnTheWay) {
  Scene scene;
  scene.box({-2, -1, -2}, {2, 0, 2}).tick(2);
  scene.before_tick = [raft = scene.last_added()](Scene& now, double /*time*/) {
    must(now.world.teleport(raft, {{30, -0.5, 0}}));
  };
  EXPECT_NEAR(scene.tick().hero().pose_at(0.5).position.x, 30, 0.001);
}

TEST(Movers, EachMoveIsATickOfItsOwnWithoutBeginTick) {
  World world;
  const ColliderId deck = must(world.add_box({-9, -1, -9}, {9, 0, 9}));
  Character hero{presets::default_character()};
  world.begin_tick();
  for (int tick = 1; tick <= 60; ++tick) {
    must(world.move(deck, {{tick * 0.1, -0.5, 0}}));
    hero.step(world, {}, 1.0 / 60);
  }
  EXPECT_NEAR(hero.position().x, 6, 1e-9);
}

}  // namespace
}  // namespace surefoot::test
