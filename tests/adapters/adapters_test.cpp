// Each test runs on each engine, with the engine stepping its own bodies.

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "adapters/game.hpp"
#include "support/scene.hpp"
#include "surefoot/crowd.hpp"
#include "surefoot/jobs.hpp"

namespace surefoot::test {
namespace {

using Kind = BoxBody::Kind;
constexpr double dt = 1.0 / 60;

/// Counts how often a character asks for geometry.
class Counted final : public GeometrySource {
 public:
  explicit Counted(const GeometrySource& world) : world_{&world} {}
  void gather(const Bounds& box, Gatherer& out) const override {
    ++questions;
    world_->gather(box, out);
  }
  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override {
    return world_->fingerprint(box);
  }

  mutable int questions = 0;

 private:
  const GeometrySource* world_;
};

/// Gives the even jobs to one thread and the odd ones to another.
class TwoThreads final : public JobSystem {
 public:
  void run(std::size_t count, Job job) override {
    const auto take_every_other = [&](std::size_t first) {
      for (std::size_t index = first; index < count; index += 2) {
        job(index);
      }
    };
    std::thread other{take_every_other, 1};
    take_every_other(0);
    other.join();
    ++rounds;
  }

  int rounds = 0;
};

class Adapter : public testing::TestWithParam<Engine> {
 protected:
  ColliderId floor() { return game->add({{0, -0.5, 0}, {50, 0.5, 50}}); }

  void run(double seconds) {
    for (long tick = std::lround(seconds / dt); tick > 0; --tick) {
      time += dt;
      if (before_tick) {
        before_tick();
      }
      game->step(dt);
      game->world().update();
      const Events& events = hero.step(game->world(), input, dt);
      log.insert(log.end(), events.begin(), events.end());
      game->world().push(hero, dt, strength);
      proxy = game->place_proxy(hero.hull(), hero.position());
    }
  }

  bool is_asleep() {
    const Counted counted{game->world()};
    hero.step(counted, {}, dt);
    return counted.questions == 0;
  }

  [[nodiscard]] bool raised(EventType type, ColliderId collider) const {
    return std::any_of(log.begin(), log.end(),
                       [&](const Event& event) { return event.type == type && event.collider == collider; });
  }

