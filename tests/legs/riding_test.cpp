// Mounting, riding and dismounting, and seats on movers.
#include "legs/stable.hpp"

namespace surefoot::test {
namespace {

TEST(ARider, MountsFromEitherSideAndGetsOffOnIt) {
  for (const double side : {-1, 1}) {
    Stable stable{{side, 0, 0.3}};
    stable.floor().tick().press("mount");
    ASSERT_TRUE(stable.is_mounted()) << explain(stable.refusal);
    EXPECT_LT(length(stable.person().position() - Vec3{0, saddle_height, 0.15}), 0.001);
    EXPECT_NEAR(stable.horse().hull().height, ridden_height, 1e-6);
    EXPECT_EQ(stable.person().animator().ability_int_data, side < 0 ? 1 : 2);
    EXPECT_LT(length(stable.person().marks().root.value_or(Vec3{}) - Vec3{side, 0, 0.3}), 0.05);
    stable.run_for(1).press("mount");
    EXPECT_EQ(stable.person().seat(), no_collider);
    EXPECT_EQ(stable.horse().rider(), no_collider);
    EXPECT_DOUBLE_EQ(stable.horse().hull().height, horse_height);
    EXPECT_LT(length(stable.person().position() - Vec3{side * 0.75, 0, 0.15}), 0.001);
    EXPECT_TRUE(stable.person().grounded());
  }
}

TEST(ARider, IsToldWhyItCannotMount) {
  const auto reason = [](Stable&& stable) { return stable.floor().tick().press("mount").refusal.reason; };
  EXPECT_EQ(reason(Stable{{-1.6, 0, 0}}), Reason::no_mount);
  EXPECT_EQ(reason(Stable{{0, 0, 1.6}}), Reason::no_mount);
  EXPECT_EQ(reason(std::move(Stable{}.box({-5, 2.4, -5}, {5, 3, 5}))), Reason::no_clearance);
  EXPECT_EQ(reason(std::move(Stable{}.box({-0.6, 0, -5}, {-0.55, 2, 5}))), Reason::no_clearance);
  EXPECT_EQ(reason(Stable{{-1, 0, 0}, rider_blueprint({{"hull.shape", "box"}})}), Reason::too_large);
  EXPECT_EQ(reason(Stable{{-1.1, 0, 0}, rider_blueprint({{"body.scale", 1.5}})}), Reason::too_large);
}

TEST(TwoRiders, ThatMountInOneTickDoNotShareTheHorse) {
  Stable stable;
  const ColliderId other = must(stable.crowd.add(Character{rider_blueprint(), {1, 0, 0}}));
  stable.floor().tick().input().hold("mount");
  stable.crowd.input(other)->hold("mount");
  stable.tick();
  const Character& loser = stable.is_mounted() ? *stable.crowd.character(other) : stable.person();
  EXPECT_NE(stable.horse().rider(), no_collider);
  EXPECT_EQ(loser.seat(), no_collider);
  EXPECT_EQ(loser.refusal("ride").reason, Reason::mount_taken);
}

TEST(ARidersInput, DrivesTheMountExactlyAsItsOwnWould) {
  Stable stable;
  stable.floor().tick().press("mount");
  Character alone = stable.horse();
  for (int tick = 0; tick < 400; ++tick) {
    Input& input = stable.input();
    input = {.move = {0.2, 1}, .turn = 0.3};
    input.hold("run", tick > 100);
    input.hold("jump", tick == 250);
    alone.step(stable.world, input, stable_dt);
    stable.tick();
    ASSERT_EQ(stable.horse().position(), alone.position()) << tick;
    ASSERT_LT(length(to_local(alone.pose(), stable.person().position()) - Vec3{0, saddle_height, 0.15}),
              1e-6);
    ASSERT_EQ(stable.person().state().view_yaw, alone.state().view_yaw);
  }
  EXPECT_EQ(stable.horse().gait(), AnimalGait::gallop);
  EXPECT_LT(length(stable.person().world_velocity() - alone.velocity()), 1e-5);
  EXPECT_EQ(stable.press("mount").refusal.reason, Reason::too_fast);
}

TEST(ALowArch, StopsARiddenHorseAndNotTheHorseAlone) {
  Stable alone;
  alone.floor().box({-9, 2.3, -6}, {9, 4, -5}).crowd.input(alone.horse_id)->move = {0, 1};
  EXPECT_LT(alone.run_for(3).horse().position().z, -8);

  Stable ridden;
  ridden.floor().box({-9, 2.3, -6}, {9, 4, -5}).tick().press("mount").move(0, 1).run_for(3);
  // The top of the hull is round, and its centre is 0.1 m below the arch.
  EXPECT_NEAR(ridden.horse().position().z, -5 + to_front + std::sqrt(0.4 * 0.4 - 0.1 * 0.1), 0.002);
  // A crouch lowers the two of them by 0.4 m, and they cannot stand up under the arch.
  ridden.press("crouch").run_for(1.2).press("crouch");
  EXPECT_NEAR(ridden.horse().hull().height, ridden_height - 0.4, 1e-6);
  EXPECT_LT(ridden.run_for(2).horse().position().z, -8);
  EXPECT_TRUE(ridden.is_mounted());
}

TEST(ARider, GetsOffOnTheSideThatIsFreeOrIsToldWhyNot) {
  Stable walled;
  walled.floor().tick().press("mount").box({-2, 0, -5}, {-0.6, 4, 5}).press("mount");
  EXPECT_NEAR(walled.person().position().x, 0.75, 0.001);

  Stable jostled;
  jostled.floor().tick().press("mount");
  must(jostled.crowd.add(Character{blueprint_of("default"), {-0.8, 0, 0}}));
  EXPECT_NEAR(jostled.tick().press("mount").person().position().x, 0.75, 0.001);

  Stable corridor;
  corridor.floor().tick().press("mount").box({-2, 0, -5}, {-0.6, 4, 5}).box({0.6, 0, -5}, {2, 4, 5});
  EXPECT_EQ(corridor.press("mount").refusal.reason, Reason::no_clearance);
  EXPECT_TRUE(corridor.is_mounted());

  Stable bridge;
  bridge.box({-3, -1, -2}, {3, 0, 2}).box({-0.3, -1, -30}, {0.3, 0, 0}).tick().press("mount");
  bridge.move(0, 1).run_for(2).move(0, 0).run_for(1);
  EXPECT_EQ(bridge.press("mount").refusal.reason, Reason::no_landing);
}

TEST(ARider, DoesNotGetOffIntoAKillZone) {
  Stable stable;
  stable.floor().tick().press("mount");
  must(stable.world.add_box({-5, 0, -5}, {-0.6, 0.5, 5}, {.trigger = true, .zone = {.kind = "kill"}}));
  EXPECT_NEAR(stable.tick().press("mount").person().position().x, 0.75, 0.001);
}

TEST(ARider, GetsOffBesideAHorseThatDies) {
  Stable stable;
  stable.floor().tick().press("mount").horse().start(stable.world, "death");
  EXPECT_NEAR(stable.run_for(1).person().position().x, -0.75, 0.001);
}

TEST(ARide, EndsWhenEitherOfTheTwoIsTakenAway) {
  const std::array<void (*)(Stable&), 5> events{
      [](Stable& s) {
        s.person().teleport({9, 0, 9});
      },
      [](Stable& s) { s.person().change(s.world, blueprint_of("default")); },
      [](Stable& s) { s.person().start(s.world, "death"); },
      [](Stable& s) { s.horse().start(s.world, "death"); },
      [](Stable& s) { s.horse().change(s.world, blueprint_of("wolf")); }};
  for (const auto event : events) {
    Stable stable;
    stable.floor().tick().press("mount");
    event(stable);
    stable.run_for(2);
    EXPECT_EQ(stable.person().seat(), no_collider);
    EXPECT_EQ(stable.horse().rider(), no_collider);
    EXPECT_NEAR(stable.person().position().y, 0, 0.001);
  }
  Stable stable;
  stable.floor().tick().press("mount");
  must(stable.crowd.remove(stable.horse_id));
  EXPECT_TRUE(stable.run_for(1).person().grounded());
}

TEST(ARider, CanBePutOnAHorseFromAfarAndFollowsItsTeleport) {
  Stable stable{{50, 0, 0}};
  stable.floor().input().request(
      {.action = Action::force_start, .target = "ride", .collider = stable.horse_id});
  stable.tick().input() = {};
  ASSERT_TRUE(stable.is_mounted());
  stable.horse().teleport({-70, 0, 0});
  stable.tick();
  EXPECT_NEAR(stable.person().position().x, -70, 0.001);
  EXPECT_NEAR(stable.person().previous_pose().position.x, -70, 0.001);
}

class ASeat : public testing::TestWithParam<double> {
 protected:
  /// A cart with a bed 0.8 m high beside the character. After a second, it drives off in a circle.
  void SetUp() override {
    scene.with("ride").floor();
    cart = must(scene.world.add(must(Shape::box({0.6, 0.3, 1})), {.pose = pose_at(0)}));
    scene.before_tick = [this](Scene& own, double time) { must(own.world.move(cart, pose_at(time))); };
  }
  static Pose pose_at(double time) {
    const Quat turn = rotation_about({0, 1, 0}, -30 * std::max(time - 1, 0.0));
    return {Vec3{11, 0.5, 0} + rotate(turn, {-10, 0, 0}), turn};
  }
  void sit(Vec3 point) { scene.tick().ask({{Action::start, "ride", point, {0, 0, 1}, 0, cart}}); }

