#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

class Glide : public ParkAtRates {
 protected:
  Glide() { park.floor().spawn({0, 300, 0}).hold("glide"); }
  /// The sine of the slope at which the glider covers 5 m for each metre that it sinks.
  const double slope = 1 / std::sqrt(26.0);
};
INSTANTIATE_TEST_SUITE_P(Rates, Glide, park_rates);

TEST_P(Glide, SettlesAtItsSpeedAndRatioAndNeverGainsEnergy) {
  double before = energy_of(park);
  for (int tick = 0; tick < 6 * GetParam(); ++tick) {
    ASSERT_LE(energy_of(park.tick()), before + 1e-6) << tick;
    before = energy_of(park);
  }
  EXPECT_NEAR(length(park.velocity()), 8, 0.01);
  EXPECT_NEAR(park.velocity().y, -8 * slope, 0.01);
}

TEST_P(Glide, TradesHeightForSpeedAndSpeedForHeight) {
  park.hold("crouch").run_for(5);
  EXPECT_NEAR(length(park.velocity()), 14, 0.02);
  // Gravity along the path balances the drag. One half of that grows with the square of the speed, and the
  // other is induced by the lift, which is the weight across the path.
  const double dive = -park.velocity().y / 14;
  const double pressure = (14.0 / 8) * (14.0 / 8);
  EXPECT_NEAR(dive, slope * (pressure + (1 - dive * dive) / (1 - slope * slope) / pressure) / 2, 0.002);

  Park fast{GetParam()};
  fast.set("abilities.glide.ratio", 20)
      .floor()
      .spawn({0, 300, 0})
      .hold("glide")
      .hero()
      .set_velocity({0, 0, -16});
  fast.run_for(2);
  EXPECT_GT(fast.apex(), 302);
  EXPECT_LT(fast.apex(), 300 + (16 * 16 - 8 * 8) / (2 * gravity));
}

TEST_P(Glide, TurnsAtItsTurnSpeed) {
  park.run_for(4).move(-1, 0).run_for(0.6);
  EXPECT_NEAR(park.hero().state().yaw, 120 * 0.6, 1e-6);
  EXPECT_NEAR(park.hero().view().yaw_of(park.velocity()), 120 * 0.6, 0.5);
}

TEST_P(Glide, RisesInAnUpdraft) {
  park.zone("updraft", {-99, 0, -99}, {99, 900, 99}).run_for(6);
  EXPECT_NEAR(park.velocity().y, 8 - 8 * slope, 0.01);

  Park windy{GetParam()};
  windy.zone("updraft", {-99, 0, -99}, {99, 900, 99}, {2, 3, 0})
      .floor()
      .spawn({0, 300, 0})
      .hold("glide")
      .run_for(6);
  EXPECT_LT(length(windy.velocity() - Vec3{2, 3 - 8 * slope, -8 * 5 * slope}), 0.02);
}

TEST(GlideRules, OpensAtTheTopOfAJumpAndEndsOnLandingOrRelease) {
  Park park;
  park.floor();
  park.sprinting().hold("glide").press("jump");
  EXPECT_FALSE(park.active("glide"));
  ASSERT_TRUE(park.run_to("glide"));
  EXPECT_NEAR(park.position().y, 6.5 * 6.5 / (2 * gravity), 0.02);
  park.release("glide").tick();
  EXPECT_TRUE(park.active("fall"));
  park.hold("glide").tick();
  ASSERT_TRUE(park.run_while("glide"));
  EXPECT_TRUE(park.grounded());
}

/// A game that was written before there was a built-in glide.
class OwnGlide final : public Ability {
 public:
  OwnGlide() {
    keys.priority = 44;
    keys.inputs = {"glide"};
    keys.start = Start::button_held;
    traits.needs_air = true;
  }
  void declare(Fields& fields) override {
    fields.number("sink_speed", sink_speed_, "m/s", at_least(0), "The speed.");
  }
  void update(Context& /*context*/, Motion& motion) const override { motion.max_fall_speed = sink_speed_; }

 private:
  double sink_speed_ = 2;
};

TEST(GlideRules, AGamesOwnKindOfTheSameNameWins) {
  for (const char* preset : {"default", "parkour"}) {
    Park park{60, preset};
    park.settings.add_kind(ability_kind<OwnGlide>("glide", "Falls slowly."));
    park.set("abilities.glide.sink_speed", 3).floor().spawn({0, 50, 0}).hold("glide").run_for(2);
    EXPECT_EQ(park.velocity(), (Vec3{0, -3, 0})) << preset;
  }
}

TEST(GlideRules, TappingTheButtonGetsNoFurtherThanHoldingIt) {
  for (const auto& [on, off] : {std::pair{1, 1}, {1, 3}, {3, 3}, {12, 3}, {30, 10}}) {
    Scene scene{60, "parkour"};
    scene.spawn({0, 900, 0}).move(0, 1).hold("glide").run_for(3);
    const Vec3 start = scene.position();
    const double energy = energy_of(scene);
    while (scene.time() < 10) {
      scene.release("glide").tick(off).hold("glide").tick(on);
    }
    EXPECT_LT(start.z - scene.position().z, 5.01 * (energy - energy_of(scene)) / gravity) << on << " " << off;
  }
}

}  // namespace
}  // namespace surefoot::test