  std::unique_ptr<Game> game = GetParam().make();
  Character hero{presets::default_character()};
  Input input;
  Strength strength;
  ColliderId proxy = no_collider;
  double time = 0;
  std::function<void()> before_tick;
  std::vector<Event> log;
};

TEST_P(Adapter, PushesALightCrateAtItsOwnPace) {
  floor();
  const ColliderId crate = game->add({.centre = {0, 0.5, -2}, .mass = 10});
  input.move.forward = 0.4;
  run(3);
  // At 2 m/s it would have walked 6 m. The crate stays just ahead, upright.
  EXPECT_NEAR(hero.position().z, -6, 0.3);
  EXPECT_NEAR(game->pose(crate).position.z, hero.position().z - 0.8, 0.1);
  EXPECT_NEAR(game->pose(crate).position.y, 0.5, 0.03);
}

TEST_P(Adapter, PushesSteadilyWithEveryMovementModel) {
  for (const Blueprint& blueprint :
       {presets::default_character(), presets::traversal_adventure(), presets::action_rpg(),
        presets::modern_platformer(), presets::retro_platformer(), presets::competitive_shooter()}) {
    for (const double mass : {2.0, 10.0, 40.0}) {
      game = GetParam().make();
      game->add({{0, -0.5, 0}, {50, 0.5, 100}});
      game->add({.centre = {0, 0.5, -2}, .half = {1, 0.5, 0.5}, .mass = mass});
      hero = Character{blueprint};
      Character unhindered{blueprint, {10, 0, 0}};
      input.move.forward = 1;
      before_tick = [&] { unhindered.step(game->world(), input, dt); };
      run(4);
      const double pace = -unhindered.velocity().z;
      std::vector<double> speeds;
      for (int tick = 0; tick < 60; ++tick) {
        const double before = hero.position().z;
        run(dt);
        speeds.push_back((before - hero.position().z) / dt);
      }
      // Friction slows the crate between two pushes, so the pace is a little under that of a free walk.
      const auto [slowest, fastest] = std::minmax_element(speeds.begin(), speeds.end());
      EXPECT_GT(*slowest, 0.9 * pace) << mass << " kg";
      EXPECT_LT(*fastest, 1.001 * pace) << mass << " kg";
    }
  }
}

TEST_P(Adapter, CannotPushTenTonnes) {
  floor();
  const ColliderId crate = game->add({.centre = {0, 0.5, -2}, .mass = 10'000});
  input.move.forward = 1;
  run(3);
  EXPECT_NEAR(game->pose(crate).position.z, -2, 0.001);
  EXPECT_NEAR(hero.position().z, -1.2, 0.002);
  EXPECT_NEAR(length(hero.velocity()), 0, 0.01);
}

TEST_P(Adapter, PushesWithItsForceLimit) {
  floor();
  // Friction holds 200 kg with about 1000 N.
  const ColliderId crate = game->add({.centre = {0, 0.5, -0.8}, .mass = 200});
  input.move.forward = 1;
  strength.max_force = 800;
  run(1);
  EXPECT_NEAR(game->pose(crate).position.z, -0.8, 0.005);
  strength.max_force = 1400;
  run(1);
  EXPECT_NEAR(game->pose(crate).position.z, -0.8 - (1400.0 - 970) / 200 / 2, 0.15);
}

TEST_P(Adapter, TipsASeeSawEitherWay) {
  floor();
  const ColliderId plank = game->add({{0, 0.5, 0}, {1, 0.1, 3}, 40, Kind::see_saw});
  const auto near_end = [&] { return to_world(game->pose(plank), {0, -0.1, 3}).y; };
  hero.teleport({0, 0.6, 2});
  run(2);
  EXPECT_NEAR(near_end(), 0, 0.03);
  EXPECT_EQ(hero.ground().collider, plank);
  input.move.forward = 0.4;
  run(2);
  input.move.forward = 0;
  run(2);
  EXPECT_NEAR(near_end(), 0.8, 0.03);
  EXPECT_EQ(hero.ground().collider, plank);
}

TEST_P(Adapter, MovesAHeldCrateAtTheSpeedThatPushAsksFor) {
  floor();
  const ColliderId crate = game->add({.centre = {0, 0.5, -1}, .mass = 10});
  hero = Character{presets::parkour()};
  input.hold("grab");
  // Friction slows the crate within each step, by at most g × dt.
  const double slack = 2 * 9.81 * dt;
  input.move.forward = 1;
  run(2);
  const double pushed_to = game->pose(crate).position.z;
  EXPECT_NEAR(pushed_to, -1 - 2 * 1.2, slack);
  input.move.forward = -1;
  run(2);
  EXPECT_NEAR(game->pose(crate).position.z, pushed_to + 2 * 0.9, slack);
  EXPECT_TRUE(hero.active("push"));
}

TEST_P(Adapter, StandsStillOnACrate) {
  floor();
  const ColliderId crate = game->add({.centre = {0, 0.5, 0}, .mass = 10});
  hero.teleport({0.2, 1, 0.1});
  run(5);
  EXPECT_EQ(hero.ground().collider, crate);
  EXPECT_LT(length(hero.position() - Vec3{0.2, 1, 0.1}), 0.03);
}

TEST_P(Adapter, IsHitByTheEnginesRayUnlessItDucks) {
  floor();
  input.move.right = 1;
  run(1);
  input.move.right = 0;
  const auto hit = game->ray({5, 1.4, -5}, {0, 0, 10});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->first, proxy);
  EXPECT_NEAR(hit->second.z, -0.25, 0.005);
  EXPECT_FALSE(game->ray({0, 1.4, -5}, {0, 0, 10})) << "where it was";

  game->place_proxy({.height = 1}, hero.position());
  EXPECT_FALSE(game->ray({5, 1.4, -5}, {0, 0, 10}));
  EXPECT_TRUE(game->ray({5, 0.5, -5}, {0, 0, 10}));
}

TEST_P(Adapter, IsHitByAFallingBody) {
  floor();
  const ColliderId parcel = game->add({{0, 2.5, 0}, {0.4, 0.1, 0.4}, 1});
  run(0.6);
  EXPECT_GT(game->pose(parcel).position.y, 1.6) << "in free fall it would be at 0.73";
  EXPECT_NEAR(hero.position().y, 0, 0.001);
}

TEST_P(Adapter, RidesAKinematicBodyThatRisesAndTurns) {
  const ColliderId deck = game->add({.centre = {0, -0.5, 0}, .half = {4, 0.5, 4}, .kind = Kind::kinematic});
  hero.teleport({2, 0, 0});
  run(0.1);
  time = 0;
  before_tick = [&] { game->move(deck, {{time, time - 0.5, 0}, rotation_about({0, 1, 0}, 45 * time)}, dt); };
  run(2);
  EXPECT_LT(length(hero.position() - Vec3{2, 2, -2}), 0.001);
  EXPECT_NEAR(hero.yaw(), 90, 0.01);
}

TEST_P(Adapter, IsPushedByAFastThinWall) {
  floor();
  const ColliderId wall = game->add({.centre = {-3, 2, 0}, .half = {0.06, 2, 4}, .kind = Kind::kinematic});
  run(0.1);
  time = 0;
  before_tick = [&] { game->move(wall, {{-3 + 60 * time, 2, 0}}, dt); };
  run(0.25);
  EXPECT_NEAR(hero.position().x, 12.36, 0.002);
}

TEST_P(Adapter, ObeysLayersAndReportsSensors) {
  floor();
  game->add({.centre = {0, 0.5, -2}, .mass = 10'000, .kind = Kind::debris});
  const ColliderId sensor = game->add({.centre = {0, 0.5, -3.5}, .kind = Kind::sensor});
  input.move.forward = 1;
  run(1);
  EXPECT_NEAR(hero.position().z, -5, 0.001);
  EXPECT_TRUE(raised(EventType::trigger_entered, sensor));
  EXPECT_TRUE(raised(EventType::trigger_left, sensor));
}

TEST_P(Adapter, ClimbsALadderZoneThatMovesAndGoesWithIt) {
  floor();
  const ColliderId ladder =
      game->add({.centre = {0, 5, -1}, .half = {0.5, 5, 0.15}, .kind = Kind::moving_sensor});
  game->describe_all([](Collider& collider) { collider.zone.kind = "climb"; });
  hero = Character{presets::traversal_adventure()};
  input.move.forward = 1;
  run(1.5);
  input.move.forward = 0;
  run(0.5);
  ASSERT_TRUE(hero.active("climb"));
  const Vec3 start = hero.position();
  time = 0;
  before_tick = [&] { game->move(ladder, {{2 * time, 5 + time, -1}}, dt); };
  run(2);
  EXPECT_TRUE(hero.active("climb"));
  EXPECT_LT(length(hero.position() - start - Vec3{4, 2, 0}), 0.002);
}

TEST_P(Adapter, TakesTagsAndBeltsFromTheGame) {
  floor();
  game->describe_all([](Collider& collider) {
    collider.tags = {"metal"};
    collider.conveyor = {2, 0, 0};
  });
  run(1);
  EXPECT_TRUE(hero.ground().surface.tags.contains("metal"));
  EXPECT_NEAR(hero.position().x, 2, 0.001);
}

TEST_P(Adapter, FallsWhenItsGroundIsRemoved) {
  const ColliderId deck = game->add({.centre = {0, -0.5, 0}, .kind = Kind::kinematic});
  run(0.5);
  ASSERT_TRUE(hero.grounded());
  game->remove(deck);
  run(0.5);
  EXPECT_NEAR(hero.position().y, -30 * 0.5 * 0.5 / 2, 0.3);
}

TEST_P(Adapter, MeetsEveryKindOfShapeWhereTheEngineHasIt) {
  for (const Specimen& specimen : game->specimens()) {
    SCOPED_TRACE(specimen.name);
    const ColliderId id = specimen.add({});
    game->world().update();
    Probe probe{game->world(), {}};
    const auto top = probe.sweep({}, {0, 3, 0}, {0, -4, 0});
    ASSERT_TRUE(top);
    EXPECT_EQ(top->surface.collider, id);
    EXPECT_NEAR(3 - 4 * top->fraction, 1, 0.001);
    EXPECT_EQ(top->surface.material, 0U);
    if (specimen.solid) {
      const auto side = probe.sweep({}, {3, -0.9, 0}, {-4, 0, 0});
      ASSERT_TRUE(side);
      EXPECT_NEAR(3 - 4 * side->fraction, 1.3, 0.03);
      EXPECT_TRUE(probe.overlap({HullShape::sphere, 0.1}, {0, -0.1, 0})) << "wholly inside";
    }
    game->remove(id);
  }
}

TEST_P(Adapter, IsNotCarriedToANewBodyThatHasTheIdOfItsGround) {
  floor();
  const ColliderId crate = game->add({.centre = {0, 0.5, 0}, .mass = 10});
  hero.teleport({0, 1, 0});
  run(0.5);
  ASSERT_EQ(hero.ground().collider, crate);
  game->respawn(crate, {.centre = {40, 0.5, 0}, .mass = 10});
  run(1);
  EXPECT_LT(length(hero.position()), 0.02);
}

TEST_P(Adapter, CarriesACrowdOnTwoThreadsOverEveryKindOfShape) {
  constexpr int places = 36;
  constexpr int ticks = 3;
  for (const Specimen& specimen : game->specimens()) {
    SCOPED_TRACE(specimen.name);
    TwoThreads pool;
    Crowd crowd;
    ASSERT_TRUE(crowd.configure({.stand_on_heads = true}));
    std::vector<ColliderId> bodies;
    for (int place = 0; place < places; ++place) {
      // One stands on the shape, and one on that one's head, so that its ground has a crowd's id.
      const std::div_t cell = std::div(place, 6);
      const Vec3 at{64.0 * cell.quot, 0, 64.0 * cell.rem};
      bodies.push_back(specimen.add(at));
      ASSERT_TRUE(crowd.add(Character{hero.blueprint(), at + Vec3{0, 1.001, 0}}));
      ASSERT_TRUE(crowd.add(Character{hero.blueprint(), at + Vec3{0, 1.002 + hero.hull().height, 0}}));
    }
    game->world().update();
    Crowd on_one_thread = crowd;
    for (int tick = 0; tick < ticks; ++tick) {
      crowd.step(game->world(), dt, &pool);
      on_one_thread.step(game->world(), dt);
      for (const Character& character : crowd.characters()) {
        game->world().push(character, dt);
      }
    }
    EXPECT_GE(pool.rounds, ticks) << "the crowd must be large enough to be shared out";
    EXPECT_EQ(crowd.hash(), on_one_thread.hash());
    for (std::size_t lower = 0; lower < crowd.size(); lower += 2) {
      EXPECT_NEAR(crowd.characters()[lower].position().y, 1, 0.005);
      EXPECT_EQ(crowd.characters()[lower + 1].ground().collider, crowd.ids()[lower]);
    }
    for (const ColliderId body : bodies) {
      game->remove(body);
    }
  }
}

TEST_P(Adapter, LetsTwoThreadsReadOneMeshAtOnce) {
  for (const Specimen& specimen : game->specimens()) {
    if (specimen.name.find("mesh") == std::string::npos) {
      continue;
    }
    const ColliderId id = specimen.add({});
    game->world().update();
    const auto count_hits = [&](int& hits) {
      for (int ray = 0; ray < 2000; ++ray) {
        hits += Probe{game->world(), {}}.ray({0, 2, 0}, {0, -2, 0}) ? 1 : 0;
      }
    };
    std::array<int, 2> hits{};
    std::thread other{count_hits, std::ref(hits[1])};
    count_hits(hits[0]);
    other.join();
    EXPECT_EQ(hits[0] + hits[1], 4000) << specimen.name;
    game->remove(id);
  }
}

TEST_P(Adapter, SleepsOnEveryKindOfShape) {
  for (const Specimen& specimen : game->specimens()) {
    const ColliderId id = specimen.add({});
    hero.teleport({0, 1, 0});
    run(0.5);
    EXPECT_TRUE(is_asleep()) << specimen.name;
    game->remove(id);
    run(0.2);
    EXPECT_LT(hero.position().y, 0.9) << specimen.name;
  }
}

TEST_P(Adapter, SleepsThroughWhatMovesFarAwayAndWakesForWhatComesNear) {
  floor();
  const ColliderId wall = game->add({.centre = {-30, 2, 0}, .half = {0.06, 2, 4}, .kind = Kind::kinematic});
  before_tick = [&] { game->move(wall, {{-30 + 6 * time, 2, 0}}, dt); };
  run(1);
  EXPECT_TRUE(is_asleep());
  // In one tick it passes right through the space that the character watches.
  before_tick = [&] { game->move(wall, {{20, 2, 0}}, dt); };
  run(dt);
  EXPECT_NEAR(hero.position().x, 20.36, 0.002);
}

TEST_P(Adapter, WakesForANewSensorANewDescriptionAndAMarkedChange) {
  floor();
  run(1);
  const ColliderId sensor = game->add({.centre = {0, 0.5, 0}, .kind = Kind::sensor});
  run(1);
  EXPECT_TRUE(raised(EventType::trigger_entered, sensor));
  ASSERT_TRUE(is_asleep());
  game->world().mark_changed();
  EXPECT_FALSE(is_asleep());
  run(1);
  game->describe_all([](Collider& collider) { collider.conveyor = {2, 0, 0}; });
  run(1);
  EXPECT_NEAR(hero.position().x, 2, 0.001);
}

TEST_P(Adapter, WakesWhenAMovingSensorReachesIt) {
  floor();
  const ColliderId sensor = game->add({.centre = {-30, 0.5, 0}, .kind = Kind::moving_sensor});
  before_tick = [&] { game->move(sensor, {{-30 + 10 * time, 0.5, 0}}, dt); };
  // The sensor is 1 m wide and the hull 0.6 m, so they overlap from 2.92 s to 3.08 s.
  run(1);
  EXPECT_TRUE(is_asleep());
  run(1.9);
  EXPECT_FALSE(raised(EventType::trigger_entered, sensor));
  run(0.05);
  EXPECT_TRUE(raised(EventType::trigger_entered, sensor));
  run(0.2);
  EXPECT_TRUE(raised(EventType::trigger_left, sensor));
  EXPECT_LT(length(hero.position()), 0.001) << "a sensor does not push";
}

TEST_P(Adapter, WakesWhenTheTerrainUnderItIsEdited) {
  const std::function<void()> dig = game->add_editable_terrain();
  hero.teleport({0, 1, 0});
  run(1);
  ASSERT_TRUE(is_asleep());
  dig();
  run(1);
  EXPECT_NEAR(hero.position().y, 0.5, 0.01);
}

std::vector<Engine> engines() {
  std::vector<Engine> found;
#ifdef SUREFOOT_HAS_JOLT
  found = jolt_engines();
#endif
#ifdef SUREFOOT_HAS_BULLET
  const std::vector<Engine> more = bullet_engines();
  found.insert(found.end(), more.begin(), more.end());
#endif
  return found;
}

INSTANTIATE_TEST_SUITE_P(Engines, Adapter, testing::ValuesIn(engines()),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace surefoot::test
