// A character at rest skips the motor, and one asleep the whole tick. Only the count of calls may show it.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

class Counted final : public GeometrySource {
 public:
  Counted(const World& world, bool vouches) : world_{world}, vouches_{vouches} {}

  void gather(const Bounds& box, Gatherer& out) const override {
    ++questions;
    world_.gather(box, out);
  }
  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override {
    return vouches_ ? world_.fingerprint(box) : 0;
  }

  mutable int questions = 0;

 private:
  const World& world_;
  bool vouches_;
};

TEST(Rest, AsksTheWorldForNoGeometry) {
  for (const std::string& preset : presets::names()) {
    for (const double tilt : {0, 20}) {
      Scene scene{60, preset};
      scene.spawn({0.3, 0.5, 0.1}).floor({.pose = {{}, rotation_about({1, 0, 1}, tilt)}}).run_for(3);
      const Counted world{scene.world, true};
      scene.hero().step(world, {.turn = 5}, 0.01);
      EXPECT_EQ(world.questions, 0) << preset << ' ' << tilt;
    }
  }
}

TEST(Rest, NoticesAnotherWorldThatDiffersInOneHeight) {
  const auto world_with = [](float middle) {
    World world;
    const std::array<float, 9> heights{-1, 0, 0, 0, middle, 0, 0, 0, 1};
    must(world.add(must(Shape::height_field(heights, 3, 4)), {.pose = {{-4, 0, -4}}}));
    return world;
  };
  Scene scene;
  scene.world = world_with(0);
  scene.run_for(1).world = world_with(-0.5F);
  EXPECT_LT(scene.run_for(1).position().y, -0.4);
}

/// One of the things that can happen to a character that is standing about, or to its world.
void disturb(World& world, std::array<Character, 2>& twins, std::minstd_rand& random) {
  const Vec3 feet = twins[0].position();
  const Vec3 near = feet + Vec3{static_cast<double>(random() % 9) / 4 - 1, 0.1, 0};
  const ColliderId id = world.ids()[random() % world.ids().size()];
  const auto kind = random() % 13;
  if (world.ids().size() > 4) {
    must(world.remove(world.ids()[1]));
  } else if (kind < 2) {
    const Vec3 belt{kind == 0 ? 0.0 : 1.0, 0, 0};
    must(world.add_box(near - Vec3{0.4, 0.2, 1}, near + Vec3{0.4, 0, 1}, {.conveyor = belt}));
  } else if (kind == 9) {
    must(world.add_box(near, near + Vec3{1, 1, 1}, {.trigger = true}));
  } else if (kind == 2 && id != 0) {
    must(world.remove(id));
  } else if (kind == 3 && id != 0) {
    must(world.move(id, {near}));
  }
  for (Character& twin : twins) {
    if (kind == 4) {
      twin.ignore(id, id % 2 == 1);
    } else if (kind == 5) {
      twin.add_impulse({0.5, 0, 0});
    } else if (kind == 6) {
      twin.request(world, {twin.active("crouch") ? Action::stop : Action::start, "crouch"});
    } else if (kind == 7) {
      twin.teleport({0, 0, std::fmod(feet.z + 7, 90)});
    } else if (kind == 8) {
      twin.set_up({id % 2 == 0 ? 0.01 : 0, 1, 0});
    } else if (kind == 10) {
      twin.nudge(world, {0, 0, 0.1});
    } else if (kind == 11) {
      twin.set_velocity({0, 2, 0});
    } else if (kind == 12) {
      twin.request(world, {id % 2 == 0 ? Action::overlay_on : Action::overlay_off, "run"});
    }
  }
}

TEST(Rest, ChangesNoBitWhateverHappensAround) {
  auto scene = Scene{}.set("overlays.crouch.motor.slope_limit", 0.1).floor();
  std::array twins{scene.hero(), scene.hero()};
  const Counted vouching{scene.world, true};
  const Counted silent{scene.world, false};
  std::minstd_rand random{1};
  for (int tick = 0; tick < 20000; ++tick) {
    scene.world.begin_tick();
    if (random() % 40 == 0) {
      disturb(scene.world, twins, random);
    }
    twins[0].step(vouching, {}, scene.dt());
    twins[1].step(silent, {}, scene.dt());
    ASSERT_STREQ(first_difference(twins[0].state(), twins[1].state()), nullptr) << tick;
  }
  EXPECT_LT(vouching.questions, silent.questions * 0.9);
}

/// Counts the ticks that are not slept through.
struct Watcher final : Ability {
  static inline int calls = 0;
  bool sleeps = true;

  Watcher() {
    keys.start = Start::manual;
    traits.observes = true;
  }
  void declare(Fields& fields) override { fields.flag("sleeps", sleeps, ""); }
  void observe(Context& /*context*/) const override { ++calls; }
  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return sleeps; }
};

Scene watched(std::string_view preset = "default") {
  Scene scene{60, preset};
  scene.settings.add_kind(ability_kind<Watcher>("watcher", ""));
  return scene.with("watcher").floor();
}

