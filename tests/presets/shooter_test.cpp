#include "presets/support.hpp"

namespace surefoot::test {
namespace {

struct Figures {
  const char* preset;
  double hz;
  double speed;
  int ticks_to_full;
  int ticks_to_rest;
  double stopping_distance;
  double apex;
  int strafe_ticks;
  double strafe_speed;
};
void PrintTo(const Figures& figures, std::ostream* out) { *out << figures.preset; }

/// Looks so that a forward input adds the most speed.
void aim_best_strafe(Scene& scene) {
  const Value cap = must(scene.settings.get("movement.air_wish_cap"));
  const double speed = number(scene, "movement.speed");
  const double limit = cap.kind() == Value::Kind::number ? cap.number() : speed;
  const double along = std::max(0.0, limit - number(scene, "movement.air_acceleration") * speed * scene.dt());
  const double heading = std::atan2(-scene.velocity().x, -scene.velocity().z);
  scene.input.yaw = degrees(heading + std::acos(std::min(1.0, along / level_speed(scene))));
}

/// Strafes, and jumps on each landing. Gives the speed as each jump leaves the ground.
std::vector<double> hop(Scene& scene, int jumps) {
  std::vector<double> speeds;
  plain(scene).move(0, 1).run_for(1);
  for (int i = 0; i < jumps; ++i) {
    aim_best_strafe(scene);
    scene.hold("jump").tick().release("jump");
    speeds.push_back(level_speed(scene));
    while (!scene.grounded()) {
      aim_best_strafe(scene);
      scene.tick();
    }
  }
  return speeds;
}

class Shooter : public testing::TestWithParam<Figures> {
 protected:
  const Figures& figures = GetParam();
  Scene scene{figures.hz, figures.preset};
};
INSTANTIATE_TEST_SUITE_P(
    Presets, Shooter,
    testing::Values(Figures{"arena_shooter", 125, 8.128, 19, 45, 1.088, 1.157, 84, 12.43},
                    Figures{"competitive_shooter", 64, 6.35, 35, 26, 0.942, 1.448, 48, 8.258}));

TEST_P(Shooter, ReachesFullSpeedOnTheTick) {
  plain(scene).move(0, 1).run_until([&] { return level_speed(scene) > figures.speed - 1e-9; });
  EXPECT_EQ(scene.ticks(), figures.ticks_to_full);
  EXPECT_NEAR(level_speed(scene.move(1, 1).run_for(3)), figures.speed, 1e-3);
}

TEST_P(Shooter, StopsOnTheTickAndTheSpot) {
  const int start = plain(scene).move(0, 1).run_for(1).ticks();
  const Vec3 from = scene.position();
  scene.move(0, 0).run_until([&] { return level_speed(scene) == 0; });
  EXPECT_EQ(scene.ticks() - start, figures.ticks_to_rest);
  EXPECT_NEAR(from.z - scene.position().z, figures.stopping_distance, 0.001);
}

TEST_P(Shooter, JumpsToItsApex) {
  plain(scene).press("jump").run_for(1);
  EXPECT_NEAR(scene.apex(), figures.apex, 0.002);
}

TEST_P(Shooter, GainsSpeedByStrafingInTheAir) {
  plain(scene).move(0, 1).run_for(1).hold("jump");
  for (int i = 0; i < figures.strafe_ticks; ++i) {
    aim_best_strafe(scene);
    scene.tick();
  }
  EXPECT_NEAR(level_speed(scene), figures.strafe_speed, 0.005);
}

TEST_P(Shooter, AJumpIsNeverSwallowedByTheSteepestRamp) {
  const std::vector<Vec3f> wedge{{-5, 0, -5}, {5, 0, -5},    {-5, 0, -45},
                                 {5, 0, -45}, {-5, 40, -45}, {5, 40, -45}};
  must(plain(scene).world.add(must(Shape::convex_hull(wedge))));
  scene.move(0, 1).run_for(2);
  ASSERT_TRUE(scene.grounded());
  ASSERT_GT(scene.position().y, 3);
  EXPECT_FALSE(scene.press("jump").grounded());
}

TEST_P(Shooter, SwimsAndJumpsOutOfAPool) {
  scene.box({-9, -6, -9}, {9, -5, 9}).zone("water", {-9, -5, -9}, {9, 0, 9}).box({-9, -5, -90}, {9, 0.6, -3});
  EXPECT_TRUE(scene.spawn({0, -1, 0}).move(0, 1).run_for(2).active("swim"));
  EXPECT_NEAR(scene.press("jump").run_for(2).position().y, 0.6, 0.005);
}

TEST(ArenaShooter, AStrafeJumperGainsOnEveryHop) {
  Scene scene{125, "arena_shooter"};
  const std::vector<double> speeds = hop(scene, 6);
  // Each tick in the air adds 2 a (speed - a) + a² to the square of the speed, and a landing takes nothing.
  const double gain = 8.128 / 125;
  const double per_hop = (2 * gain * 8.128 - gain * gain) * (2 * 6.858 / 20.32 * 125);
  for (std::size_t i = 1; i < speeds.size(); ++i) {
    EXPECT_NEAR(speeds[i] * speeds[i] - speeds[i - 1] * speeds[i - 1], per_hop, per_hop * 0.02);
  }
  EXPECT_GT(speeds.back(), 22);
}

TEST(CompetitiveShooter, AStrafeJumperIsCappedAtEveryTakeOff) {
  Scene scene{64, "competitive_shooter"};
  const std::vector<double> speeds = hop(scene, 6);
  // The tick of the jump is also one tick of strafing.
  for (std::size_t i = 1; i < speeds.size(); ++i) {
    EXPECT_NEAR(speeds[i], std::hypot(1.1 * 6.35, 0.762), 1e-3);
  }
}

TEST(Surf, HopsWhileJumpIsHeldAndLosesNothing) {
  Scene scene{64, "surf"};
  plain(scene).tick().hero().set_velocity({0, 0, -20});
  scene.hold("jump").run_for(4);
  EXPECT_EQ(scene.count(EventType::jumped), 6);
  EXPECT_NEAR(level_speed(scene), 20, 1e-4);
}

TEST(Surf, HasATopSpeed) {
  Scene scene{64, "surf"};
  scene.hero().set_velocity({200, 0, 0});
  EXPECT_NEAR(level_speed(scene.tick()), 88.9, 1e-6);
}

TEST(Shooters, CrouchAndWalkAtTheirSharesOfTheSpeed) {
  const auto check = [](const char* preset, Name button, double speed, double height) {
    Scene scene{64, preset};
    plain(scene).move(0, 1).hold(button).run_for(2);
    EXPECT_NEAR(level_speed(scene), speed, 1e-6) << preset;
    EXPECT_NEAR(scene.height(), height, 1e-9) << preset;
  };
  check("arena_shooter", "crouch", 8.128 * 0.25, 1.016);
  check("competitive_shooter", "crouch", 6.35 * 0.34, 1.3716);
  check("competitive_shooter", "walk", 6.35 * 0.52, 1.8288);
  check("surf", "crouch", 6.35 * 0.34, 1.3716);
}

TEST(Shooters, OnlyTheCompetitiveOneTucksItsLegs) {
  const auto crouch_jump = [](const char* preset) {
    Scene scene{128, preset};
    return plain(scene).press("jump").hold("crouch").run_for(1).apex();
  };
  EXPECT_NEAR(crouch_jump("arena_shooter"), 1.157, 0.002);
  EXPECT_NEAR(crouch_jump("competitive_shooter"), 1.448 + 0.4572, 0.002);
}

TEST(CompetitiveShooter, IsSlowedAfterAJumpButNotAfterASmallDrop) {
  Scene scene{64, "competitive_shooter"};
  land(plain(scene).move(0, 1).run_for(1).press("jump"));
  // Friction alone acts while the speed is over the wished one.
  EXPECT_NEAR(level_speed(scene.tick(3)), 6.35 * std::pow(1 - 5.2 / 64, 3), 1e-4);
  EXPECT_NEAR(level_speed(scene.run_for(1)), 6.35, 1e-4);
  scene.hero().teleport({0, 0.3, 0});
  scene.run_for(1);
  EXPECT_EQ(scene.count(EventType::landed), 2);
  EXPECT_EQ(scene.count(EventType::ability_started, "landing_slowdown"), 1);
}

TEST(ArenaShooter, CpmAirControlBendsTheFlightAtNoCostInSpeed) {
  const auto fly = [](bool cpm) {
    Scene scene{125, "arena_shooter"};
    scene.request(cpm ? Action::overlay_on : Action::overlay_off, "cpm");
    scene.hero().set_velocity({0, 0, -15});
    scene.input.yaw = 30;
    scene.move(0, 1).run_for(0.6);
    EXPECT_NEAR(level_speed(scene), 15, 1e-4);
    return degrees(std::atan2(-scene.velocity().x, -scene.velocity().z));
  };
  EXPECT_NEAR(fly(false), 0, 1e-6);
  EXPECT_NEAR(fly(true), 30, 0.5);
}

TEST(ArenaShooter, CpmStrafesSidewaysByItsOwnCap) {
  Scene scene{125, "arena_shooter"};
  scene.request(Action::overlay_on, "cpm");
  EXPECT_NEAR(scene.move(1, 0).tick(5).velocity().x, 0.762, 1e-9);
}

TEST(ArenaShooter, SlidesOnIce) {
  Scene scene{125, "arena_shooter"};
  scene.floor({.friction = 0}).tick().hero().set_velocity({5, 0, 0});
  EXPECT_NEAR(scene.run_for(1).position().x, 5, 1e-3);
}

}  // namespace
}  // namespace surefoot::test
