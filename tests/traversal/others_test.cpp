// Climb, Swim, Underwater, Fly, Slide and Clip.
#include "traversal/crag.hpp"

namespace surefoot::test {
namespace {

const Repeats upright{.footings = {Footing::round}, .hulls = {HullShape::capsule, HullShape::box}};

Crag& ladder(Crag& crag) {
  crag.with("climb");
  return crag.ledge(4).volume("climb", {-0.3, 0, 0}, {0.3, 4, 0.3}).start_at({0, 0, 1.5});
}

/// Water from y = -6 to 0, before a bank.
Crag& pool(Crag& crag, double bank = 0.2) {
  crag.with("swim").with("underwater");
  return crag.ground(-6)
      .block({-20, -6, -5}, {20, bank, 0})
      .volume("water", {-20, -6, 0}, {20, 0, 20})
      .start_at({0, -1, 5});
}

Crag& slope(Crag& crag, double angle, const Collider& collider = {}) {
  crag.with("slide");
  crag.ground().prism({{0, 0}, {-12, 12 * tan_degrees(angle)}, {-12, 0}}, collider);
  return crag.start_at({0, 10 * tan_degrees(angle) + crag.reach() * tan_degrees(angle) + 0.01, -10});
}

TEST(Climb, GoesUpALadderAndTopsOutThroughLedgeGrab) {
  repeat(upright, [](const Variant& variant) {
    Crag crag{variant};
    ladder(crag).move(0, 1);
    ASSERT_TRUE(crag.run_until([&] { return crag.active("climb"); }, 0.5));
    const double first = crag.feet().y;
    EXPECT_EQ(crag.run_for(0.5).hero().animator().state, 7);
    EXPECT_NEAR(crag.feet().y - first, 1, 0.001);
    EXPECT_NEAR(crag.feet().z, crag.reach() + 0.02, 0.002);
    crag.run_until([&] { return !crag.active("climb"); }, 2);
    EXPECT_TRUE(crag.ends_on(4));
  });
}

TEST(Climb, GetsOverTheTopWithNoLedgeGrab) {
  repeat(upright, [](const Variant& variant) {
    Crag crag{variant};
    EXPECT_TRUE(ladder(crag.grab("enabled", false)).move(0, 1).run_for(2.8).grounded());
    EXPECT_NEAR(crag.feet().y, 4, 0.001);
  });
}

TEST(Climb, IsTakenFromTheTopAndLeftAtTheBottom) {
  repeat(upright, [](const Variant& variant) {
    Crag crag{variant};
    ladder(crag).start_at({0, 4, -1}, 180).move(0, 1).run_for(1.5);
    EXPECT_TRUE(crag.active("climb"));
    EXPECT_NEAR(crag.yaw(), 0, 0.1);
    EXPECT_TRUE(crag.run_for(1.5).active("locomotion"));
    EXPECT_NEAR(crag.feet().y, 0, 0.001);
  });
}

TEST(Climb, StaysStillStopsAtTheSideDropsAndJumpsOff) {
  for (const char* button : {"crouch", "jump"}) {
    Crag crag;
    const Vec3 place = ladder(crag).move(0, 1).run_for(0.8).move(0, 0).position();
    EXPECT_EQ(crag.run_for(1).position(), place);
    EXPECT_TRUE(crag.move(1, 0).run_for(2).active("climb"));
    EXPECT_NEAR(crag.feet().x, 0.6, 0.02);
    crag.move(0, -1).press(button).run_for(1.5);
    EXPECT_TRUE(crag.grounded());
    EXPECT_EQ(crag.count(EventType::jumped), button == std::string{"jump"} ? 1 : 0);
  }
}

TEST(Climb, TakesATaggedWallAndKeepsToIt) {
  for (const bool tagged : {false, true}) {
    Crag crag;
    crag.with("climb");
    crag.ledge(4, {.tags = {tagged ? "climb" : "stone"}}).block({-5, 4, -5}, {5, 9, 0}).move(0, 1).run_for(3);
    EXPECT_EQ(crag.active("climb"), tagged);
    // The hands are 1.08 m above the feet.
    EXPECT_NEAR(crag.feet().y, tagged ? 4 - 1.08 : 0, 0.04);
  }
}

TEST(Climb, ClimbsRungsAndAZoneWithNoWall) {
  for (const bool rungs : {false, true}) {
    Crag crag;
    crag.with("climb");
    crag.ground().volume("climb", {-0.3, 0, -0.1}, {0.3, 5, 0.1}, {0, 0, 1});
    for (int rung = 1; rungs && rung < 16; ++rung) {
      crag.block({-0.3, rung * 0.3, -0.04}, {0.3, rung * 0.3 + 0.04, 0});
    }
    crag.grab("enabled", false).move(0, 1).run_for(1.5);
    EXPECT_TRUE(crag.active("climb"));
    EXPECT_NEAR(crag.feet().y, 2.9, 0.1);
  }
}

TEST(Climb, FollowsAMover) {
  Crag crag;
  crag.with("climb");
  crag.ledge(9, {.tags = {"climb"}}).move(0, 1).run_for(1).move(0, 0);
  const Vec3 place = crag.position();
  EXPECT_LT(length(crag.moving({2, 0, 1}).run_for(1).position() - place - Vec3{2, 0, 1}), 0.001);
}

TEST(Swim, FloatsSwimsAndClimbsOutOnABank) {
  repeat(upright, [](const Variant& variant) {
    Crag crag{variant};
    EXPECT_EQ(pool(crag).run_for(3).hero().animator().state, 4);
    EXPECT_NEAR(crag.feet().y, -1.26, 0.003);
    crag.move(0, 1).run_for(1);
    EXPECT_NEAR(crag.feet().z, 5 - 3 * (1 - (1 - std::exp(-4)) / 4), 0.001);
    crag.run_until([&] { return !crag.active("swim"); }, 1);
    EXPECT_TRUE(crag.ends_on(0.2));
  });
}

TEST(Swim, ComesToRestAndDriftsWithTheCurrent) {
  Crag crag;
  const Vec3 place = pool(crag).run_for(5).position();
  EXPECT_EQ(crag.run_for(2).position(), place);
  Crag river;
  river.with("swim");
  river.volume("water", {-30, -6, -9}, {30, 0, 9}, {2, 0, 0}).run_for(4);
  EXPECT_LT(length(river.speed() - Vec3{2, 0, 0}), 0.001);
}

TEST(Swim, JumpsFromTheSurfaceOnly) {
  Crag crag;
  pool(crag).run_for(3).press("jump").run_for(0.25);
  EXPECT_NEAR(crag.feet().y, -1.26 + 0.9, 0.01);
  crag.run_for(2).hold("crouch").run_for(1).release("crouch").press("jump");
  EXPECT_EQ(crag.count(EventType::jumped), 1);
}

TEST(Swim, WalksInAndOutByABeachAndByStairs) {
  repeat(upright, [](const Variant& variant) {
    for (const bool stairs : {false, true}) {
      Crag crag{variant};
      pool(crag.grab("enabled", false), 0).start_at({0, 0, -1});
      for (int step = 1; stairs && step < 9; ++step) {
        crag.block({-5, -6, 0}, {5, -0.25 * step, 0.5 * step});
      }
      if (!stairs) {
        crag.prism({{0, 0}, {8, -4}, {0, -4}});
      }
      EXPECT_TRUE(crag.move(0, -1).run_for(1.5).active("swim"));
      EXPECT_TRUE(crag.run_for(0.5).move(0, 1).run_until([&] { return crag.feet().z < -0.5; }, 4)) << stairs;
      EXPECT_EQ(crag.count(EventType::ability_started, "swim"), 1) << stairs;
    }
  });
}

TEST(Underwater, DivesSteersByPitchAndSurfaces) {
  Crag crag;
  pool(crag).run_for(3).hold("crouch").run_for(1).release("crouch");
  EXPECT_EQ(crag.hero().animator().state, 5);
  crag.input.pitch = -30;
  crag.input.yaw = 180;
  crag.move(0, 1).run_for(1.2);
  EXPECT_LT(length(crag.speed() - Vec3{0, -1.5, 3 * std::sqrt(0.75)}), 0.03);
  EXPECT_TRUE(crag.move(0, 0).run_for(12).active("swim"));
  EXPECT_NEAR(crag.feet().y, -1.26, 0.003);
  EXPECT_EQ(crag.count(EventType::ability_started, "underwater"), 1);
}

TEST(Fly, TravelsTheSameAtEveryRateHoversCollidesAndLands) {
  for (const double hz : {30.0, 240.0}) {
    Crag crag{{.hz = hz}};
    crag.ledge(20)
        .start_at({0, 0, 5})
        .with("fly")
        .press("fly")
        .hold("jump")
        .run_for(1)
        .release("jump")
        .run_for(4);
    EXPECT_EQ(crag.hero().animator().state, 6);
    EXPECT_NEAR(crag.feet().y, 8, 0.001);
    EXPECT_NEAR(crag.move(0, 1).run_for(2).position().z, 0.3, 0.001);
    crag.move(0, 0).hold("crouch").run_for(2);
    EXPECT_TRUE(crag.grounded() && !crag.active("fly"));
  }
}

TEST(Fly, ASecondPressFallsAndOwnButtonsAreKnown) {
  Crag crag;
  crag.ground()
      .with("fly")
      .set("abilities.fly.up_input", "rise")
      .press("fly")
      .hold("rise")
      .run_for(1)
      .press("fly")
      .run_for(0.5);
  EXPECT_TRUE(crag.active("fall"));
  EXPECT_EQ(crag.count(EventType::unknown_button), 0);
}

TEST(Slide, TakesSteepGroundSteersAndEndsAtTheBottom) {
  repeat(upright, [](const Variant& variant) {
    Crag crag{variant};
    slope(crag, 55).run_for(0.5).move(1, 0).press("jump").run_for(0.5);
    EXPECT_EQ(crag.hero().animator().state, 9);
    EXPECT_NEAR(std::abs(crag.yaw()), 180, 2);
    EXPECT_GT(crag.feet().x, 0.5);
    EXPECT_TRUE(crag.move(0, 0).run_for(2).active("idle"));
    EXPECT_EQ(crag.count(EventType::ability_started, "slide"), 1);
    EXPECT_EQ(crag.count(EventType::jumped), 0);
  });
}

TEST(Slide, WalkableGroundNeedsALowerAngleOrATag) {
  for (const char* key : {"drag", "min_angle", "tags"}) {
    Crag crag;
    slope(crag, 30, {.tags = {"ice"}}).set("abilities.slide.drag", 0);
    const std::string name = key;
    crag.set("abilities.slide." + name, name == "tags" ? Value{"ice"} : Value{name == "drag" ? 0 : 25})
        .run_for(0.3);
    const double before = crag.speed().z;
    EXPECT_EQ(crag.run_for(0.5).active("slide"), name != "drag");
    // g sin 30 along the slope, of which cos 30 is level.
    EXPECT_NEAR(crag.speed().z - before, name != "drag" ? 0.5 * 10 * std::sqrt(0.75) : 0, 0.01);
  }
}

TEST(Slide, CanJumpWhenToldAndIsNotStartedByAnEdge) {
  Crag crag;
  slope(crag, 55).set("abilities.slide.can_jump", true).run_for(0.5).press("jump");
  EXPECT_TRUE(crag.active("jump"));
  Crag edge;
  edge.ledge(3).start_at({0, 3, -0.1}).with("slide").move(0, -0.1).run_for(2);
  EXPECT_EQ(edge.count(EventType::ability_started, "slide"), 0);
}

TEST(Clip, PlaysATrackThatTurnsAndTheHostsMotion) {
  Crag crag;
  crag.ground().start_at({}, 90).with("clip").set("abilities.clip.duration", 2);
  crag.set("abilities.clip.root_motion",
           Value::list({Value::list({0, 0, 0, 0, 0}), Value::list({1, 1, 0, -3, 90})}));
  crag.request(Action::start, "clip");
  EXPECT_LT(length(crag.move(1, 1).run_for(2).position() - Vec3{-3, 0, -1}), 0.001);
  EXPECT_NEAR(std::abs(crag.yaw()), 180, 1e-6);
  EXPECT_FALSE(crag.tick().active("clip"));

  Crag hosted;
  hosted.ground()
      .start_at({})
      .with("clip")
      .set("abilities.clip.root_motion", "host")
      .set("abilities.clip.gravity", false);
  hosted.request(Action::start, "clip");
  for (int tick = 1; tick <= 10; ++tick) {
    hosted.input.root_motion = RootMotion{{0, 0.1, -0.2}};
    hosted.input.clip_time = tick / 10.0;
    hosted.tick();
  }
  EXPECT_LT(length(hosted.position() - Vec3{0, 1, -2}), 0.001);
  EXPECT_FALSE(hosted.tick().active("clip"));
}

}  // namespace
}  // namespace surefoot::test