/// Not by the scene's ticks, whose twins in other worlds would be counted too.
int waking_ticks_in_a_second(Scene& scene) {
  Watcher::calls = 0;
  for (int tick = 0; tick < 60; ++tick) {
    scene.hero().step(scene.world, scene.input, scene.dt());
  }
  return Watcher::calls;
}

TEST(Sleep, ComesToEveryPresetAndOnlyTheClocksGoOn) {
  for (const std::string& preset : presets::names()) {
    Scene scene = watched(preset);
    scene.input.yaw = 400;
    scene.move(0, 1).press("jump").move(0, 0).run_for(5);
    EXPECT_EQ(waking_ticks_in_a_second(scene), 0) << preset;
    EXPECT_NEAR(scene.hero().state().time, scene.time() + 1, 1e-9) << preset;
  }
}

TEST(Sleep, NeedsTheConsentOfEveryAbilityThatIsCalled) {
  Scene scene = watched().set("abilities.watcher.sleeps", false).run_for(2);
  EXPECT_EQ(waking_ticks_in_a_second(scene), 60);
}

TEST(Sleep, WaitsForTheCooldownOfAnAutomaticAbility) {
  Scene scene = watched()
                    .set("abilities.watcher.start", "automatic")
                    .set("abilities.watcher.concurrent", true)
                    .set("abilities.watcher.cooldown", 3)
                    .run_for(2);
  scene.request(Action::stop, "watcher");
  EXPECT_FALSE(scene.run_for(2.9).active("watcher"));
  EXPECT_TRUE(scene.run_for(0.2).active("watcher"));
}

TEST(Sleep, EndsInAnotherWorldWhoseGravityZonePointsElsewhere) {
  const auto level = [](double up) {
    return Scene{}.floor().zone("gravity", {-9, -1, -9}, {9, 9, 9}, {0, up, 0});
  };
  Scene scene = level(1).run_for(2);
  scene.world = level(-1).world;
  EXPECT_EQ(scene.tick().hero().view().up().y, -1);
}

TEST(Sleep, ComesInShallowWater) {
  Scene scene = watched("traversal_adventure").zone("water", {-9, -1, -9}, {9, 0.2, 9}).run_for(2);
  EXPECT_EQ(waking_ticks_in_a_second(scene), 0);
}

/// One part of an input, alone.
Input any_input(std::minstd_rand& random) {
  const std::array<Name, 7> buttons{"jump", "crouch", "dash", "roll", "sprint", "crawl", "unknown"};
  const Name button = buttons[random() % buttons.size()];
  const double angle = static_cast<double>(random() % 4) * 130;
  const std::array<Input, 11> inputs{{
      {.move = {0, 1}},
      {.buttons = button},
      {.yaw = angle},
      {.yaw = std::nan("")},
      {.pitch = angle - 40},
      {.turn = 3},
      {.lock_on = Vec3{angle, 0, 5}},
      {.axes = {{{button, 1}}}},
      {.requests = {{{Action::start, button}}}},
      {.root_motion = RootMotion{{0.01, 0, 0}}},
      {.end_caps = {{{{0, 0.3, 0}, {0, 0.9, 0}}}}},
  }};
  return inputs[random() % inputs.size()];
}

/// Beside one in a world that never vouches, and so never rests.
void compare_twins(Scene scene, int ticks) {
  std::array twins{scene.hero(), scene.hero()};
  const Counted vouching{scene.world, true};
  const Counted silent{scene.world, false};
  std::minstd_rand random{2};
  Input input;
  int slept = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    scene.world.begin_tick();
    if (random() % 200 == 0) {
      disturb(scene.world, twins, random);
    }
    input = random() % 100 == 0 ? any_input(random) : input;
    const double dt = random() % 50 == 0 ? static_cast<double>(random() % 3) / 100 : 0.05;
    const int calls = Watcher::calls;
    const Events& events = twins[0].step(vouching, input, dt);
    slept += Watcher::calls == calls && events.empty() && dt > 0 ? 1 : 0;
    ASSERT_TRUE(std::ranges::equal(events, twins[1].step(silent, input, dt))) << tick;
    ASSERT_STREQ(first_difference(twins[0].state(), twins[1].state()), nullptr) << tick;
    ASSERT_EQ(twins[0].previous_pose(), twins[1].previous_pose()) << tick;
    ASSERT_EQ(twins[0].animator().ability_changed, twins[1].animator().ability_changed) << tick;
    input = random() % 3 == 0 ? Input{} : input;
  }
  EXPECT_GT(slept, ticks / 20);
}

TEST(Sleep, ChangesNoBitWhateverTheInputAndTheTickLength) {
  for (const std::string& preset : presets::names()) {
    SCOPED_TRACE(preset);
    compare_twins(watched(preset), 20000);
  }
  compare_twins(watched().with("quick_start").with("quick_stop").with("landing_slowdown"), 20000);
}

}  // namespace
}  // namespace surefoot::test
