#include <random>

#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

/// The face is at Z = -1.5.
Scene& fence(Scene& scene, double height, double depth = 0.1, const Collider& collider = {}) {
  return scene.box({-20, 0, -1.5 - depth}, {20, height, -1.5}, collider);
}

/// A wall with a sill at 1 m.
Scene& window(Scene& scene, double height, double width = 1.2) {
  return fence(scene, 1, 0.3)
      .box({-20, 1 + height, -1.8}, {20, 4, -1.5})
      .box({-20, 1, -1.8}, {-width / 2, 1 + height, -1.5})
      .box({width / 2, 1, -1.8}, {20, 1 + height, -1.5});
}

Reason refusal_at(Park& park) {
  park.sprinting().press("jump");
  return park.refusal("vault");
}

class Vault : public ParkAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, Vault, park_rates);

TEST_P(Vault, GoesOverAFenceAndKeepsItsSpeed) {
  fence(park.floor(), 1.1);
  park.sprinting().press("jump");
  ASSERT_TRUE(park.active("vault"));
  EXPECT_EQ(park.hero().animator().ability_int_data, 1) << "it is a hurdle";
  EXPECT_NEAR(park.height(), 0.9, 1e-9);
  ASSERT_TRUE(park.run_while("vault"));
  EXPECT_TRUE(park.grounded());
  EXPECT_LT(park.position().z, -1.6 - hull_radius);
  EXPECT_NEAR(park.level_speed(), sprint_speed, 1e-5);
  EXPECT_NEAR(park.height(), 1.8, 1e-9);
  EXPECT_NEAR(park.apex(), 1.12, 1e-3);
  EXPECT_EQ(park.count(EventType::jumped), 0);
}

TEST_P(Vault, LosesNoGroundWhenItStartsInTime) {
  // Rising 0.62 m at 4.5 m/s takes 0.96 m of the 1.18 m that there are.
  fence(park.floor(), 0.6).tick();
  park.sprinting().hold("jump").run_for(1);
  EXPECT_EQ(park.count(EventType::ability_started, "vault"), 1);
  EXPECT_NEAR(park.position().z, -sprint_speed * (park.time() - park.dt()), 0.002);
}

TEST_P(Vault, GoesThroughAWindow) {
  window(park.floor(), 1);
  park.sprinting().press("jump");
  ASSERT_TRUE(park.active("vault"));
  park.run_for(1);
  EXPECT_LT(park.position().z, -3);
  EXPECT_NEAR(park.height(), 1.8, 1e-9);
}

TEST_P(Vault, FallsWhenThereIsNoFloorBehind) {
  fence(park.box({-20, -1, -1.6}, {20, 0, 20}), 1.1);
  park.sprinting().press("jump");
  EXPECT_EQ(park.hero().animator().ability_int_data, 0);
  ASSERT_TRUE(park.run_while("vault"));
  EXPECT_TRUE(park.active("fall"));
  EXPECT_NEAR(park.level_speed(), sprint_speed, 1e-5);
}

TEST_P(Vault, TakesOverFromAJumpThatCameTooEarly) {
  fence(park.floor().spawn({0, 0, 1.5}), 1.1);
  park.sprinting().press("jump");
  ASSERT_TRUE(park.active("jump"));
  ASSERT_TRUE(park.run_to("vault"));
  ASSERT_TRUE(park.run_while("vault"));
  EXPECT_NEAR(park.position().y, 0, 1e-3);
  EXPECT_LT(park.position().z, -1.6);
}

TEST_P(Vault, TakesTheTimeOfItsBakedTrack) {
  park.set("abilities.vault.root_motion",
           Value::list({Value::list({0, 0, 0, 0, 0}), Value::list({0.6, 0, 1, -1, 0}),
                        Value::list({1.2, 0, 0, -4, 0})}));
  fence(park.floor(), 1.1);
  park.sprinting().hold("jump").run_for(0.6);
  EXPECT_NEAR(park.hero().animator().ability_float_data, 0.25, 1e-6);
  ASSERT_TRUE(park.run_while("vault"));
  EXPECT_NEAR(park.time(), 1.2 + park.dt(), park.dt() / 2);
  EXPECT_LT(park.position().z, -1.9);
}

