#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

constexpr double hand_height = 1.9;
constexpr Vec3 anchor{0, 20, 0};

/// The character hangs at rest from a hook, at an angle toward +Z.
ColliderId hang(Park& park, double rope, double degrees) {
  park.box(anchor - Vec3{0.1, 0, 0.1}, anchor + Vec3{0.1, 0.2, 0.1});
  const ColliderId hook = park.last_added();
  park.floor().spawn(anchor + Vec3{0, -rope * cosine(degrees) - hand_height, rope * sine(degrees)});
  park.ask({{.target = "swing", .point = anchor, .collider = hook}});
  return hook;
}

double rope_length(Scene& park, Vec3 from = anchor) {
  return length(park.position() + Vec3{0, hand_height, 0} - from);
}

class Swing : public ParkAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, Swing, park_rates);

TEST_P(Swing, HasAPendulumsPeriod) {
  park.set("abilities.swing.drag", 0);
  hang(park, 5, 20);
  // The series for a pendulum's period, to the fourth power of its amplitude.
  const double amplitude = 20 * std::numbers::pi / 180;
  const double period = 2 * std::numbers::pi * std::sqrt(5 / gravity) *
                        (1 + std::pow(amplitude, 2) / 16 + 11 * std::pow(amplitude, 4) / 3072);
  park.run_for(period).run_until([&] { return park.position().z < 0; });
  EXPECT_NEAR(park.time() - park.position().z / park.velocity().z, 1.25 * period, 1e-3);
}

TEST_P(Swing, GainsNoEnergyAndLosesNoneWithoutDrag) {
  park.set("abilities.swing.drag", 0);
  hang(park, 5, 80);
  const double start = gravity * (anchor.y - 5 * cosine(80) - hand_height);
  for (int tick = 0; tick < 10 * GetParam(); ++tick) {
    // The tolerance is the energy of 1 mm of height.
    ASSERT_NEAR(energy_of(park.tick()), start, gravity * 0.001) << tick;
    ASSERT_NEAR(rope_length(park), 5, 1e-4) << tick;
  }
}

TEST_P(Swing, GainsNoEnergyFromASlackRopeOrAWall) {
  park.set("abilities.swing.drag", 0);
  park.box({-5, -5, -0.5}, {5, 5, 0.5}, {.pose = {{0, 14, -2}, rotation_from_degrees({-20, 25, 0})}});
  hang(park, 5, 120);
  double lowest = energy_of(park);
  int contacts = 0;
  for (int tick = 0; tick < 8 * GetParam(); ++tick) {
    // A wall that holds the hull off its arc lets it slip by a little, and the rope then lifts it back.
    ASSERT_LE(energy_of(park.tick()), lowest + gravity * 0.03) << tick;
    lowest = std::min(lowest, energy_of(park));
    contacts += park.hero().contacts().empty() ? 0 : 1;
  }
  EXPECT_GT(contacts, 0);
  EXPECT_TRUE(park.active("swing"));
}

TEST_P(Swing, LetsGoWithItsSpeed) {
  park.set("abilities.swing.drag", 0);
  hang(park, 5, 60);
  park.run_until([&] { return park.position().z < -1; });
  const Vec3 velocity = park.velocity();
  EXPECT_NEAR(length(velocity), std::sqrt(2 * gravity * (anchor.y - 2.5 - hand_height - park.position().y)),
              0.005);
  park.hold("crouch").run_for(0.2);
  EXPECT_FALSE(park.active("swing"));
  EXPECT_LT(length(park.velocity() - velocity + Vec3{0, gravity * 0.2, 0}), 1e-6);
}

TEST_P(Swing, PumpsHigherWithInputAlongItsMotion) {
  hang(park, 5, 5);
  for (int tick = 0; tick < 6 * GetParam(); ++tick) {
    park.move(0, park.velocity().z <= 0 ? 1 : -1).tick();
  }
  // Each half swing adds 2 * atan(2.5 / 20), or 14 degrees, less the drag.
  EXPECT_GT(park.apex(), anchor.y - hand_height - 5 * cosine(40));
}

TEST_P(Swing, ClimbsAtItsSpeedBetweenItsLimits) {
  park.set("abilities.swing.max_length", 6);
  hang(park, 5, 0);
  EXPECT_NEAR(rope_length(park.hold("rope_up").run_for(1)), 3, 1e-3);
  EXPECT_NEAR(rope_length(park.run_for(2)), 1, 1e-3);
  EXPECT_NEAR(rope_length(park.release("rope_up").hold("rope_down").run_for(1)), 3, 1e-3);
  EXPECT_NEAR(rope_length(park.run_for(2)), 6, 1e-3);
}

