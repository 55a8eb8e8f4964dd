// The constraint to a plane or a path, and dropping through a one-way platform.
#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

class Constraint : public ParkAtRates {
 protected:
  Constraint() { park.with("constraint").floor(); }
};
INSTANTIATE_TEST_SUITE_P(Rates, Constraint, park_rates);

TEST_P(Constraint, KeepsToAPlaneThroughDiagonalInputImpulsesAndDashes) {
  const WithoutTwins alone;
  park.with("dash").set("abilities.constraint.normal", Value::list({0, 0, 1})).spawn({0, 0, 2});
  park.move(0.7, 0.7).run_for(1);
  EXPECT_NEAR(park.velocity().x, 3.5 * std::hypot(0.7, 0.7), 1e-6);
  park.hero().add_impulse({0, 5, 9});
  park.hold("dash");
  for (int tick = 0; tick < GetParam(); ++tick) {
    ASSERT_NEAR(park.tick().position().z, 2, 1e-5);
  }
  EXPECT_EQ(park.count(EventType::ability_started, "dash"), 1);
}

TEST_P(Constraint, IsStoppedByASlantedWallAndStillFallsBesideIt) {
  const WithoutTwins alone;
  park.set("abilities.constraint.normal", Value::list({0, 0, 1}));
  park.box({0, 0, -9}, {1, 9, 9}, {.pose = {{3, 0, 0}, rotation_about({0, 1, 0}, 45)}});
  park.move(1, 0).run_for(2).press("jump");
  for (int tick = 0; tick < GetParam(); ++tick) {
    ASSERT_NEAR(park.tick().position().z, 0, 1e-3);
  }
  EXPECT_NEAR(park.position().x, 3 - hull_radius / cosine(45), 3e-3);
  EXPECT_NEAR(park.apex(), 6.5 * 6.5 / (2 * gravity), 0.01);
  EXPECT_TRUE(park.grounded());
}

TEST_P(Constraint, SlipsOffAnEdgeBesideThePlaneAndReturns) {
  const WithoutTwins alone;
  // The edge meets the round base at 60 degrees, which is too steep to stand on.
  const double edge = hull_radius * sine(60);
  park.set("abilities.constraint.normal", Value::list({0, 0, 1})).set("ground.use_surface_normal", false);
  park.box({-9, 3, edge}, {9, 4, 9}).spawn({0, 5, 0});
  double furthest = 0;
  for (int tick = 0; tick < 2 * GetParam(); ++tick) {
    furthest = std::max(furthest, -park.tick().position().z);
  }
  EXPECT_GE(furthest, hull_radius - edge - 1e-3);
  EXPECT_LT(furthest, hull_radius);
  EXPECT_TRUE(park.grounded());
  EXPECT_NEAR(length(park.position()), 0, 1e-3);
}

TEST_P(Constraint, StandsStillAtTheFootOfABankThatCoversItsPlane) {
  const WithoutTwins alone;
  // The face of the bank crosses the plane 2 m above the floor, and falls toward +Z at 60 degrees.
  park.set("abilities.constraint.normal", Value::list({0, 0, 1}));
  park.box({-9, -1, -9}, {9, 0, 9}, {.pose = {{0, 2, 0}, rotation_about({1, 0, 0}, 60)}}).spawn({0, 3, 0});
  park.run_for(4);
  const Vec3 foot{0, 0, 2 * cosine(60) / sine(60) + hull_radius * sine(30) / cosine(30)};
  for (int tick = 0; tick < GetParam(); ++tick) {
    ASSERT_LT(length(park.tick().position() - foot), 5e-3);
    ASSERT_TRUE(park.grounded());
  }
}

TEST_P(Constraint, ReturnsStraightUpAndDownASlopeToItsPlane) {
  const WithoutTwins alone;
  // The slope rises by 30 degrees, toward +X and -Z equally.
  const Pose slope{{0, 3, 0}, rotation_about(normalized(Vec3{1, 0, 1}), 30)};
  park.set("abilities.constraint.start", "manual").box({-4, -1, -4}, {4, 0, 4}, {.pose = slope});
  park.spawn({0, 3.1, 0}).run_for(0.5);
  ASSERT_TRUE(park.grounded());
  const Vec3 start = park.position();
  park.ask({{.target = "constraint", .point = {0, 0, start.z - 1}, .direction = {0, 0, 1}}});
  park.run_for(0.5);
  const Vec3 rise{0, sine(30) / cosine(30) * cosine(45), -1};
  EXPECT_LT(length(park.position() - (start + rise)), 2e-3);

  const auto landings = park.count(EventType::landed);
  park.ask({{.action = Action::stop, .target = "constraint"}}).tick();
  park.ask({{.target = "constraint", .point = start, .direction = {0, 0, 1}}});
  park.run_for(0.5);
  EXPECT_LT(length(park.position() - start), 2e-3);
  EXPECT_EQ(park.count(EventType::landed), landings);
}

