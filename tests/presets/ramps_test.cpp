// Hard cases 19, 20 and 6 together: a cure for lost speed at seams tends to make creases sticky.
#include <random>

#include "presets/support.hpp"

namespace surefoot::test {
namespace {

/// A 60 degree face, 60 m long and 25 m down the slant, in 2 m pieces that are colliders of their own. Its
/// top edge is the Z axis, and it falls toward +X.
World surf_ramp(double noise) {
  std::mt19937 random{19};
  const auto jitter = [&] { return (static_cast<double>(random() % 2001) / 1000 - 1) * noise; };
  constexpr std::size_t rows = 14;
  std::vector<Vec3f> grid;
  for (int along = 0; along <= 30; ++along) {
    for (std::size_t down = 0; down < rows; ++down) {
      const double slant = std::min(2.0 * static_cast<double>(down), 25.0);
      grid.push_back(
          narrow({slant / 2 + jitter(), -slant * std::sqrt(0.75) + jitter(), -2.0 * along + jitter()}));
    }
  }
  World world;
  for (std::size_t i = 0; i + rows < grid.size(); ++i) {
    if (i % rows != rows - 1) {
      const std::array corners{grid[i], grid[i + 1], grid[i + rows + 1], grid[i + rows]};
      must(world.add_mesh(corners, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3}));
    }
  }
  return world;
}

Blueprint surfer(const char* shape) {
  Settings settings = must(presets::find("surf"));
  must(settings.set("hull.shape", shape));
  return must(settings.compile());
}

double energy(const Character& hero) {
  return length_squared(hero.velocity()) / 2 + 20.32 * hero.position().y;
}

/// Starts in contact near the top, and checks every tick of 1.5 s.
testing::AssertionResult surfs(const World& world, const Blueprint& blueprint, double hz, double offset,
                               Move move) {
  Character hero{blueprint};
  const Vec3 above{1, 1, -2 - offset};
  const auto hit = Probe{world, above}.sweep(hero.hull(), above, {0, -4, 0});
  hero.teleport(above + Vec3{0, -4, 0} * (hit ? hit->fraction : 0));
  hero.set_velocity({0, 0, -30});
  const double at_first = energy(hero);
  for (int tick = 0; tick < 1.5 * hz; ++tick) {
    hero.step(world, {.move = move}, 1 / hz);
    // Input does work, and a hull may rest up to 5 mm off the face.
    const bool gained = move == Move{} && energy(hero) > at_first + 20.32 * 0.005;
    if (hero.grounded() || gained || std::abs(-hero.velocity().z - 30) > 30 * 0.005) {
      return testing::AssertionFailure()
             << "offset " << offset << ", tick " << tick << ": speed " << -hero.velocity().z << ", energy "
             << energy(hero) - at_first << ", grounded " << hero.grounded();
    }
  }
  return testing::AssertionResult{std::abs(hero.position().z - above.z + 45) < 45 * 0.005}
         << "it ended at " << hero.position().z;
}

class Ramps : public testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(Presets, Ramps, testing::Values(64, 100, 128, 1000));

TEST_P(Ramps, ASurferThrownClearOfTheFaceSteersAsInOpenAir) {
  const World world = surf_ramp(0);
  const double dt = 1 / GetParam();
  Character hero{surfer("box"), {1, 1, -2}};
  for (int tick = 0; tick < GetParam() && hero.contacts().empty(); ++tick) {
    hero.step(world, {}, dt);
  }
  ASSERT_FALSE(hero.contacts().empty());
  hero.set_velocity(hero.contacts().front().normal * 20);
  Character in_open_air{surfer("box"), {0, 100, 0}};
  in_open_air.set_velocity(hero.velocity());
  for (Character* character : {&hero, &in_open_air}) {
    character->step(world, {.move = {-1, 0}}, dt);
  }
  EXPECT_LT(length(hero.velocity() - in_open_air.velocity()), 1e-4);
}

TEST_P(Ramps, LandingOnASteepWalkableFaceAddsNoSpeed) {
  World world;
  must(world.add(Shape::plane(), {.pose = {{}, rotation_about({0, 0, 1}, 75)}}));
  Settings settings = must(presets::find("surf"));
  must(settings.set("motor.slope_limit", 80));
  Character hero{must(settings.compile()), {-1, 0, 0}};
  hero.set_velocity({10, -7, 0});
  double before = 0;
  for (int tick = 0; tick < GetParam() && !hero.grounded(); ++tick) {
    before = length(hero.velocity());
    hero.step(world, {}, 1 / GetParam());
  }
  ASSERT_TRUE(hero.grounded());
  EXPECT_LT(length(hero.velocity()), before + 20.32 / GetParam());
}

TEST_P(Ramps, Case19SurfingKeepsItsSpeedAcrossSeams) {
  for (const double noise : {0.0, 1e-4}) {
    const World world = surf_ramp(noise);
    for (const char* shape : {"box", "capsule"}) {
      const Blueprint blueprint = surfer(shape);
      for (int i = 0; i < 100; ++i) {
        ASSERT_TRUE(surfs(world, blueprint, GetParam(), i * 0.02, {})) << shape << ", noise " << noise;
      }
      for (int i = 0; i < 10; ++i) {
        ASSERT_TRUE(surfs(world, blueprint, GetParam(), i * 0.2, {-0.02, 0}))
            << shape << " leaning in, noise " << noise;
      }
    }
  }
}

TEST_P(Ramps, Case20AFastLandingOnARampDoesNotDependOnTheTicksPhase) {
  const double hz = GetParam();
  const auto rise = static_cast<float>(20 * std::tan(radians(30)));
  const std::vector<Vec3f> wedge{{-5, 0, 0},  {5, 0, 0},       {-5, 0, -20},
                                 {5, 0, -20}, {-5, rise, -20}, {5, rise, -20}};
  World world;
  must(world.add(must(Shape::convex_hull(wedge))));
  for (const char* shape : {"box", "capsule"}) {
    // With no gravity the flight is level.
    Settings settings = surfer(shape).settings();
    must(settings.set("motor.gravity", 0));
    const Blueprint blueprint = must(settings.compile());
    for (int i = 0; i < 100; ++i) {
      Character hero{blueprint, {0, 2, -2 + 20 / hz * i / 100}};
      hero.set_velocity({0, 0, -20});
      for (int tick = 0; tick < hz && hero.velocity().y == 0; ++tick) {
        hero.step(world, {}, 1 / hz);
      }
      const Vec3 along_ramp{0, 0.5, -std::sqrt(0.75)};
      ASSERT_NEAR(length(hero.velocity() - along_ramp * (20 * std::sqrt(0.75))), 0, 0.01)
          << shape << ", offset " << i;
    }
  }
}

TEST_P(Ramps, Case6NoShooterHangsInACrease) {
  for (const char* preset : {"arena_shooter", "competitive_shooter", "surf"}) {
    for (const double turn : {0, 17, 45}) {
      SCOPED_TRACE(testing::Message() << preset << " turned by " << turn);
      Scene scene{GetParam(), preset};
      scene.rig().floor().spawn(rotate(rotation_about({0, 1, 0}, turn), {0, 10, 3.5}), turn);
      scene.box({-1, 0, -1}, {0, 12, 9}, {.pose = {{}, rotation_about({0, 1, 0}, turn - 10)}});
      scene.box({0, 0, -1}, {1, 12, 9}, {.pose = {{}, rotation_about({0, 1, 0}, turn + 10)}});
      scene.move(0, 1).tick().hero().add_impulse(rotate(rotation_about({0, 1, 0}, turn), {0, 0, -8}));
      const Vec3 in_crease = scene.run_for(0.25).position();
      ASSERT_LT(level_speed(scene), 0.2);
      land(scene);
      // The sensor finds the floor 5 cm early, which at 20 m/s is 2.5 ms.
      EXPECT_NEAR(scene.time(), 1, scene.dt() + 0.0025);
      EXPECT_NEAR(length(without(scene.position() - in_crease, {0, 1, 0})), 0, 0.03);
      EXPECT_NEAR(scene.press("jump").run_for(0.3 - 2 * scene.dt()).position().y, 0.9, 0.005);
    }
  }
}

}  // namespace
}  // namespace surefoot::test
