// A character at rest skips the motor. Nothing but the count of questions to the world may show it.
#include <gtest/gtest.h>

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
  const auto kind = random() % 10;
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

}  // namespace
}  // namespace surefoot::test
