#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

std::array<Vec3, 2> caps_for(double height) { return {Vec3{0, 0.3, 0}, Vec3{0, height - 0.3, 0}}; }

Scene& add_crawl(Scene& scene) {
  return scene.with("crawl", "height_change")
      .set("abilities.crawl.inputs", "crawl")
      .set("abilities.crawl.overlay", "crawl")
      .set("abilities.crawl.height", 2)
      .set("abilities.crawl.height_adjustment", -1.1);
}

TEST(HeightChange, TogglesAndRaisesTheAdjustmentThenItsInverse) {
  auto scene = Scene{}.floor().press("crouch");
  const Animator crouched = scene.hero().animator();
  EXPECT_DOUBLE_EQ(scene.height(), 1.4);
  EXPECT_EQ(crouched.height, 1);
  EXPECT_EQ(crouched.ability_index, 3);
  EXPECT_EQ(crouched.ability_int_data, 1);
  EXPECT_TRUE(scene.hero().overlay_on("crouch"));
  EXPECT_TRUE(scene.run_for(1).active("crouch"));

  scene.press("crouch");
  EXPECT_EQ(scene.height(), 1.8);
  EXPECT_EQ(scene.hero().animator().height, 0);
  EXPECT_EQ(scene.hero().animator().ability_index, 0);
  EXPECT_FALSE(scene.hero().overlay_on("crouch"));
  EXPECT_LT(length(scene.position()), 0.005);
  const std::vector<Event> adjustments = scene.events(EventType::height_adjusted, "crouch");
  ASSERT_EQ(adjustments.size(), 2U);
  EXPECT_EQ(adjustments[0].value, -0.4);
  EXPECT_EQ(adjustments[1].value, 0.4);
}

TEST(HeightChange, LastsWhileHeld) {
  auto scene = Scene{}.set("abilities.crouch.stop", "button_up").floor();
  EXPECT_TRUE(scene.hold("crouch").run_for(1).active("crouch"));
  EXPECT_FALSE(scene.release("crouch").tick().active("crouch"));
}

TEST(HeightChange, UnderManualControlIgnoresItsButton) {
  auto scene = Scene{}.set("abilities.crouch.start", "manual").set("abilities.crouch.stop", "manual").floor();
  EXPECT_FALSE(scene.press("crouch").active("crouch"));
  EXPECT_FALSE(scene.hero().start(scene.world, "crouch"));
  EXPECT_DOUBLE_EQ(scene.press("crouch").height(), 1.4);
  EXPECT_FALSE(scene.hero().stop(scene.world, "crouch"));
  EXPECT_EQ(scene.height(), 1.8);
  EXPECT_EQ(scene.tick().count(EventType::height_adjusted), 2);
}

TEST(HeightChange, DoesNotStartInTheAir) {
  auto scene = Scene{}.floor().press("jump").press("crouch");
  EXPECT_EQ(scene.refusal("crouch"), Reason::not_grounded);
  EXPECT_EQ(scene.run_for(0.6).request(Action::start, "crouch").reason, Reason::not_grounded);
  EXPECT_EQ(scene.run_for(1).count(EventType::ability_started, "crouch"), 0);
}

TEST(HeightChange, CanBeAskedForAsSoonAsItHasLanded) {
  auto scene = Scene{}.floor().press("jump");
  ASSERT_TRUE(scene.run_until([&] { return scene.grounded(); }));
  EXPECT_EQ(scene.request(Action::start, "crouch").reason, Reason::none);
}

TEST(HeightChange, LastsThroughAJump) {
  auto scene = Scene{}.floor().press("crouch").press("jump");
  EXPECT_EQ(scene.hero().animator().ability_index, 1);
  scene.after_tick = [](Scene& now) { EXPECT_EQ(now.hero().animator().height, 1); };
  EXPECT_EQ(scene.run_for(0.6).hero().animator().ability_index, 2);
  EXPECT_EQ(scene.run_for(0.6).hero().animator().ability_index, 3);
}

TEST(HeightChange, StopsAndBlocksARunUnlessAllowed) {
  for (const bool allowed : {false, true}) {
    auto scene = Scene{}.set("abilities.crouch.allow_speed_change", allowed).floor().move(0, 1);
    EXPECT_EQ(scene.hold("run").tick().velocity().z, -10);
    EXPECT_EQ(scene.press("crouch").velocity().z, allowed ? -10 : -5);
    EXPECT_EQ(scene.release("run").tick().hold("run").tick().active("run"), allowed);
    EXPECT_EQ(explain(scene.full_refusal("run")),
              allowed ? "nothing was refused" : "it is blocked by crouch");
    EXPECT_EQ(scene.press("crouch").velocity().z, -10);
  }
}

TEST(HeightChange, AfterARefusedToggleWaitsForANewPress) {
  auto scene = Scene{}.floor().ceiling_at(1.5).crouched().press("crouch");
  EXPECT_EQ(scene.refusal("crouch"), Reason::no_clearance);
  EXPECT_EQ(scene.full_refusal("crouch").collider, scene.last_added());
  EXPECT_TRUE(scene.move(0, 1).run_for(1).active("crouch"));
  EXPECT_FALSE(scene.press("crouch").active("crouch"));
}