TEST_P(Swing, CannotClimbThroughACeiling) {
  park.box({0.1, 17, -5}, {5, 17.2, 5}).box({-5, 17, -5}, {-0.1, 17.2, 5});
  hang(park, 5, 0);
  park.hold("rope_up").run_for(3);
  EXPECT_TRUE(park.active("swing"));
  // The hull's round top reaches 17 mm into the slot.
  EXPECT_NEAR(park.position().y + 1.8, 17 + 0.3 - std::sqrt(0.3 * 0.3 - 0.1 * 0.1), 2e-3);
}

TEST_P(Swing, CatchesARopeZoneAndDoesNotCatchItAgainAfterLettingGo) {
  park.line("rope", {0, 12, -3}, {0, 2, -3}).floor().spawn({0.5, 6, 0});
  park.sprinting();
  ASSERT_TRUE(park.run_to("swing"));
  EXPECT_LT(length(park.hero().marks().hit.value_or(Vec3{}) - Vec3{0, 12, -3}), 0.002);
  const double rope = park.hero().animator().ability_float_data;
  EXPECT_NEAR(rope_length(park.run_for(0.5), {0, 12, -3}), rope, 0.003);

  Park still{GetParam()};
  still.line("rope", {0, 12, 0}, {0, 1, 0}).floor().spawn({0, 6, 0}).run_for(0.5);
  ASSERT_TRUE(still.active("swing"));
  still.press("crouch").run_for(1.5);
  EXPECT_TRUE(still.grounded());
  EXPECT_EQ(still.count(EventType::ability_started, "swing"), 1);
  still.press("jump");
  EXPECT_TRUE(still.active("swing"));
}

TEST_P(Swing, TrailsBehindAnAnchorThatAccelerates) {
  constexpr double acceleration = 4;
  park.set("abilities.swing.drag", 2);
  const ColliderId hook = hang(park, 3, 0);
  const Pose home = park.world.collider(hook)->pose;
  const double start = park.time();
  Vec3 offset{};
  park.before_tick = [&](Scene& scene, double time) {
    offset = {acceleration * (time - start) * (time - start) / 2, 0, 0};
    must(scene.world.move(hook, {home.position + offset, {}}));
  };
  park.run_for(6);
  EXPECT_NEAR(park.position().x - offset.x, -3 * acceleration / std::hypot(acceleration, gravity), 0.03);
  EXPECT_NEAR(rope_length(park, anchor + offset), 3, 1e-3);
}

TEST(SwingRequest, WorksFromTheGroundAndWithAPointInTheWorld) {
  const WithoutTwins alone;
  Park park;
  park.floor().tick().hold("rope_up").ask({{.target = "swing", .point = {0, 10, 0}}}).run_for(1);
  EXPECT_NEAR(park.position().y, 2 * (1 + park.dt()), 1e-3);
  park.release("rope_up").hold("rope_down").run_for(2);
  EXPECT_TRUE(park.grounded());
  EXPECT_FALSE(park.active("swing"));
}

TEST(SwingRequest, NamesWhatIsWrong) {
  Park park;
  park.floor().ceiling_at(4).tick();
  const auto reason = [&](Vec3 point, ColliderId collider = no_collider) {
    return Character{park.hero()}
        .request(park.world, {.target = "swing", .point = point, .collider = collider})
        .reason;
  };
  EXPECT_EQ(reason({0, 4, 0}), Reason::none);
  EXPECT_EQ(reason({0, 9, 0}), Reason::obstructed);
  EXPECT_EQ(reason({40, 3, 0}), Reason::out_of_reach);
  EXPECT_EQ(reason({9, 3, 0}, 99), Reason::bad_request);
  EXPECT_EQ(reason({}), Reason::not_in_zone);
}

TEST(SwingRequest, EndsWhenItsAnchorIsRemoved) {
  Park park;
  const ColliderId hook = hang(park, 5, 30);
  must(park.world.remove(hook));
  park.hero().step(park.world, {}, park.dt());
  EXPECT_TRUE(park.active("fall"));
}

TEST(SwingRules, ARopeOfSeveralZonesHangsFromTheHighest) {
  Park park;
  park.line("rope", {0, 12, 0}, {0, 8, 0})
      .line("rope", {0, 8, 0}, {0, 5, 0})
      .line("rope", {0, 5, 0}, {0, 1, 0});
  ASSERT_TRUE(park.floor().spawn({0, 2, 0}).tick(2).active("swing"));
  EXPECT_NEAR(park.hero().marks().hit.value_or(Vec3{}).y, 12, 0.02);
}

}  // namespace
}  // namespace surefoot::test