TEST_P(Constraint, WaitsAtASlantedWallThatIsBetweenItAndItsPlane) {
  const WithoutTwins alone;
  park.set("abilities.constraint.start", "manual");
  park.box({-9, 0, -1}, {9, 9, 0}, {.pose = {{0, 0, -1}, rotation_about({0, 1, 0}, 30)}}).tick();
  park.ask({{.target = "constraint", .point = {0, 0, -3}, .direction = {0, 0, 1}}});
  park.run_for(1);
  EXPECT_LT(length(park.position() - Vec3{0, 0, hull_radius / cosine(30) - 1}), 3e-3);
}

TEST_P(Constraint, FollowsAPathRoundItsBendsAtFullSpeed) {
  const Vec3 bend{0, 0, -5};
  const Vec3 onward{-sine(40), 0, -cosine(40)};
  park.line("path", {0, 0, 2}, bend).line("path", bend, bend + onward * 20).spawn({0.4, 0, 0}).run_for(0.4);
  EXPECT_NEAR(park.position().x, 0, 1e-5);
  park.hero().set_velocity({0, 0, -3.5});
  park.move(0, 1).run_for(1.2).press("jump").run_for(1.8 - 2 * park.dt());
  // The tick that passes the bend loses a part of its length.
  EXPECT_LT(length(park.position() - (bend + onward * (3.5 * 3 - 5))),
            3.5 * park.dt() * (1 - cosine(40)) + 1e-3);
  EXPECT_NEAR(park.level_speed(), 3.5, 1e-4);
  ASSERT_TRUE(park.run_while("constraint"));
  EXPECT_NEAR(length(park.position() - bend), 20, 0.3);
}

TEST_P(Constraint, TakesAPlaneOnAMoverFromARequest) {
  park.set("abilities.constraint.start", "manual").box({-9, 0, -9}, {9, 0.2, 9}).spawn({1, 0.2, 0}).tick();
  const ColliderId deck = park.last_added();
  park.ask({{.target = "constraint", .point = {0, 0.2, 0}, .direction = {0, 0, 1}, .collider = deck}});
  const double start = park.time();
  Pose pose = park.world.collider(deck)->pose;
  park.before_tick = [&](Scene& scene, double time) {
    pose.rotation = rotation_about({0, 1, 0}, 30 * (time - start));
    must(scene.world.move(deck, pose));
  };
  park.move(0.6, 0.6).run_for(1);
  EXPECT_NEAR(to_local(pose, park.position()).z, 0, 1e-3);
  EXPECT_GT(to_local(pose, park.position()).x, 3);
}

TEST(ConstraintRules, DoesNotPullAHullBackIntoTheSolidThatItWasPutIn) {
  const WithoutTwins alone;  // A plane from the settings stays behind in a moving level.
  Scene scene;
  scene.set("abilities.constraint.normal", Value::list({0, 0, 1})).floor().box({-9, 0, -9}, {9, 3, -0.1});
  EXPECT_NEAR(scene.run_for(0.5).position().z, 0.2, 0.002);
}

class DropThrough : public ParkAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, DropThrough, park_rates);

TEST_P(DropThrough, FallsToTheNextPlatformAndCanJumpBack) {
  park.floor()
      .box({-2, 2, -2}, {2, 2.2, 2}, {.one_way = true})
      .box({-2, 2.5, -2}, {2, 3, 2}, {.one_way = true});
  park.spawn({0.1, 3, 0}).tick().press("drop");
  ASSERT_TRUE(park.run_until([&] { return park.grounded(); }));
  EXPECT_NEAR(park.position().y, 2.2, 1e-3);
  EXPECT_NEAR(park.events(EventType::landed).back().value, std::sqrt(2 * gravity * 0.8), 0.05);
  park.press("jump").run_for(1);
  EXPECT_NEAR(park.position().y, 3, 1e-3);
}

TEST(DropThroughRefusal, NamesWhatIsWrong) {
  Park solid;
  solid.floor().tick().press("drop");
  EXPECT_EQ(solid.refusal("drop_through"), Reason::not_one_way);

  Park half;
  half.set("hull.shape", "box")
      .box({-2, -0.2, -2}, {0.2, 0.001, 2}, {.one_way = true})
      .box({0.2, -1, -2}, {2, 0, 2});
  half.spawn({0, 0.001, 0}).tick().press("drop");
  EXPECT_EQ(half.refusal("drop_through"), Reason::no_clearance);
}

}  // namespace
}  // namespace surefoot::test