TEST(HeightChange, StandsWhenClearIfAskedTo) {
  auto scene = Scene{}.set("abilities.crouch.stand_when_clear", true).floor().ceiling_at(1.5).crouched();
  EXPECT_TRUE(scene.press("crouch").run_for(1).active("crouch"));
  EXPECT_FALSE(scene.move(0, 1).run_for(0.5).active("crouch"));
}

TEST(HeightChange, PressingAgainTakesBackARefusedRelease) {
  auto scene = Scene{}.set("abilities.crouch.stop", "button_up").floor().ceiling_at(1.5).crouched();
  scene.press("crouch").hold("crouch").move(0, 1).run_for(1);
  EXPECT_EQ(scene.count(EventType::ability_stopped, "crouch"), 0);
}

TEST(HeightChange, StandsThroughWhatIsNotSolid) {
  EXPECT_EQ(Scene{}.floor().ceiling_at(1.5, {.trigger = true}).crouched().press("crouch").height(), 1.8);
  for (const char* layer : {"foliage", "stone"}) {
    auto scene = Scene{}.set("motor.solid_layers", Value::list({"default", "stone"})).floor();
    scene.ceiling_at(1.5, {.layer = layer}).crouched().press("crouch");
    EXPECT_EQ(scene.active("crouch"), Name{layer} == "stone");
  }
}

TEST(HeightChange, StandsUntestedWithEitherCollisionDetectionOff) {
  for (const char* key : {"motor.detect_horizontal_collisions", "motor.detect_vertical_collisions"}) {
    auto scene = Scene{}.set(key, false).floor().ceiling_at(1.5).crouched();
    EXPECT_EQ(scene.press("crouch").height(), 1.8) << key;
  }
}

TEST(HeightChange, AForcedStopSkipsTheTestAndTheCharacterCanWalkOut) {
  auto scene = Scene{}.spawn({0, 0, 0.01}).floor().ceiling_at(1.5).crouched();
  EXPECT_EQ(scene.request(Action::stop, "crouch").reason, Reason::no_clearance);
  EXPECT_EQ(scene.request(Action::force_stop, "crouch").reason, Reason::none);
  EXPECT_EQ(scene.height(), 1.8);
  scene.move(0, 1).run_for(1);
  EXPECT_NEAR(scene.position().y, 0, 0.005);
  EXPECT_LT(scene.position().z, -2.3);
}

TEST(HeightChange, AHeightOfMinusOneLeavesTheAnimatorAlone) {
  auto scene = Scene{}.set("abilities.crouch.height", -1).floor().press("crouch");
  EXPECT_EQ(scene.hero().animator().height, 0);
  EXPECT_DOUBLE_EQ(scene.height(), 1.4);
}

TEST(HeightChange, EachShapeNeedsItsOwnHeightAndNoMore) {
  for (const char* shape : {"capsule", "sphere", "box"}) {
    for (const double spare : {-0.01, 0.01}) {
      auto scene = Scene{}.set("hull.shape", shape).set("hull.radius", 0.5).floor();
      const double standing = scene.height();
      EXPECT_EQ(standing, Name{shape} == "sphere" ? 1 : 1.8);
      EXPECT_DOUBLE_EQ(scene.ceiling_at(standing + spare).crouched().height(), standing - 0.4);
      EXPECT_DOUBLE_EQ(scene.hero().hull().radius, Name{shape} == "sphere" ? 0.3 : 0.5);
      EXPECT_EQ(scene.press("crouch").active("crouch"), spare < 0) << shape;
    }
  }
}

TEST(HeightChange, ABoxNeedsItsCorners) {
  for (const char* shape : {"capsule", "box"}) {
    auto scene = Scene{}.set("hull.shape", shape).floor().box({0.25, 1.5, 0.25}, {2, 2, 2}).crouched();
    EXPECT_EQ(scene.press("crouch").active("crouch"), Name{shape} == "box");
  }
}

TEST(HeightChange, AnExtraShapeNeedsRoomWhereTheBodyCarriesIt) {
  for (const char* shape : {"capsule", "sphere", "box"}) {
    auto scene = Scene{}
                     .set("hull.extra.pack.shape", shape)
                     .set("hull.extra.pack.offset", Value::list({0, 1.6, 0.5}))
                     .floor()
                     .box({-1, 1.5, 0.45}, {1, 2, 2})
                     .crouched();
    EXPECT_EQ(scene.press("crouch").refusal("crouch"), Reason::no_clearance) << shape;
    scene.input.yaw = 180;
    EXPECT_FALSE(scene.tick().press("crouch").active("crouch")) << shape;
  }
}

