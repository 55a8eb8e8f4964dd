// Velocity from outside, and the shooters' moves in the air.
#include "presets/support.hpp"

namespace surefoot::test {
namespace {

TEST(Throws, APadReachesItsTargetWithEveryPreset) {
  for (const std::string& preset : presets::names()) {
    Scene scene{240, preset};
    plain(scene).zone("jump_pad", {-1, 0, -1}, {1, 0.2, 1}, {0, 8, -7}).tick(2);
    scene.run_until([&] { return scene.velocity().y <= 0; });
    EXPECT_LT(length(scene.position() - Vec3{0, 8, -7}), 0.06) << preset;
  }
}

TEST(Throws, APadThatThrowsStraightUpEndsAnEarlierThrow) {
  Scene scene{60, "modern_platformer"};
  plain(scene)
      .zone("jump_pad", {2, 0, -9}, {9, 3, 9}, {1.8, 30, 0})
      .spawn({0, 1, 0})
      .tick()
      .hero()
      .add_impulse({27, 0, 0});
  EXPECT_NEAR(scene.run_for(1).position().x, 1.8, 0.01);
}

TEST(Throws, NoTapOfJumpLowersAPadsArc) {
  for (int delay = 2; delay < 40; ++delay) {
    Scene scene{60, "modern_platformer"};
    plain(scene).zone("jump_pad", {-1, 0, -1}, {1, 0.2, 1}, {0, 8, -7}).tick(delay).press("jump").run_for(1);
    EXPECT_GT(scene.apex(), 7.99) << delay;
  }
}

TEST(Throws, AJumpThatWouldSlowTheRiseIsRefusedAndKept) {
  Scene scene{60, "modern_platformer"};
  plain(scene).tick().hero().add_impulse({0, 30, 0});
  EXPECT_EQ(scene.tick().press("jump").refusal("jump"), Reason::too_fast);
  EXPECT_EQ(scene.run_for(0.8).press("jump").count(EventType::jumped), 1);
}

TEST(Throws, LettingGoOfJumpDoesNotCutASpring) {
  Scene scene{60, "modern_platformer"};
  plain(scene).hold("jump").tick(5).hero().set_velocity({0, 25, 0});
  EXPECT_GT(scene.release("jump").tick().velocity().y, 24);
}

TEST(Throws, AirControlSteersOnlyTheCharactersOwnVelocity) {
  for (const double forward : {0.0, 1.0}) {
    Scene scene{60, "modern_platformer"};
    plain(scene).spawn({0, 100, 0}).tick().hero().add_impulse({12, 0, 0});
    scene.move(0, forward).run_for(1);
    EXPECT_NEAR(scene.position().x, 12, 1e-3);
    EXPECT_NEAR(scene.velocity().z, -8 * forward, 1e-6);
  }
}

TEST(Throws, InputAlongAThrowDoesNotOvershootIt) {
  Scene scene{60, "modern_platformer"};
  plain(scene).spawn({0, 100, 0}).tick().hero().add_impulse({0, 0, -12});
  EXPECT_NEAR(scene.move(0, 1).run_for(1).position().z, -12, 1e-3);
}

TEST(Throws, OneThatStopsARunDoesNotReverseItLater) {
  Scene scene{60, "modern_platformer"};
  plain(scene).spawn({0, 100, 0}).move(0, 1).run_for(0.5).hero().add_impulse({0, 0, 8});
  EXPECT_NEAR(scene.move(0, 0).run_for(0.5).velocity().z, 0, 1e-6);
}

TEST(Throws, ARollIsPushedAsFarAsAStandingCharacter) {
  for (const int delay : {0, 10}) {
    Scene scene{60, "action_rpg"};
    plain(scene).tick().request(Action::start, "roll");
    scene.tick(delay).hero().add_impulse({7, 0, 0});
    // It brakes at the preset's 14 m/s².
    EXPECT_NEAR(scene.run_for(2).position().x, 7.0 * 7 / (2 * 14), 1e-3) << delay;
    EXPECT_LT(scene.position().z, -3.99) << delay;
  }
}

TEST(Throws, ARollJustAfterOneKeepsIt) {
  Scene scene{60, "action_rpg"};
  plain(scene).tick().hero().add_impulse({7, 0, 0});
  EXPECT_NEAR(scene.tick(3).press("roll").run_for(2).position().x, 7.0 * 7 / (2 * 14), 1e-3);
}

TEST(Throws, ASpringEndsADashAndAGroundPound) {
  for (const auto& [preset, button] :
       {std::pair{"modern_platformer", "dash"}, {"retro_platformer", "crouch"}}) {
    Scene scene{60, preset};
    plain(scene).spawn({0, 50, 0}).tick(2).press(button).hero().add_impulse({0, 20, 0});
    EXPECT_GT(scene.tick().velocity().y, 19) << button;
  }
}

TEST(Shooters, StepUpInTheAirOnlyWhileFallingOrNearTheGround) {
  // The jump's apex is 1.157 m, and a step is 0.4572 m.
  for (const double height : {1.55, 1.7}) {
    Scene scene{125, "arena_shooter"};
    plain(scene).box({-5, 0, -30}, {5, height, -0.4}).move(0, 1).press("jump").run_for(1.5);
    EXPECT_NEAR(scene.position().y, height < 1.157 + 0.4572 ? height : 0, 0.002);
  }
}

TEST(Shooters, CannotClimbASteepFaceOnAirAcceleration) {
  for (const char* preset : {"arena_shooter", "competitive_shooter", "surf"}) {
    for (const double angle : {47.0, 55.0, 70.0}) {
      for (const double yaw : {0.0, 40.0}) {
        Scene scene{64, preset};
        const auto top = static_cast<float>(30 * std::tan(radians(angle)));
        const std::vector<Vec3f> corners{{-90, 0, 0},  {90, 0, 0},      {-90, 0, -30},
                                         {90, 0, -30}, {-90, top, -30}, {90, top, -30}};
        must(plain(scene).world.add(must(Shape::convex_hull(corners))));
        scene.spawn({0, 0, 3}, yaw).move(0, 1).run_for(0.4).press("jump").run_for(10);
        // All the energy of a running jump, turned into height.
        const double speed =
            std::hypot(number(scene, "movement.speed"), number(scene, "abilities.jump.speed"));
        EXPECT_LT(scene.apex(), speed * speed / (2 * 20.32) + 0.1) << preset << ' ' << angle << ' ' << yaw;
      }
    }
  }
}

TEST(Throws, OneThatMeetsARollHeadOnIsNotSpentOnIt) {
  Scene scene{60, "action_rpg"};
  plain(scene).tick().request(Action::start, "roll");
  Scene undisturbed = scene;
  scene.tick(5).hero().add_impulse({0, 0, 7});
  // It brakes at the preset's 14 m/s², and has stopped before the roll ends.
  EXPECT_NEAR(scene.run_for(2).position().z - undisturbed.tick(5).run_for(2).position().z, 7.0 * 7 / (2 * 14),
              1e-3);
}

TEST(Throws, AJumpWithASteepArcKeepsToTheTopFallSpeed) {
  Scene scene{60, "modern_platformer"};
  plain(scene).set("abilities.jump.time_to_apex", 0.001).set("motor.max_fall_speed", 20).tick().hold("jump");
  for (int tick = 0; tick < 30; ++tick) {
    EXPECT_GE(scene.tick().velocity().y, -20 - 1e-6) << tick;
  }
  EXPECT_EQ(scene.count(EventType::jumped), 1);
}

}  // namespace
}  // namespace surefoot::test
