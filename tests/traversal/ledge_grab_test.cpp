// How a climb starts, moves and ends.
#include <random>

#include "traversal/crag.hpp"

namespace surefoot::test {
namespace {

/// Rises 1.5 m and goes 0.8 m forward in 2 s, straight through the ledge's corner.
Value diagonal_clip() {
  return Value::list(
      {Value::list({0, 0, 0, 0, 0}), Value::list({1.8, 0, 1.5, -0.8, 0}), Value::list({2, 0, 1.5, -0.8, 0})});
}

TEST(LedgeGrab, AlignsRisesAndIsGroundedAtTheExitTime) {
  Crag crag;
  crag.profile("align_offset", Value::list({0.1, 0.2})).ledge(1.4).start_at({0, 0, 0.75}, 30).try_grab();
  const double side = -0.75 * tan_degrees(30);
  EXPECT_LT(length(crag.hands() - Vec3{side, 1.4, 0}), 0.001);
  crag.tick(5);
  EXPECT_LT(length(crag.feet() - Vec3{side, 0.2, 0.6}), 0.002);
  EXPECT_NEAR(crag.yaw(), 30 * std::exp(-10 * 0.1), 0.01);
  EXPECT_FALSE(crag.hero().marks().hit);
  while (crag.ticks() < 53) {
    EXPECT_FALSE(crag.tick().grounded());
    EXPECT_FALSE(crag.hero().condition().solid);
  }
  EXPECT_TRUE(crag.tick().grounded());
  EXPECT_NEAR(crag.hero().animator().ability_float_data, 0.9, 1e-4);
  EXPECT_LT(length(crag.feet() - Vec3{side, 1.4, -0.35}), 0.002);
  EXPECT_TRUE(crag.tick().active("idle"));
  EXPECT_TRUE(crag.hero().condition().solid);
  EXPECT_EQ(crag.count(EventType::jumped), 0);
}

TEST(LedgeGrab, TheTransitionDoesNotChangeWhereItEnds) {
  for (const bool warp : {false, true}) {
    std::optional<Vec3> first;
    for (const double transition : {0.0, 0.1, 0.4, 5.0}) {
      Crag crag;
      crag.grab("transition", transition).profile("warp", warp).profile("root_motion", diagonal_clip());
      EXPECT_TRUE(crag.ledge(1.5).start_at({0, 0, 0.8}, 20).climbs_to(1.5));
      first = first.value_or(crag.feet());
      EXPECT_LT(length(crag.feet() - *first), 0.001);
    }
  }
}

TEST(LedgeGrab, KeepsItsYawAndItsColliderWhenTold) {
  Crag crag;
  crag.profile("orient", false)
      .grab("disable_collider", false)
      .ledge(1.4)
      .start_at({0, 0, 0.6}, 30)
      .try_grab();
  EXPECT_NEAR(crag.run_for(0.5).hero().yaw(), 30, 1e-9);
  EXPECT_TRUE(crag.hero().condition().solid);
}

TEST(LedgeGrab, StartsAutomaticallyByStateByZoneAndByReaction) {
  const std::vector<std::function<void(Crag&)>> ways{
      [](Crag& crag) { crag.grab("automatic", true); },
      [](Crag& crag) { crag.grab("automatic_in", "locomotion").set("abilities.locomotion.priority", 80); },
      [](Crag& crag) {
        crag.grab("zones", "vault").volume("vault", {-1, 0, 0}, {1, 1, 0.2});
      },
      [](Crag& crag) {
        crag.volume("cue", {-1, 0, 0}, {1, 1, 0.2})
            .set("reactions.up.on", "trigger_entered")
            .set("reactions.up.target", "ledge_grab");
      }};
  for (const auto& way : ways) {
    Crag crag;
    way(crag.ledge(1.4).start_at({0, 0, 3}));
    crag.move(0, 1).run_until([&] { return crag.active("ledge_grab"); }, 1);
    EXPECT_TRUE(crag.ends_on(1.4)) << &way - ways.data();
  }
  Crag crag;
  EXPECT_EQ(crag.ledge(1.4).move(0, 1).run_for(1).count(EventType::ability_started, "ledge_grab"), 0);
  EXPECT_FALSE(crag.request(Action::start, "ledge_grab"));
  EXPECT_TRUE(crag.ends_on(1.4));
}

TEST(LedgeGrab, CatchesAJumpAndLeavesOtherPressesToJump) {
  Crag crag;
  EXPECT_EQ(crag.ledge(2.2).try_grab(), Reason::top_ray_blocked);
  EXPECT_TRUE(crag.active("jump"));
  crag.run_until([&] { return crag.active("ledge_grab"); }, 0.3);
  EXPECT_TRUE(crag.ends_on(2.2));
}

TEST(LedgeGrab, DoesNotCatchACharacterThatBacksOffALedge) {
  Crag crag;
  crag.ledge(3).start_at({0, 3, -0.2}).move(0, -0.2).run_for(2);
  EXPECT_EQ(crag.count(EventType::ability_started, "ledge_grab"), 0);
  EXPECT_NEAR(crag.feet().y, 0, 0.001);
}

TEST(LedgeGrab, WaitsAfterAnInterruptionButNotAfterAClimb) {
  Crag crag;
  crag.grab("automatic", true).ledge(1.4).block({-5, 1.4, -5}, {5, 2.8, -1.2}).tick(2);
  crag.request(Action::stop, "ledge_grab");
  EXPECT_FALSE(crag.tick(17).active("ledge_grab"));
  EXPECT_TRUE(crag.tick().active("ledge_grab"));
  crag.run_for(2 * 0.9 + 0.1);
  EXPECT_NEAR(crag.feet().y, 2.8, 0.001);
}

TEST(LedgeGrab, ReportsTheHitAndTheAimWhileALedgeIsSeen) {
  Crag crag;
  crag.grab("track_hit", true).grab("aim_at_hit", true).ledge(1.4).start_at({1, 0, 1.5}).tick();
  EXPECT_FALSE(crag.hero().marks().hit || crag.hero().marks().aim);
  crag.move(0, 1).run_for(0.2);
  for (int i = 0; i < 2; ++i) {
    EXPECT_LT(length(crag.hands() - Vec3{1, 1.4, 0}), 0.001);
    EXPECT_EQ(crag.hero().marks().aim, crag.hero().marks().hit);
    crag.press("jump").tick(5);
  }
}

TEST(LedgeGrab, OnlyAClimbThatIsNotKinematicIsThrownOff) {
  for (const bool kinematic : {true, false}) {
    Crag crag;
    crag.grab("kinematic", kinematic).ledge(1.4).try_grab();
    crag.run_for(0.3).hero().add_impulse({0, 0, 6});
    crag.run_for(1.5);
    EXPECT_NEAR(crag.feet().y, kinematic ? 1.4 : 0, 0.001);
    EXPECT_EQ(crag.feet().z > 1, !kinematic);
  }
}

TEST(LedgeGrab, OnlyAClimbThatIsNotKinematicIsPushedByAMover) {
  for (const bool kinematic : {true, false}) {
    Crag crag;
    crag.after_tick = {};
    crag.grab("kinematic", kinematic).grab("max_speed", 3).ledge(1.4).try_grab();
    crag.block({-0.6, 0.1, 0.1}, {-0.4, 3, 1}).moving({6, 0, 0}).run_for(0.3);
    EXPECT_EQ(crag.feet().x > 0.5, !kinematic);
    EXPECT_EQ(static_cast<bool>(crag.ends_on(1.4)), kinematic);
  }
}

TEST(LedgeGrab, ClimbsARoundTopByItself) {
  Crag crag;
  crag.grab("automatic", true).profile("ledge_exit_distance", 0.8).ground();
  must(crag.world.add(must(Shape::capsule(0.3, 4)),
                      {.pose = {{0, 1.1, -0.3}, rotation_about({0, 0, 1}, 90)}}));
  EXPECT_TRUE(crag.tick().active("ledge_grab") && crag.ends_on(1.4, 0.05));
}

TEST(LedgeGrab, IgnoresLowerAbilities) {
  Crag crag;
  crag.set("abilities.crouch.allow_in_air", true);
  crag.ledge(1.4).try_grab();
  crag.tick().press("jump").press("crouch");
  EXPECT_EQ(crag.refusal("jump"), Reason::blocked_by);
  EXPECT_EQ(crag.refusal("crouch"), Reason::blocked_by);
  EXPECT_TRUE(crag.ends_on(1.4));
}

TEST(LedgeGrab, EndsWhenTheLedgeIsRemovedOrTheCharacterTeleported) {
  for (const bool removed : {false, true}) {
    Crag crag;
    crag.ledge(1.4).try_grab();
    crag.run_for(0.3);
    EXPECT_TRUE(removed ? static_cast<bool>(crag.world.remove(crag.last()))
                        : crag.hero().teleport({9, 0, 9}));
    EXPECT_FALSE(crag.tick().active("ledge_grab"));
    EXPECT_TRUE(crag.hero().condition().solid);
    EXPECT_NEAR(crag.run_for(1).position().y, 0, 0.001);
  }
}

TEST(LedgeGrab, ClimbsBevelsLeaningWallsCornicesSlopesAndKerbs) {
  const std::vector<std::pair<double, std::function<void(Crag&)>>> ledges{
      {1.4,
       [](Crag& crag) {
         crag.prism({{0, 0}, {0, 1.35}, {-0.04, 1.4}, {-3, 1.4}, {-3, 0}});
       }},
      {1.4,
       [](Crag& crag) {
         crag.prism({{0.15, 0}, {-0.2, 1.4}, {-3, 1.4}, {-3, 0}});
       }},
      {1.4,
       [](Crag& crag) {
         crag.block({-5, 0, -5}, {5, 1.4, -0.2}).block({-5, 1.35, -5}, {5, 1.4, 0});
       }},
      {1.4,
       [](Crag& crag) {
         crag.prism({{0, 0}, {0, 1.3}, {-3, 2.2}, {-3, 0}});
       }},
      {1.3, [](Crag& crag) {
         crag.block({-5, 0, -5}, {5, 1.3, 0}).block({-5, 1.3, -0.03}, {5, 1.4, 0});
       }}};
  repeat({.rates = {60}, .footings = {Footing::round}}, [&](const Variant& variant) {
    for (const auto& ledge : ledges) {
      Crag crag{variant};
      ledge.second(crag.ground());
      EXPECT_TRUE(crag.climbs_to(ledge.first, 0.17)) << &ledge - ledges.data();
    }
  });
}

TEST(LedgeGrab, DeathAndAHigherJumpOrFlyInterruptOnAnyTick) {
  for (const HullShape hull : {HullShape::capsule, HullShape::box}) {
    for (const char* other : {"death", "jump", "fly"}) {
      Crag crag{{.turn = 17, .hull = hull}};
      crag.grab("inputs", "grab").profile("root_motion", hull == HullShape::box ? "none" : diagonal_clip());
      crag.ledge(1.4).with("fly").set("abilities.jump.priority", 80).hold("grab").tick().release("grab");
      int ticks = 0;
      for (; crag.active("ledge_grab"); ++ticks) {
        const CharacterState saved = crag.hero().state();
        crag.input.requests[0] = {Action::start, other == std::string{"death"} ? other : Name{}};
        crag.hold(other).tick().release(other).input.requests = {};
        EXPECT_TRUE(crag.active(other) && !crag.active("ledge_grab")) << other << " at " << ticks;
        EXPECT_TRUE(crag.hero().condition().solid);
        EXPECT_FALSE(crag.tick(3).hero().last_move().recovered);
        crag.hero().restore(saved);
        crag.tick();
      }
      EXPECT_EQ(ticks, 54);
    }
  }
}

TEST(RootMotion, ABakedTrackIsWarpedToEveryLedgeInTheWindow) {
  repeat({.turns = {17}, .footings = {Footing::point}}, [](const Variant& variant) {
    for (const double height : {0.9, 1.5}) {
      Crag crag{variant};
      crag.profile("root_motion", diagonal_clip())
          .profile("ledge_exit_distance", 0.6)
          .ledge(height)
          .try_grab();
      // Half of the rise is done halfway to the exit time, and the model is drawn on the clip's own line.
      crag.run_until([&] { return crag.time() > 0.45 - 1e-9; });
      const double share = crag.time() / 0.9;
      EXPECT_NEAR(crag.feet().y, height * share, 0.003);
      EXPECT_NEAR(crag.local(crag.hero().marks().root.value()).z, 0.5 - (0.55 + crag.reach()) * share, 0.003);
      EXPECT_TRUE(crag.ends_on(height));
      EXPECT_LE(crag.fastest(), 12);
    }
  });
}

TEST(RootMotion, ABoxThatAClipDragsAlongTheWallStillEndsOnTop) {
  for (int centimetres = 45; centimetres < 100; ++centimetres) {
    Crag crag{{.turn = 45, .hz = 30, .hull = HullShape::box}};
    crag.profile("root_motion", diagonal_clip())
        .profile("height", 1)
        .profile("ledge_exit_distance", 0.6)
        .profile("duration", 0.4);
    EXPECT_TRUE(crag.ledge(centimetres / 100.0).climbs_to(centimetres / 100.0));
  }
}

TEST(RootMotion, WithoutWarpTheCurvesMoveItBySpeedTimesTheirArea) {
  for (const double hz : {30.0, 240.0}) {
    Crag crag{{.hz = hz}};
    crag.profile("additive_position", true)
        .profile("warp", false)
        .profile("exit_time", 1)
        .profile("duration", 2);
    crag.profile("height_speed", 1.6)
        .profile("forward_speed", 0.9)
        .ledge(1.5)
        .start_at({0, 0, 0.5})
        .try_grab();
    crag.run_until([&] { return crag.time() > 1 - 1e-9; });
    EXPECT_LT(length(crag.feet() - Vec3{0, 1.6, 0.5}), 0.003);
    crag.run_for(1.5);
    EXPECT_LT(length(crag.feet() - Vec3{0, 1.5, -0.4}), 0.003);
  }
}

TEST(RootMotion, TheDefaultCurvesAreWarpedOnToTheTop) {
  Crag crag;
  EXPECT_TRUE(crag.profile("additive_position", true).ledge(1.3).climbs_to(1.3));
}

TEST(RootMotion, TheHostDrivesTheClimbAndItsClock) {
  for (const bool warp : {true, false}) {
    Crag crag;
    crag.profile("root_motion", "host").profile("warp", warp).ledge(1.5).try_grab();
    // A clip of 2 s, though the profile says 1: up 1.5 m in 1 s, and then forward at 1 m/s.
    for (int tick = 1; tick <= 108; ++tick) {
      crag.input.clip_time = tick / 120.0;
      crag.input.root_motion = {tick <= 60 ? Vec3{0, 1.5 / 60, 0} : Vec3{0, 0, -1.0 / 60}};
      EXPECT_TRUE(crag.tick().active("ledge_grab"));
      EXPECT_TRUE(tick != 30 || std::abs(crag.feet().y - 0.75) < 0.003);
    }
    EXPECT_TRUE(crag.ends_on(1.5));
    EXPECT_NEAR(crag.feet().z, warp ? -0.35 : -0.3, 0.003);
  }
}

TEST(RootMotion, AHostThatSendsNothingStillEndsOnTop) {
  Crag crag;
  EXPECT_TRUE(crag.high().profile("root_motion", "host").ledge(2.4).climbs_to(2.4));
  EXPECT_LE(crag.fastest(), 12);
}

TEST(LedgeGrabProperty, StartsInsideAllLimitsAndThenEndsOnTop) {
  std::mt19937 random{4};
  const auto between = [&](double low, double high) {
    return low + (high - low) * (static_cast<double>(random()) / 0x1p32);
  };
  int started = 0;
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    Crag crag{{between(0, 360), std::floor(between(30, 241)), static_cast<Footing>(i % 3),
               static_cast<HullShape>(i / 3 % 3)}};
    const double top = between(0.4, 2.6);
    const double angle = between(-55, 55);
    const double distance = between(crag.reach() + 0.001, 1.05);
    const bool in_air = i % 2 == 1;
    const Vec3 velocity{0, in_air ? between(-25, 10) : 0, -between(0, 12)};
    SCOPED_TRACE(testing::Message() << "case " << i << ": top " << top << ", angle " << angle << ", distance "
                                    << distance);
    crag.profile("height", 2.4)
        .profile("ledge_exit_distance", 1.9)
        .profile("duration", between(0.1, 1))
        .grab("transition", between(0, 0.2));
    crag.profile("root_motion", i % 5 == 0 ? diagonal_clip() : "none")
        .profile("additive_position", i % 7 == 0);
    crag.ledge(top + (in_air ? 3 : 0)).start_at({0, in_air ? 3.0 : 0, distance}, angle).throw_at(velocity);
    const bool inside =
        top >= 0.5 && top <= 2.4 && std::abs(angle) <= 45 && distance <= sin_cos_degrees(angle).cos;
    const Reason reason = crag.try_grab();
    EXPECT_TRUE(!inside || reason == Reason::none) << to_string(reason);
    EXPECT_TRUE(inside || in_air || reason != Reason::none);
    if (reason == Reason::none) {
      ++started;
      const Vec3 first_step = crag.position() - crag.hero().previous_pose().position;
      EXPECT_TRUE(crag.ends_on(top + (in_air ? 3 : 0)));
      EXPECT_LE(std::max(crag.fastest(), length(first_step) / crag.dt()), 12);
      EXPECT_LT(crag.feet().z, -0.29);
    }
  }
  EXPECT_GT(started, 300);
}

}  // namespace
}  // namespace surefoot::test