TEST(HeightChange, WithEndCapsThePoseSetsTheHeight) {
  auto scene = Scene{}.floor();
  scene.input.end_caps = caps_for(1.8);
  EXPECT_NEAR(scene.press("crouch").height(), 1.8, 1e-9);
  scene.input.end_caps = caps_for(1.1);
  EXPECT_NEAR(scene.tick().height(), 1.1, 1e-9);
  EXPECT_EQ(scene.hero().animator().height, 1);
  EXPECT_NEAR(scene.press("crouch").height(), 1.1, 1e-9);
  EXPECT_FALSE(scene.active("crouch"));
  EXPECT_EQ(scene.count(EventType::height_adjusted), 2);
  scene.input.end_caps.reset();
  EXPECT_EQ(scene.tick().height(), 1.8);
}

TEST(HeightChange, EndCapsGrowOnlyIntoFreeSpace) {
  auto scene = Scene{}.floor();
  scene.input.end_caps = caps_for(1.1);
  scene.press("crouch").ceiling_at(1.5).press("crouch");
  EXPECT_EQ(scene.refusal("crouch"), Reason::no_clearance);
  scene.input.end_caps = caps_for(1.8);
  EXPECT_NEAR(scene.run_for(1).height(), 1.495, 0.005);
  EXPECT_NEAR(scene.move(0, 1).run_for(1).height(), 1.8, 1e-9);
  EXPECT_NEAR(scene.position().z, -5, 0.01);
}

TEST(HeightChange, BlocksTheStoredInputAbilities) {
  auto scene = Scene{}.with("quick_start").with("quick_stop").with("quick_turn").floor().crouched();
  const auto dash_about = [&] {
    scene.run_for(0.5).move(0, 1).run_for(0.5).move(0, -1).run_for(0.5).move(0, 0).run_for(0.5);
    return std::array{scene.count(EventType::ability_started, "quick_start"),
                      scene.count(EventType::ability_started, "quick_turn"),
                      scene.count(EventType::ability_started, "quick_stop")};
  };
  EXPECT_EQ(dash_about(), (std::array{0, 0, 0}));
  EXPECT_EQ(explain(scene.request(Action::start, "quick_stop")), "it is blocked by crouch");
  scene.press("crouch");
  EXPECT_EQ(dash_about(), (std::array{1, 1, 1}));
}

TEST(HeightChange, GoesFromStanceToStanceOnlyWhereTheNewOneFits) {
  Scene scene;
  add_crawl(scene).floor().ceiling_at(1.5).crouched();
  EXPECT_NEAR(scene.press("crawl").height(), 0.7, 1e-9);
  EXPECT_EQ(scene.hero().animator().height, 2);
  EXPECT_FALSE(scene.hero().overlay_on("crouch"));
  EXPECT_EQ(scene.press("crawl").refusal("crawl"), Reason::no_clearance);
  EXPECT_NEAR(scene.press("crouch").height(), 1.4, 1e-9);
  EXPECT_FALSE(scene.active("crawl"));

  scene.press("crawl").ceiling_at(1).press("crouch");
  EXPECT_EQ(scene.refusal("crouch"), Reason::no_clearance);
  EXPECT_TRUE(scene.hero().overlay_on("crawl"));
  double total = 0;
  for (const Event& event : scene.events(EventType::height_adjusted)) {
    total += event.value;
  }
  EXPECT_NEAR(total, -1.1, 1e-9);
  EXPECT_NEAR(scene.height(), 0.7, 1e-9);
}

TEST(HeightChange, ASphereDoesNotGrowOntoAShelfAboveIt) {
  for (const bool forced : {false, true}) {
    Scene scene;
    scene.set("hull.shape", "sphere")
        .set("hull.radius", 0.4)
        .set("abilities.crouch.height_adjustment", -0.66);
    scene.floor().box({-2, 0.2, -2}, {2, 0.22, 2}).crouched();
    scene.hero().request(scene.world, {forced ? Action::force_stop : Action::stop, "crouch"});
    EXPECT_NEAR(scene.tick().position().y, 0, 1e-3) << forced;
    EXPECT_EQ(scene.active("crouch"), !forced);
  }
}

TEST(HeightChange, NamesEachMistakeInItsSettings) {
  const auto error_of = [](const Scene& scene) { return scene.settings.compile().error().message; };
  const std::string key = "abilities.crouch.height_adjustment";
  EXPECT_EQ(error_of(Scene{}.set(key, 0)).find(key + ": is zero"), 0U);
  EXPECT_EQ(error_of(Scene{}.set(key, -1.2)),
            key +
                ": -1.2 is too large: it leaves the hull 0.6 m tall, and it must be taller than 0.6 m, "
                "twice its radius");
  EXPECT_EQ(error_of(Scene{}.set("hull.shape", "sphere").set(key, -0.6)).find(key + ": -0.6 is too large"),
            0U);
  EXPECT_EQ(error_of(Scene{}.with("crawl", "height_change")),
            "abilities.crawl.inputs: the stance 'crouch' has the same input, and each stance needs its own");
}

}  // namespace
}  // namespace surefoot::test