TEST_P(Vault, FollowsTheHostsRootMotionAndDoesNotWaitForEver) {
  fence(park.set("abilities.vault.root_motion", "host").floor(), 0.6);
  park.sprinting().input.root_motion = RootMotion{{0, 0, -2 * park.dt()}};
  park.hold("jump").tick();
  const double start = park.position().z;
  park.run_for(0.4);
  EXPECT_NEAR(start - park.position().z, 2 * 0.4, 1e-3);
  park.input.root_motion = RootMotion{};
  ASSERT_TRUE(park.run_while("vault"));
  EXPECT_LT(park.position().z, -1.9);
}

TEST(VaultRefusal, NamesWhatIsWrong) {
  const std::vector<std::pair<Reason, std::function<void(Park&)>>> cases{
      {Reason::no_obstacle, [](Park& park) { park.floor(); }},
      {Reason::no_obstacle, [](Park& park) { fence(park.floor(), 0.35); }},
      {Reason::too_high, [](Park& park) { fence(park.floor(), 1.26); }},
      {Reason::too_deep, [](Park& park) { fence(park.floor(), 1.1, 0.61); }},
      {Reason::not_facing_wall,
       [](Park& park) {
         fence(park.floor().spawn({0, 0, -1}, 55), 1.1);
       }},
      {Reason::no_clearance, [](Park& park) { window(park.floor(), 0.85); }},
      {Reason::no_clearance, [](Park& park) { window(park.floor(), 1, 0.55); }},
      // There is no room to stand behind the fence.
      {Reason::no_clearance,
       [](Park& park) {
         fence(park.floor(), 0.6).box({-20, 1.7, -9}, {20, 2, -1.6});
       }},
      {Reason::no_clearance,
       [](Park& park) {
         fence(park.floor(), 1.1).box({-20, 0, -9}, {20, 4, -2.1});
       }},
      {Reason::wrong_tag, [](Park& park) { fence(park.set("abilities.vault.tags", "rail").floor(), 1.1); }},
      {Reason::no_landing,
       [](Park& park) {
         fence(park.set("abilities.vault.needs_floor", true).box({-20, -1, -1.6}, {20, 0, 20}), 1.1);
       }},
  };
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Park park;
    cases[i].second(park);
    EXPECT_EQ(refusal_at(park), cases[i].first) << "case " << i;
  }
}

TEST(VaultRefusal, LeavesADeepObstacleToLedgeGrab) {
  Park park;
  fence(park.floor().spawn({0, 0, -1}), 1.1, 3).tick().press("jump");
  EXPECT_EQ(park.refusal("vault"), Reason::too_deep);
  EXPECT_TRUE(park.active("ledge_grab"));
}

TEST(VaultShapes, CrossesARailAPicketFenceAndALog) {
  for (int shape = 0; shape < 3; ++shape) {
    Park park;
    park.floor();
    const Pose across{{0, shape == 0 ? 1.05 : 0.28, -1.8}, rotation_about({0, 0, 1}, 90)};
    if (shape == 1) {
      for (int i = -8; i < 8; ++i) {
        park.box({0.2 * i + 0.06, 0, -1.53}, {0.2 * i + 0.14, 1.1, -1.5});
      }
    } else {
      must(park.world.add(must(Shape::capsule(shape == 0 ? 0.04 : 0.28, 10)), {.pose = across}));
    }
    park.sprinting().press("jump");
    ASSERT_TRUE(park.active("vault")) << shape << ": " << to_string(park.refusal("vault"));
    ASSERT_TRUE(park.run_while("vault"));
    EXPECT_LT(park.position().z, -2.1) << shape;
    EXPECT_NEAR(park.position().y, 0, 1e-3) << shape;
  }
}