  Park scene{GetParam(), "traversal_adventure"};
  ColliderId cart = no_collider;
};
INSTANTIATE_TEST_SUITE_P(Rates, ASeat, park_rates);

TEST_P(ASeat, HoldsTheCharacterOnAMoverWhateverItsInput) {
  sit({1, 0.8, 0.3});
  scene.move(1, 1).press("jump").run_for(4);
  ASSERT_EQ(scene.hero().seat(), cart) << to_string(scene.refusal("ride"));
  EXPECT_LT(length(to_local(pose_at(scene.time()), scene.position()) - Vec3{0, 0.3, 0.3}), 0.002);
  EXPECT_NEAR(wrap_degrees(scene.hero().yaw() + 30 * (scene.time() - 1) - 180), 0, 0.01);
  scene.move(0, 0).press("mount").run_for(0.5);
  EXPECT_EQ(scene.hero().seat(), no_collider);
  EXPECT_EQ(scene.hero().ground().collider, cart);
}

TEST_P(ASeat, IsRefusedIfItIsFarAwayOrInsideASolid) {
  sit({1.55, 0.8, 0.9});
  EXPECT_EQ(scene.refusal("ride"), Reason::out_of_reach);
  sit({1, 0.5, 0});
  EXPECT_EQ(scene.refusal("ride"), Reason::no_clearance);
}

TEST_P(ASeat, IsLostToALowBridge) {
  scene.box({-20, 2, -9}, {30, 3, -6});
  sit({1, 0.8, 0});
  ASSERT_TRUE(scene.active("ride"));
  scene.run_for(4);
  EXPECT_FALSE(scene.active("ride"));
  EXPECT_GT(scene.position().z, -9);
}

}  // namespace
}  // namespace surefoot::test
