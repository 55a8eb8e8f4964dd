#include "presets/support.hpp"

namespace surefoot::test {
namespace {

class ActionRpg : public AtRates {
 protected:
  ActionRpg() : AtRates{"action_rpg"} { plain(scene); }
  double stamina() { return scene.hero().condition().stamina * 100; }
};
INSTANTIATE_TEST_SUITE_P(Presets, ActionRpg, testing::Values(20, 60, 240));

TEST_P(ActionRpg, HasWeight) {
  EXPECT_NEAR(level_speed(scene.move(0, 1).run_for(0.2)), 10 * 0.2, 1e-6);
  const double run = 4 - 4.0 * 4 / (2 * 10);
  EXPECT_NEAR(-scene.run_for(0.8).position().z, run, 1e-4);
  EXPECT_NEAR(-scene.move(0, 0).run_for(1).position().z, run + 4.0 * 4 / (2 * 14), 1e-4);
}

TEST_P(ActionRpg, TurnsTowardInputThatIsRelativeToTheView) {
  scene.input.yaw = 30;
  EXPECT_NEAR(scene.move(-1, 0).run_for(0.1).hero().yaw(), 540 * 0.1, 1e-6);
  EXPECT_NEAR(scene.run_for(0.5).hero().yaw(), 120, 1e-6);
  EXPECT_EQ(scene.hero().state().view_yaw, 30);
}

TEST_P(ActionRpg, StrafesRoundALockOnTargetAndFacesIt) {
  const Vec3 target{0, 1, -5};
  scene.input.lock_on = target;
  scene.move(1, 0);
  double swept = 0;
  double before = 0;
  for (int i = 0; i < 8 / scene.dt(); ++i) {
    const Vec3 to = target - scene.position();
    const double bearing = degrees(std::atan2(-to.x, -to.z));
    scene.input.yaw = bearing;  // A lock-on camera.
    scene.tick();
    EXPECT_NEAR(wrap_degrees(scene.hero().yaw() - bearing), 0, 1e-6);
    swept += wrap_degrees(bearing - std::exchange(before, bearing));
  }
  EXPECT_NEAR(swept, degrees(4 * (8 - 0.2) / 5), 3);
  EXPECT_NEAR(length(without(target - scene.position(), {0, 1, 0})), 5, 0.03);
  EXPECT_NEAR(scene.hero().animator().sideways, 1, 1e-6);
}

TEST_P(ActionRpg, SprintsUntilItsStaminaIsGoneAndWaitsForASecondWind) {
  EXPECT_NEAR(level_speed(scene.move(0, 1).hold("sprint").run_for(2)), 4 * 1.75, 1e-6);
  EXPECT_NEAR(stamina(), 100 - 15 * 2, 0.01);
  ASSERT_TRUE(scene.run_until([&] { return !scene.active("sprint"); }));
  const double empty_at = scene.time();
  EXPECT_NEAR(empty_at, 100.0 / 15, scene.dt() + 1e-3);
  EXPECT_STREQ(scene.tick().full_refusal("sprint").detail, "stamina");
  ASSERT_TRUE(scene.run_until([&] { return scene.active("sprint"); }));
  EXPECT_NEAR(scene.time() - empty_at, 0.5 + 30.0 / 40, 2 * scene.dt() + 1e-3);
}

TEST_P(ActionRpg, RollsItsTrackAlongTheInputAndPaysOnce) {
  scene.move(1, 0).hold("roll").tick().move(0, 1).run_for(0.4 - scene.dt());
  EXPECT_NEAR(length(scene.position() - Vec3{2.8, 0, 0}), 0, 1e-3);
  EXPECT_NEAR(length(scene.run_for(0.4).position() - Vec3{4, 0, 0}), 0, 1e-3);
  EXPECT_NEAR(stamina(), 75, 1e-4);
  EXPECT_FALSE(scene.tick().active("roll"));
}

TEST_P(ActionRpg, HasStaminaForFourRollsInARow) {
  for (int i = 0; i < 5; ++i) {
    scene.press("roll").run_for(0.75 - 2 * scene.dt());
  }
  EXPECT_EQ(scene.run_for(0.5).count(EventType::ability_started, "roll"), 4);
  EXPECT_STREQ(scene.full_refusal("roll").detail, "stamina");
}

TEST_P(ActionRpg, IsInvulnerableForPartOfARoll) {
  scene.hold("roll");
  while (scene.tick().time() < 1) {
    const bool inside = scene.time() > 0.05 - 1e-6 && scene.time() < 0.45 - 1e-6;
    EXPECT_EQ(scene.hero().condition().invulnerable, inside) << scene.time();
    EXPECT_EQ(scene.hero().why_not(scene.world, "knockback").reason,
              inside ? Reason::blocked_by : Reason::none);
  }
}

TEST_P(ActionRpg, ARollStopsAtAWall) {
  scene.box({-5, 0, -3}, {5, 3, -2}).press("roll").run_for(1);
  EXPECT_NEAR(scene.position().z, -2 + 0.35, 0.005);
}

TEST_P(ActionRpg, ARollCanTakeTheHostsRootMotion) {
  scene.set("abilities.roll.root_motion", "host").input.root_motion = RootMotion{{0, 0, -3 * scene.dt()}};
  EXPECT_NEAR(scene.hold("roll").run_for(0.8).position().z, -3 * 0.8, 1e-3);
}

TEST_P(ActionRpg, KnockbackThrowsItBackWhateverItPresses) {
  scene.tick().request(Action::start, "knockback");
  scene.move(0, 1).hold("jump").hold("sprint").run_for(0.5);
  EXPECT_NEAR(scene.position().z, 8 * 0.5 / 2, 1e-4);
  EXPECT_EQ(scene.count(EventType::jumped), 0);
  EXPECT_FALSE(scene.tick().active("knockback"));
}

TEST_P(ActionRpg, KnockbackTakesItsDirectionFromTheVelocity) {
  scene.tick().request(Action::start, "knockback");
  scene.hero().set_velocity({12, 0, 0});
  EXPECT_NEAR(scene.run_for(1).position().x, 12 * 0.5 / 2, 1e-4);
}

TEST(Stamina, NamesACostForAnAbilityThatIsNotThere) {
  Settings settings = must(presets::find("action_rpg"));
  must(settings.set("abilities.stamina.costs.jmup.to_start", 10));
  const auto compiled = settings.compile();
  ASSERT_FALSE(compiled);
  EXPECT_EQ(compiled.error().message,
            "abilities.stamina.costs.jmup: the character has no ability named 'jmup'; did you mean 'jump'?");
}

}  // namespace
}  // namespace surefoot::test
