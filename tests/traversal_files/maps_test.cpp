// Characters wander real maps, and climb whatever they meet.
#include <gtest/gtest.h>

#include <filesystem>

#include "checker/checker.hpp"
#include "support/scene.hpp"
#include "workload/arena.hpp"
#include "workload/random.hpp"

namespace surefoot::test {
namespace {

Blueprint climber(const char* hull, bool by_clip) {
  Scene scene;
  scene.rig().set("hull.shape", hull).set("motor.step_height", 0.4).set("abilities.jump.speed", 8);
  scene.with("hang").with("swim").with("underwater").with("slide");
  const auto set = [&](const std::string& key, const Value& value) {
    scene.set("abilities.ledge_grab." + key, value);
  };
  set("enabled", true);
  set("automatic", true);
  set("end_stance", "crouch");
  set("forward_length", 0.8);
  for (const auto& [name, height] : {std::pair{"low", 1.0}, {"chest", 1.6}, {"high", 2.4}}) {
    const std::string profile = std::string{"profiles."} + name;
    set(profile + ".height", height);
    set(profile + ".ledge_exit_distance", height > 2 ? 0.8 : 0.6);
    set(profile + ".only_grounded", height > 2);
    set(profile + ".duration", 0.4);
    set(profile + ".root_motion",
        by_clip ? Value::list({Value::list({0, 0, 0, 0, 0}), Value::list({1, 0, height, -0.9, 0})}) : "none");
  }
  return must(scene.settings.compile());
}

struct Tally {
  int climbs = 0;
  int hangs = 0;
};

void steer(Input& input, workload::Random& random) {
  if (random.chance(0.02)) {
    input.yaw = random.between(-180, 180);
    input.move = random.chance(0.7) ? Move{0, 1} : Move{random.between(-1, 1), random.between(-0.3, 1)};
  }
  input.hold("jump", random.chance(0.02));
}

void wander(const workload::Arena& arena, const checker::Scenery& scenery, Character hero,
            workload::Random& random, Tally& tally) {
  const double dt = random.pick(std::vector{1.0 / 30, 1.0 / 60, 1.0 / 144});
  checker::Checker checker{scenery};
  // With a debug sink every probe is cast, so this twin shows that the shortcuts skip no ledge.
  const DebugSink sink = [](const DebugShape& /*shape*/) {};
  Input input;
  hero.step(arena.world, input, dt);
  for (int tick = 0; tick < 1500 && hero.position().y > arena.bottom && !hero.last_move().stuck; ++tick) {
    steer(input, random);
    const Character before = hero;
    hero.step(arena.world, input, dt);
    Character twin = before;
    twin.set_debug(&sink);
    twin.step(arena.world, input, dt);
    ASSERT_STREQ(first_difference(hero.state(), twin.state()), nullptr);
    const auto fault = checker.check({.body = {hero.hull(), hero.position()}, .dt = dt, .carried = true});
    ASSERT_FALSE(fault) << *fault;
    if (before.active("ledge_grab") && !hero.active("ledge_grab") && !hero.active("death")) {
      ASSERT_TRUE(before.grounded()) << "a climb failed at " << testing::PrintToString(before.position());
      ++tally.climbs;
    }
    tally.hangs += hero.active("hang") && !before.active("hang") ? 1 : 0;
  }
}

TEST(RealMaps, EveryClimbEndsOnTopAndNoneEntersOrCrossesASolid) {
  if (!std::filesystem::exists(workload::default_maps)) {
    GTEST_SKIP() << workload::default_maps << " is missing";
  }
  const std::vector climbers{climber("capsule", false), climber("box", false), climber("capsule", true),
                             climber("box", true)};
  // --gtest_repeat gives a longer run, with new walks each time.
  static workload::Random random{6};
  for (const char* map : {"oa_dm1", "oa_rpg3dm2", "oa_shouse", "oa_dm4", "aggressor"}) {
    const workload::Arena arena = workload::load_arena(map, workload::default_maps);
    const checker::Scenery scenery{arena.world};
    Tally tally;
    for (std::size_t walk = 0; walk < 32; ++walk) {
      SCOPED_TRACE(testing::Message() << map << ", walk " << walk);
      wander(arena, scenery, Character{climbers[walk % 4], random.pick(arena.level.spawns).position}, random,
             tally);
    }
    EXPECT_GE(tally.climbs, 5) << map;
    std::cout << map << ": " << tally.climbs << " climbs, " << tally.hangs << " hangs\n";
  }
}

}  // namespace
}  // namespace surefoot::test
