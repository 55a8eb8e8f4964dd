#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "support/mannequin.hpp"
#include "support/scene.hpp"

namespace {
std::size_t allocations = 0;
}

// The array forms call these.
void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size + 1);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace surefoot::test {
namespace {

/// Steps, a tunnel, ledges, zones, a dense rock and, last, a turntable. Beyond its rim there is nothing.
void build_yard(Scene& scene) {
  scene.box({-8, -1, -8}, {8, 0, 8})
      .box({2, 0, -8}, {8, 0.25, -2})
      .box({4, 0, -8}, {8, 1.4, -4})
      .box({-8, 1.5, -8}, {-3, 2, -3})
      .zone("water", {-8, 0, 4}, {-4, 2, 8})
      .zone("kill", {7, 0, 7}, {8, 1, 8})
      .zone("jump_pad", {-1, 0, 5}, {1, 0.2, 7}, {0, 5, 0});
  constexpr std::size_t side = 64;
  std::vector<float> heights(side * side);
  for (std::size_t i = 0; i < heights.size(); ++i) {
    heights[i] = static_cast<float>(i * 7 % 11) * 0.01F;
  }
  must(scene.world.add(must(Shape::height_field(heights, side, 0.03)), {.pose = {{-3, 0, -1}}}));
  scene.box({2, 0, 2}, {5, 0.1, 5});
}

TEST(Allocation, NoTickOfAnyPresetAllocates) {
  for (const std::string& preset : presets::names()) {
    Scene scene{60, preset};
    const std::size_t at_first = allocations;
    build_yard(scene.set("motor.respawn", true).set("motor.kill_height", -2));
    Character& hero = scene.hero();
    ASSERT_GT(allocations, at_first) << "the counter does not count";
    const auto buttons = hero.blueprint().buttons();
    std::minstd_rand random{1};
    std::size_t events = 0;
    std::size_t allocated = 0;
    for (int tick = 0; tick < 4000; ++tick) {
      if (tick % 10 == 0) {
        scene.move(0, 1).input.hold(Name{buttons[random() % buttons.size()]}, random() % 2 == 0);
        scene.input.turn = static_cast<double>(random() % 9) - 4;
      }
      must(scene.world.move(scene.last_added(), {{3.5, 0.05, 3.5}, rotation_about({0, 1, 0}, tick)}));
      const std::size_t before = allocations;
      const CharacterState saved = hero.state();
      hero.step(scene.world, {}, scene.dt());
      hero.restore(saved);
      events += hero.step(scene.world, scene.input, scene.dt()).size();
      static_cast<void>(std::tuple{hero.animator(), hero.pose_at(0.5), hero.why_not(scene.world, "jump")});
      allocated += allocations - before;
    }
    EXPECT_EQ(allocated, 0U) << preset;
    EXPECT_GT(events, 100U) << preset;
  }
}

TEST(Allocation, NoFrameOfThePresentationLayerAllocates) {
  for (const std::string& preset : presets::names()) {
    Scene scene{60, preset};
    build_yard(scene.set("motor.respawn", true).set("motor.kill_height", -2));
    presentation::Camera camera;
    presentation::Presenter presenter;
    presentation::Rig rig = animated_mannequin();
    std::array<presentation::TrajectoryPoint, 3> points;
    const auto buttons = scene.hero().blueprint().buttons();
    std::minstd_rand random{1};
    std::size_t allocated = 0;
    for (int tick = 0; tick < 1000; ++tick) {
      if (tick % 10 == 0) {
        scene.move(0, 1).input.hold(Name{buttons[random() % buttons.size()]}, random() % 2 == 0);
        scene.input.turn = static_cast<double>(random() % 9) - 4;
      }
      const Character& hero = scene.tick().hero();
      const std::size_t before = allocations;
      camera.update(hero, scene.world, {scene.dt(), 0.5});
      presenter.update(hero, scene.world, {scene.dt(), 0.5});
      rig.update(hero, scene.world, {scene.dt(), 0.5});
      presentation::predict_trajectory(hero, scene.world, scene.input, 0.1, points);
      allocated += allocations - before;
    }
    EXPECT_EQ(allocated, 0U) << preset;
  }
}

TEST(Allocation, NoTickOfACrowdAllocates) {
  Scene scene;
  build_yard(scene);
  Crowd crowd;
  for (int i = 0; i < 200; ++i) {
    const Character character{scene.hero().blueprint(), {i % 15 - 7.0, 2, i % 13 - 6.0}};
    *crowd.input(must(crowd.add(character))) = {.move = {0, 1}, .yaw = 77.0 * i};
  }
  ThreadPool pool{2};
  CrowdState saved;
  crowd.save(saved);
  const std::size_t before = allocations;
  for (int tick = 0; tick < 60; ++tick) {
    crowd.step(scene.world, scene.dt(), &pool);
    crowd.save(saved);
    EXPECT_TRUE(crowd.restore(saved));
  }
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace surefoot::test
