// Changes of the hull, of up and of settings, and what a tick may depend on.
#include <gtest/gtest.h>

#include "support/scene.hpp"
#include "surefoot/limits.hpp"

namespace surefoot::test {
namespace {

/// A crawler in a duct that is 0.8 m high.
Scene in_a_duct(double roof = 0.2) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().box({-2, 0.8, -2}, {2, 0.8 + roof, 2}).crouched("crawl");
  return scene;
}

TEST(ForcedStand, NeverComesUpThroughTheRoofAndIsNotCrushed) {
  for (const double roof : {0.02, 0.2, 0.5, 3.0}) {
    Scene scene = in_a_duct(roof);
    scene.request(Action::force_stop, "crawl");
    EXPECT_NEAR(scene.run_for(0.5).position().y, 0, 0.001) << roof;
    EXPECT_EQ(scene.count(EventType::stuck), 1) << roof;
    EXPECT_LT(scene.move(0, 1).run_for(1.5).position().z, -2.3) << roof;
    EXPECT_NEAR(scene.apex(), 0, 0.001) << roof;
    EXPECT_EQ(scene.count(EventType::crushed), 0) << roof;
  }
}

TEST(ForcedStand, DoesNotComeUpThroughTheRoofWhenUpTurns) {
  Scene scene = in_a_duct(0.02);
  scene.request(Action::force_stop, "crawl");
  scene.run_for(0.2).hero().set_up({0.02, 1, 0});
  EXPECT_NEAR(scene.run_for(0.5).position().y, 0, 0.01);
}

TEST(Nudge, MovesACrushedCharacterNoFurtherThanItIsAsked) {
  Scene scene;
  scene.floor().box({-3, 2, -3}, {3, 3, 3});
  scene.before_tick = [id = scene.last_added()](Scene& now, double time) {
    must(now.world.move(id, {{0, 2.5 - time, 0}}));
  };
  const Vec3 before = scene.tick(110).position();
  scene.hero().nudge(scene.world, {0.01, 0, 0});
  EXPECT_LE(length(scene.position() - before), 0.0101);
}

TEST(Up, WaitsForRoomToTurn) {
  Scene scene;
  scene.floor().box({-9, 0, -2}, {-0.4, 9, 2}).box({0.4, 0, -2}, {9, 9, 2}).tick().hero().set_up({1, 0, 0});
  EXPECT_EQ(scene.run_for(0.2).hero().view().up(), (Vec3{0, 1, 0}));
  EXPECT_TRUE(scene.move(0, 1).run_until([&] { return scene.hero().view().up().x > 0.999; }, 1));
  EXPECT_EQ(scene.count(EventType::stuck), 0);
}

TEST(Up, WaitsForTheEndOfACrush) {
  Scene scene;
  scene.floor().box({-3, 2, -3}, {3, 2.02, 3});
  // The sheet comes down to 0.3 m, so the nearest room is on top of it. After 3 s it goes away.
  scene.before_tick = [id = scene.last_added()](Scene& now, double time) {
    must(now.world.move(id, {{0, time < 3 ? std::max(2.01 - time, 0.3) : time, 0}}));
  };
  scene.run_for(2).hero().set_up({0.01, 1, 0});
  EXPECT_NEAR(scene.run_for(0.5).position().y, 0, 0.001);
  EXPECT_EQ(scene.hero().view().up(), (Vec3{0, 1, 0}));
  EXPECT_NEAR(scene.run_for(1).hero().view().up().x, 0.01, 1e-4);
}

TEST(Triggers, AHullThatIsNudgedIntoOneAndLeavesAtOnceIsSeen) {
  Scene scene;
  scene.floor().zone("bell", {0.35, 0, -0.5}, {1, 2, 0.5}).tick();
  scene.hero().nudge(scene.world, {0.2, 0, 0});
  scene.hero().set_velocity({-60, 5, 0});
  EXPECT_EQ(scene.tick().count(EventType::trigger_entered), 1);
  EXPECT_LT(scene.position().x, -0.5);
}

TEST(Change, KeepsACrawlerInAStanceUntilThereIsRoom) {
  Scene scene = in_a_duct();
  scene.hero().change(scene.world, presets::traversal_adventure());
  EXPECT_TRUE(scene.run_for(0.5).active("crawl"));
  EXPECT_DOUBLE_EQ(scene.height(), 1.8 - 1.15);
  EXPECT_EQ(scene.move(0, 1).run_for(3).height(), 1.8);
  EXPECT_EQ(scene.count(EventType::stuck), 0);
}

TEST(Change, WithNoStanceThatFitsIsAForcedStand) {
  Scene scene = in_a_duct();
  scene.hero().change(scene.world, presets::default_character());
  EXPECT_EQ(scene.run_for(0.2).height(), 1.8);
  EXPECT_EQ(scene.count(EventType::stuck), 1);
  EXPECT_LT(scene.move(0, 1).run_for(1).position().z, -2.3);
  EXPECT_NEAR(scene.apex(), 0, 0.001);
}

TEST(Change, ToAHullThatIsWiderThanTheGapIsHighCanWalkOut) {
  for (const char* shape : {"box", "capsule", "sphere"}) {
    for (const double roof : {0.45, 0.66, 0.75}) {
      Scene scene;
      scene.set("hull.radius", 0.2)
          .set("hull.shape", "sphere")
          .set("abilities.crouch.height_adjustment", -0.1)
          .floor()
          .box({-9, roof, -2}, {9, 9, 9})
          .tick();
      Scene wide;
      wide.set("hull.shape", shape).set("hull.radius", 0.4);
      scene.hero().change(scene.world, must(wide.settings.compile()));
      EXPECT_LT(scene.move(0, 1).run_for(1).position().z, -2.4) << shape << ' ' << roof;
      EXPECT_NEAR(scene.apex(), 0, 0.001) << shape << ' ' << roof;
    }
  }
}

TEST(Triggers, ABoxHullIsNeverMissedByABeamThatSpinsFast) {
  for (int distance = 5; distance < 14; ++distance) {
    Scene scene{20};
    scene.set("hull.shape", "box")
        .set("hull.radius", 0.4)
        .floor()
        .spawn({0.07 * distance, 0, 0.07 * distance});
    const ColliderId beam = scene.zone("laser", {-1.5, 0, -0.02}, {1.5, 2.5, 0.02}).last_added();
    // One end of the beam or the other crosses the hull's axis every 180 degrees.
    for (int tick = 1; tick < 200; ++tick) {
      scene.world.begin_tick();
      must(scene.world.move(beam, {{0, 1.25, 0}, rotation_about({0, 1, 0}, 115.0 * tick)}));
      const bool was_inside = scene.hero().view().in_zone("laser");
      scene.hero().step(scene.world, {}, scene.dt());
      if ((115 * tick + 45) / 180 != (115 * (tick - 1) + 45) / 180) {
        EXPECT_TRUE(was_inside || scene.hero().view().in_zone("laser")) << distance << ' ' << tick;
      }
    }
  }
}

TEST(Change, KeepsAStuckGiantUnderItsRoof) {
  Scene scene;
  scene.set("hull.radius", 0.1).floor().box({-9, 3, -9}, {9, 3.1, 9}).box({0.1, 0, -9}, {1, 3, 9}).tick();
  scene.hero().change(scene.world,
                      must(Scene{}.set("hull.radius", 0.1).set("hull.height", 12).settings.compile()));
  scene.tick();
  ASSERT_TRUE(scene.hero().state().has(CharacterState::stuck));
  scene.hero().change(scene.world, presets::default_character());
  EXPECT_NEAR(length(scene.tick().position() - Vec3{-0.2, 0, 0}), 0, 0.002);
}

TEST(Change, MovesAWiderHullClearOfAWall) {
  Scene scene;
  scene.floor().box({0.3, 0, -9}, {0.4, 9, 9}).tick();
  scene.hero().change(scene.world, must(Scene{}.set("hull.radius", 0.5).settings.compile()));
  EXPECT_NEAR(scene.tick().position().x, -0.2, 0.001);
  EXPECT_EQ(scene.hero().hull().radius, 0.5);
}

TEST(Change, RefillsNeitherStaminaNorAirJumps) {
  Scene knight{60, "action_rpg"};
  knight.floor().press("roll").hero().change(knight.world, presets::action_rpg());
  EXPECT_NEAR(knight.tick().hero().condition().stamina, 0.75, 1e-6);

  Scene jumper{60, "modern_platformer"};
  jumper.floor()
      .spawn({0, 50, 0})
      .run_for(0.2)
      .press("jump")
      .hero()
      .change(jumper.world, presets::modern_platformer());
  EXPECT_EQ(jumper.tick(5).press("jump").count(EventType::jumped), 1);
}

TEST(Reactions, FireWhateverEventsCameBeforeTheTick) {
  Scene scene;
  scene.set("reactions.hurt.on", "landed")
      .set("reactions.hurt.action", "force_start")
      .set("reactions.hurt.target", "crouch");
  scene.floor().spawn({0, 0.3, 0}).tick();
  while (!scene.grounded()) {
    for (std::size_t i = 0; i < Events::capacity; ++i) {
      scene.request(Action::force_start, "crouch");
      scene.request(Action::force_stop, "crouch");
    }
    scene.tick();
  }
  EXPECT_GT(scene.hero().events().dropped(), 0U);
  EXPECT_TRUE(scene.active("crouch"));
}

TEST(StepOffset, TheDrawnFeetNeverGoDownOnTheWayUpstairs) {
  Scene scene;
  scene.set("hull.shape", "box").floor();
  for (int step = 1; step < 9; ++step) {
    scene.box({-5, 0, -30}, {5, 0.2 * step, -0.5 * step});
  }
  double drawn = 0;
  for (int tick = 0; tick < 70; ++tick) {
    const Character& hero = scene.move(0, 1).tick().hero();
    for (const double fraction : {0.0, 0.25, 0.5, 0.75}) {
      const double now = hero.pose_at(fraction).position.y + hero.step_offset_at(fraction);
      ASSERT_GE(now, drawn - 1e-6);
      drawn = now;
    }
  }
  EXPECT_NEAR(drawn, 1.6, 0.01);
}

TEST(Limits, WhateverCompilesMoves) {
  const std::vector<std::pair<const char*, double>> largest{{"hull.height", limits::max_hull_height},
                                                            {"hull.radius", limits::max_hull_radius},
                                                            {"motor.step_height", limits::max_reach},
                                                            {"motor.min_tread", limits::max_reach},
                                                            {"ground.probe_distance", limits::max_reach}};
  for (const auto& [key, most] : largest) {
    Scene scene;
    EXPECT_FALSE(scene.settings.set(key, most + 0.01)) << key;
    EXPECT_NEAR(scene.set("hull.shape", "box").set(key, most).floor().move(0, 1).run_for(1).position().z, -5,
                1e-3)
        << key;
  }
  const auto giant = Scene{}.set("abilities.crouch.height_adjustment", 23).settings.compile();
  ASSERT_FALSE(giant);
  EXPECT_NE(giant.error().message.find("the most is 24 m"), std::string::npos);
}

TEST(Limits, EndCapsAndStancesCannotMakeAHullThatFreezes) {
  Scene tall;
  tall.input.end_caps = {Vec3{0, 0.3, 0}, Vec3{0, 500, 0}};
  EXPECT_NEAR(tall.floor().move(0, 1).run_for(1).position().z, -5, 1e-3);
  Scene tiny;
  tiny.set("hull.shape", "sphere").set("abilities.crouch.height_adjustment", -0.599).floor().crouched();
  EXPECT_NEAR(tiny.move(0, 1).run_for(1).position().z, -5, 1e-3);
}

TEST(Up, ACharacterThatIsPutOnAFloorTurnsOverAboveIt) {
  for (const double thickness : {0.1, 1.0}) {
    for (const double height : {-0.01, 0.0, 0.4}) {
      for (const bool by_zone : {false, true}) {
        Scene scene;
        scene.box({-9, -thickness, -9}, {9, 0, 9}).box({-9, 4, -9}, {9, 5, 9}).spawn({0, height, 0});
        if (by_zone) {
          scene.zone("gravity", {-9, -9, -9}, {9, 9, 9}, {0, -1, 0});
        } else {
          scene.hero().set_up({0, -1, 0});
        }
        EXPECT_NEAR(scene.run_for(2).position().y, 4, 1e-3) << thickness << ' ' << height << ' ' << by_zone;
      }
    }
  }
}

TEST(Up, FeetThatArePutOnTheNewFloorStayThere) {
  for (const double depth : {0.0, 0.01}) {
    Scene scene;
    scene.box({-9, 4, -9}, {9, 4.1, 9}).spawn({0, 4 + depth, 0}).hero().set_up({0, -1, 0});
    EXPECT_NEAR(scene.tick().position().y, 4, 1e-3);
    EXPECT_TRUE(scene.grounded());
  }
}

TEST(Nudge, CannotSkipAKillZone) {
  Scene scene;
  scene.floor().zone("kill", {2, 0, -9}, {2.1, 3, 9}).tick().hero().nudge(scene.world, {5, 0, 0});
  EXPECT_EQ(scene.tick(2).count(EventType::killed), 1);
}

TEST(Change, ShowsTheSameStaminaAtOnce) {
  Scene scene{60, "action_rpg"};
  const double stamina = scene.floor().tick().press("roll").hero().condition().stamina;
  ASSERT_LT(stamina, 1);
  scene.hero().change(scene.world, presets::action_rpg());
  EXPECT_EQ(scene.hero().condition().stamina, stamina);
}

}  // namespace
}  // namespace surefoot::test
