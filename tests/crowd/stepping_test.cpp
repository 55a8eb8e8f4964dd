#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "crowd/throng.hpp"

namespace surefoot::test {
namespace {

/// A host's job system at its most awkward: last job first.
class Backwards final : public JobSystem {
 public:
  std::size_t jobs_run = 0;
  void run(std::size_t count, Job job) override {
    for (jobs_run += count; count > 0; --count) {
      job(count - 1);
    }
  }
};

/// Enough for several districts of each colour.
constexpr int side = 27;

/// Characters 0.9 m apart, some on one spot, who run and jump in all directions. The seed orders the storage.
Throng melee(unsigned seed) {
  Throng scene;
  std::vector<int> order(side * side);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937{seed});
  const Blueprint blueprint = must(scene.settings.compile());
  for (const int number : order) {
    const int spot = number % 40 == 1 ? number - 1 : number;
    const int row = spot / side;
    const Character character{blueprint, {0.9 * (spot % side) - 15, 0, 0.9 * row - 15}};
    Input& input = *scene.crowd.input(must(scene.crowd.add(character, {1000U + number})));
    input = {.move = {0, 1}, .yaw = number * 77.0};
    input.hold("jump", number % 5 == 0);
  }
  return scene;
}

std::uint64_t hash_after(Throng& scene, int ticks, JobSystem* jobs = nullptr) {
  for (int tick = 0; tick < ticks; ++tick) {
    scene.crowd.step(scene.world, scene.dt, jobs);
  }
  return scene.crowd.hash();
}

TEST(CrowdStep, DependsOnNeitherThreadsNorStorageOrder) {
  Throng plain = melee(0);
  const std::uint64_t start = plain.crowd.hash();
  const std::uint64_t expected = hash_after(plain, 60);
  EXPECT_NE(expected, start);
  for (const unsigned threads : {1U, 2U, 5U}) {
    ThreadPool pool{threads};
    Throng scene = melee(threads);
    EXPECT_EQ(hash_after(scene, 60, &pool), expected) << threads << " threads";
  }
  Backwards host;
  Throng scene = melee(9);
  EXPECT_EQ(hash_after(scene, 60, &host), expected);
  EXPECT_GT(host.jobs_run, 60U * 8);
}

TEST(CrowdStep, ALoneMemberMovesAsACharacterDoes) {
  Throng scene;
  const ColliderId id = scene.add({0, 1, 0});
  Character lone = *scene.crowd.character(id);
  scene.head(id, {1, 0, 2});
  for (int tick = 0; tick < 120; ++tick) {
    scene.crowd.input(id)->hold("jump", tick % 50 > 40);
    scene.crowd.step(scene.world, scene.dt);
    lone.step(scene.world, *scene.crowd.input(id), scene.dt);
  }
  EXPECT_EQ(first_difference(lone.state(), scene.crowd.character(id)->state()), nullptr);
}

TEST(CrowdStep, NobodyOverlapsInACrushAcrossTiles) {
  Throng scene;
  for (int i = 0; i < 100; ++i) {
    const int row = i / 10;
    const Vec3 feet{1.1 * (i % 10) - 5, 0, 1.1 * row - 5};
    scene.head(scene.add(feet), -feet);
  }
  scene.run_for(3);
  EXPECT_NEAR(scene.nearest, 0.6, 1e-3);
  EXPECT_LE(scene.apex, 1e-3);
}

TEST(CrowdStep, ARestoredCrowdRepeatsItself) {
  Throng scene = melee(1);
  hash_after(scene, 10);
  CrowdState saved;
  scene.crowd.save(saved);
  const Crowd copy = scene.crowd;
  const std::uint64_t expected = hash_after(scene, 30);

  must(scene.crowd.restore(saved));
  EXPECT_EQ(hash_after(scene, 30), expected);
  scene.crowd = copy;
  EXPECT_EQ(hash_after(scene, 30), expected);
  Throng other = melee(2);
  must(other.crowd.restore(saved));
  EXPECT_EQ(hash_after(other, 30), expected);
}

TEST(CrowdStep, TheTickThatAGiantJoinsRepeatsItself) {
  Throng scene = melee(1);
  hash_after(scene, 10);
  // It needs larger tiles, which the crowd has already when the tick is repeated.
  must(scene.settings.set({{"hull.radius", 1.0}, {"hull.height", 5.0}}));
  scene.add({40, 0, 40});
  CrowdState saved;
  scene.crowd.save(saved);
  const std::uint64_t expected = hash_after(scene, 2);
  must(scene.crowd.restore(saved));
  EXPECT_EQ(hash_after(scene, 2), expected);
}

TEST(CrowdStep, ABadTimeStepOrInputChangesNothing) {
  Throng scene;
  const ColliderId a = scene.add({});
  scene.add({});
  const std::uint64_t before = scene.crowd.hash();
  for (const double dt : {0.0, -1.0, std::nan("")}) {
    scene.crowd.step(scene.world, dt);
    EXPECT_EQ(scene.crowd.hash(), before);
  }
  scene.crowd.input(a)->turn = std::nan("");
  scene.run_for(0.1);
  EXPECT_EQ(scene.at(a), Vec3{});
  EXPECT_NE(scene.crowd.character(a)->events().find(EventType::input_refused), nullptr);
}

TEST(CrowdMembers, KeepTheirIdsAsOthersComeAndGo) {
  Throng scene;
  scene.run_for(0.1);
  const ColliderId a = scene.add({1, 0, 0});
  const ColliderId b = scene.add({2, 0, 0});
  const ColliderId c = scene.add({3, 0, 0}, {7});
  EXPECT_EQ(a, Crowd::first_id);
  must(scene.crowd.remove(a));
  EXPECT_EQ(scene.crowd.character(a), nullptr);
  EXPECT_EQ(scene.at(b).x, 2);
  EXPECT_EQ(scene.at(c).x, 3);
  EXPECT_EQ(scene.add({}), a);
  EXPECT_EQ(scene.add({}), b + 1);
}

TEST(CrowdMembers, MistakesAreNamedAndChangeNothing) {
  Throng scene;
  scene.add({}, {7});
  CrowdState saved;
  scene.crowd.save(saved);
  EXPECT_EQ(scene.crowd.add(scene.crowd.characters()[0], {7}).error().message,
            "the crowd already has a character with id 7");
  EXPECT_EQ(scene.crowd.remove(8).error().message, "the crowd has no character with id 8");
  EXPECT_FALSE(scene.crowd.configure({.separation_speed = -1}));
  scene.add({}, {8});
  EXPECT_EQ(scene.crowd.restore(saved).error().message,
            "the saved state has 1 characters, and the crowd has 2");
  must(scene.crowd.remove(7));
  EXPECT_EQ(scene.crowd.restore(saved).error().message, "the crowd has no character with id 7");
}

TEST(ThreadPool, RunsEachIndexOnce) {
  ThreadPool pool{4};
  for (std::size_t count = 0; count < 100; ++count) {
    std::vector<int> calls(count);
    pool.run(count, Job::of([&calls](std::size_t index) { ++calls[index]; }));
    ASSERT_EQ(calls, std::vector<int>(count, 1));
  }
}

}  // namespace
}  // namespace surefoot::test
