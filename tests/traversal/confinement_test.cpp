#include "traversal/crag.hpp"

// Holds and turns of up in places that leave the hull little room.
namespace surefoot::test {
namespace {

TEST(Confinement, AClimbDoesNotBeginInsideASolid) {
  Scene scene;
  scene.rig().set("abilities.ledge_grab.enabled", true).floor().box({-5, 0, -5}, {5, 1.3, 0});
  scene.spawn({0, -0.1, 0.6});
  EXPECT_EQ(scene.request(Action::start, "ledge_grab").reason, Reason::no_clearance);
  EXPECT_NEAR(scene.tick().position().y, 0, 1e-3);
  scene.hero().teleport({0, -0.1, 0.6});
  EXPECT_EQ(scene.request(Action::force_start, "ledge_grab").reason, Reason::no_clearance);
}

TEST(Confinement, ALedgeThatIsTeleportedTakesNoClimberIntoAWall) {
  Crag crag;
  crag.block({19, 0, 0.7}, {21, 9, 2}).ledge(1.4);
  ASSERT_EQ(crag.try_grab(), Reason::none);
  crag.before_tick = [&](Scene& /*scene*/, double /*time*/) {
    must(crag.world.teleport(crag.last(), {{20, 0.7, -2.5}}));
  };
  crag.tick();
  EXPECT_NEAR(crag.feet().x, 20, 1e-3);
  EXPECT_LT(crag.feet().z, 0.401);
}

TEST(Confinement, ALedgeThatCarriesItsClimberToACeilingCrushesIt) {
  Crag crag;
  crag.block({-9, 4, -9}, {9, 5, 9}).ledge(1.4);
  ASSERT_EQ(crag.try_grab(), Reason::none);
  crag.run_until([&] { return crag.feet().z < 0; });
  ASSERT_TRUE(crag.active("ledge_grab"));
  crag.moving({0, 20, 0}).tick(4);
  EXPECT_NEAR(crag.feet().y, 2.2, 1e-3);
  EXPECT_EQ(crag.count(EventType::crushed), 1);
}

TEST(Confinement, UpDoesNotFlickerWhenRoomToTurnIsOutsideTheZone) {
  // Lying along X, the hull reaches into a beam, and there is room for it only lower down, under the zone.
  Scene scene;
  scene.rig().set("motor.gravity", 0);
  scene.zone("gravity", {-0.1, 1.15, -1}, {0.05, 1.7, 1}, {1, 0, 0});
  scene.box({-9, 1.1, -9}, {-0.4, 9, 9}).spawn({0, -2, 0}).tick();
  scene.hero().nudge(scene.world, {0, 2, 0});
  int turns = 0;
  Quat frame = scene.hero().state().frame;
  scene.after_tick = [&](Scene& /*scene*/) {
    turns += std::exchange(frame, scene.hero().state().frame) != frame ? 1 : 0;
  };
  scene.tick(20);
  EXPECT_EQ(turns, 0);
}

TEST(Confinement, UpHoldsWhileTheHullShakesAtAZonesEdge) {
  Scene scene;
  scene.set("motor.gravity", 0)
      .set("hull.shape", "sphere")
      .zone("gravity", {0.3, -9, -9}, {9, 9, 9}, {0, 0, 1})
      .tick();
  for (int shake = 0; shake < 10; ++shake) {
    scene.hero().nudge(scene.world, {shake % 2 == 0 ? 0.04 : -0.05, 0, 0});
    scene.tick(2);
    EXPECT_NEAR(scene.hero().view().up().z, 1, 1e-9) << shake;
    scene.hero().nudge(scene.world, {shake % 2 == 0 ? 0 : 0.01, 0, 0});
  }
}

TEST(Confinement, ACopyRestsAsTheOriginalDoesAfterATurnOfUp) {
  for (int degrees = 6; degrees < 45; ++degrees) {
    Scene scene;
    scene.set("hull.shape", "box").floor().tick();
    scene.hero().set_up(rotate(rotation_about(normalized(Vec3{1, 0, 2}), degrees), {0, 1, 0}));
    for (int tick = 0; tick < 4; ++tick) {
      Character copy{scene.hero().blueprint()};
      copy.restore(scene.hero().state());
      copy.step(scene.world, {}, scene.dt());
      ASSERT_STREQ(first_difference(copy.state(), scene.tick().hero().state()), nullptr) << degrees;
    }
  }
}

TEST(Confinement, UpDoesNotFlickerWhenInputLeadsOutOfAZoneAndBackIn) {
  // Forward is -Z outside the zone. Inside it, up is -Z and forward is -Y, which leads out again.
  Scene scene{30};
  scene.set("motor.gravity", 0)
      .set("hull.shape", "sphere")
      .zone("gravity", {-9, 0.55, -9}, {9, 9, -0.3}, {0, 0, -1});
  double last_turn = -1;
  Quat frame = scene.hero().state().frame;
  scene.after_tick = [&](Scene& /*scene*/) {
    if (const double now = scene.hero().state().time;
        std::exchange(frame, scene.hero().state().frame) != frame) {
      EXPECT_GE(now - std::exchange(last_turn, now), 0.2 - 1e-9);
    }
  };
  scene.move(0, 1).run_for(2);
  EXPECT_GT(last_turn, 0);
}

TEST(Confinement, ARunRoundASmallPlanetKeepsItsGround) {
  Scene scene{20};
  must(scene.world.add(must(Shape::sphere(1.2))));
  scene.zone("gravity", {-9, -9, -9}, {9, 9, 9}).spawn({0, 1.2, 0}).tick().move(0, 1).run_for(3);
  EXPECT_EQ(scene.count(EventType::landed) + scene.count(EventType::left_ground), 0);
  EXPECT_NEAR(length(scene.position()), 1.2, 0.01);
}

}  // namespace
}  // namespace surefoot::test