TEST(VaultShapes, LandsInAShortSpaceBehindTheFence) {
  Park park;
  fence(park.floor(), 1.1).box({-20, 0, -9}, {20, 4, -2.3});
  park.sprinting().press("jump").run_for(1);
  EXPECT_NEAR(park.position().z, -2, 1e-3);
  EXPECT_NEAR(park.position().y, 0, 1e-3);
}

TEST(VaultProperty, StartsInsideItsLimitsAndEndsFreeOnTheFarSide) {
  std::mt19937 random{25};
  const auto any = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 10001) / 10000;
  };
  int started_outside = 0;
  for (int trial = 0; trial < 400 && !testing::Test::HasFailure(); ++trial) {
    // Half of the trials may be outside the limits.
    const bool may_exceed = trial % 2 == 1;
    const double height = any(0.41, may_exceed ? 1.6 : 1.25);
    const double depth = any(0.01, may_exceed ? 0.9 : 0.6);
    const double angle = any(-1, 1) * (may_exceed ? 70 : 50);
    const double speed = any(0, 1) < 0.15 ? 0 : any(0, 12);
    const bool is_box = trial % 8 >= 6;
    const double gap = any(0.001, 0.59 + 0.2 * speed) * cosine(angle);
    SCOPED_TRACE(testing::Message() << "trial " << trial << ": " << height << " m high, " << depth
                                    << " m deep, at " << angle << " degrees and " << speed << " m/s, from "
                                    << gap << " m");
    Park park{std::array{30.0, 60.0, 240.0}.at(trial % 3)};
    park.set("hull.shape", is_box ? "box" : "capsule").floor().spawn({0, 0, -1.5 + hull_radius + gap}, angle);
    fence(park, height, depth);
    park.sprinting(speed).hold("jump").tick();
    const bool is_inside = height <= 1.25 && depth <= 0.6 && std::abs(angle) <= 50;
    if (!park.active("vault")) {
      EXPECT_FALSE(is_inside) << to_string(park.refusal("vault"));
      continue;
    }
    started_outside += height > 1.255 || depth > 0.605 || std::abs(angle) > 50.1 ? 1 : 0;
    ASSERT_TRUE(park.run_while("vault"));
    EXPECT_LE(park.position().z, -1.5 - depth - hull_radius);
    EXPECT_NEAR(park.position().y, 0, 1e-3);
    EXPECT_NEAR(park.height(), 1.8, 1e-9);
  }
  EXPECT_EQ(started_outside, 0);
}

TEST_P(Vault, FromRestItLeavesAtItsOwnPaceAndKeepsAPressForTheNextFence) {
  park.floor().box({-3, 0, -0.5}, {3, 1, -0.4}).box({-3, 0, -1.9}, {3, 1, -1.8}).move(0, 1).run_for(0.5);
  ASSERT_TRUE(park.press("jump").active("vault"));
  ASSERT_TRUE(park.run_until([&] { return park.hero().animator().ability_float_data > 0.85; }));
  park.press("jump").run_for(0.3);
  EXPECT_TRUE(park.active("vault"));
  ASSERT_TRUE(park.run_while("vault"));
  EXPECT_LT(park.position().z, -2.2);
  EXPECT_GE(park.level_speed(), 3);
}

TEST(VaultRules, ASmallHullTucksIntoABall) {
  Park park{60, "modern_platformer"};
  park.set("abilities.vault.type", "vault").floor().box({-3, 0, -1.1}, {3, 1, -1}).move(0, 1).run_for(0.5);
  ASSERT_TRUE(park.press("jump").active("vault"));
  EXPECT_NEAR(park.hero().hull().height, 2 * park.hero().hull().radius, 0.002);
  ASSERT_TRUE(park.run_while("vault"));
  EXPECT_LT(park.position().z, -1.1);
}

}  // namespace
}  // namespace surefoot::test
