// Linked into a program of scene tests, this gives each scene's character three twins. Two walk in copies of
// its world in Jolt and in Bullet, and must stay within a millimetre of it. The third is given the built-in
// world's answers in a random order, and must match it bit for bit.

#include "support/comparison.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "mirror/mirror.hpp"
#include "support/scene_sample.hpp"

namespace surefoot::test {
namespace {

constexpr double most_difference = 0.001;
/// The engines store positions as floats, which are too coarse to compare beyond this distance (m).
constexpr double engine_range = 250;

class Shuffled final : public GeometrySource {
 public:
  Shuffled(const World& world, std::mt19937& random) : world_{&world}, ids_{world.ids()} {
    std::shuffle(ids_.begin(), ids_.end(), random);
  }

  void gather(const Bounds& /*box*/, Gatherer& out) const override {
    for (const ColliderId id : ids_) {
      if (out.begin(*world_->collider(id))) {
        out.shape(*world_->shape(id));
      }
    }
  }
  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_->bounds(); }

 private:
  const World* world_;
  std::vector<ColliderId> ids_;
};

/// An engine's world has no bounds, so it borrows the original's for the kill height.
class Bounded final : public GeometrySource {
 public:
  Bounded(const GeometrySource& engine, const World& world) : engine_{&engine}, world_{&world} {}

  void gather(const Bounds& box, Gatherer& out) const override { engine_->gather(box, out); }
  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_->bounds(); }
  [[nodiscard]] bool may_have_triggers(const Bounds& box) const override {
    return engine_->may_have_triggers(box);
  }
  [[nodiscard]] bool may_have_movers() const override { return engine_->may_have_movers(); }

 private:
  const GeometrySource* engine_;
  const World* world_;
};

struct Twin {
  const char* engine;
  std::unique_ptr<hosts::Mirror> mirror;
  std::optional<CharacterState> state{};
  double furthest = 0;
};

class Comparison final : public testing::EmptyTestEventListener {
 public:
  Comparison() {
#ifdef SUREFOOT_HAS_JOLT
    twins_.push_back({"Jolt", hosts::make_jolt_mirror()});
#endif
#ifdef SUREFOOT_HAS_BULLET
    twins_.push_back({"Bullet", hosts::make_bullet_mirror()});
#endif
  }

  void see(const World& world, const Character& before, const Input& input, double dt,
           const Character& after) {
    if (testing::Test::HasFailure() || !sample_.take(world, before, after)) {
      return;
    }
    Character shuffled = quiet(before);
    shuffled.step(Shuffled{world, random_}, input, dt);
    EXPECT_STREQ(first_difference(shuffled.state(), after.state()), nullptr) << "in the shuffled world";

    const bool comparable = fits_engines(world) && length(after.position()) < engine_range;
    for (Twin& twin : twins_) {
      if (!comparable) {
        twin.state.reset();
        continue;
      }
      Character character = quiet(before);
      if (sample_.continues() && twin.state) {
        character.restore(*twin.state);
      }
      twin.mirror->follow(world);
      character.step(Bounded{twin.mirror->adapter(), world}, input, dt);
      twin.state = character.state();
      const double difference = length(character.position() - after.position());
      twin.furthest = std::max(twin.furthest, difference);
      EXPECT_LE(difference, most_difference)
          << "over " << twin.engine << ", " << after.state().time << " s in";
    }
  }

  void OnTestStart(const testing::TestInfo& /*test*/) override { sample_.start_test(); }

  void OnEnvironmentsTearDownStart(const testing::UnitTest& /*tests*/) override {
    EXPECT_GT(sample_.ticks(), 0) << "no scene ticked through test::step";
    for (const Twin& twin : twins_) {
      std::printf("%ld ticks were followed. Over %s they differed by %.3f mm at most.\n", sample_.ticks(),
                  twin.engine, twin.furthest * 1000);
    }
  }

 private:
  static Character quiet(Character character) {
    character.set_debug(nullptr);
    return character;
  }

  static bool fits_engines(const World& world) {
    const std::vector<ColliderId> ids = world.ids();
    return ids.empty() || ids.back() < hosts::Mirror::id_limit;
  }

  std::vector<Twin> twins_;
  std::mt19937 random_{1};
  SceneSample sample_{1200, 59, is_thorough_run()};
};

Comparison* install() {
  static auto* const one = new Comparison;
  testing::UnitTest::GetInstance()->listeners().Append(one);
  compare_tick = [](const World& world, const Character& before, const Input& input, double dt,
                    const Character& after) { one->see(world, before, input, dt, after); };
  return one;
}

[[maybe_unused]] const Comparison* const installed = install();

}  // namespace
}  // namespace surefoot::test
