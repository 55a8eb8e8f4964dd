// Holds that are not square to the hull: a box hull on a wall that turns, and poles that lean.
#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

/// A box hull in front of a block that is 3 m high, on a deck that turns a degree in each tick.
class Turntable : public Scene {
 public:
  Turntable() : Scene{60, "traversal_adventure"} {
    set("hull.shape", "box");
    add({0, -0.5, 0}, {15, 0.5, 15});
    add({0, 1.5, -3.5}, {5, 1.5, 2.5});
    before_tick = [this](Scene& /*scene*/, double /*time*/) {
      deck_.rotation = rotation_about({0, 1, 0}, ++degrees_);
      for (const auto& [id, centre] : parts_) {
        must(world.move(id, {to_world(deck_, centre), deck_.rotation}));
      }
    };
    after_tick = [this](Scene& /*scene*/) {
      Probe probe{world, position()};
      const auto overlap = probe.overlap(hero().hull(), position());
      EXPECT_LT(overlap ? overlap->depth : 0, 0.001) << degrees_;
    };
  }

  void catch_ledge_after(double seconds) {
    run_for(seconds).move(0, 1).run_for(0.7).move(0, 0).hold("jump").run_for(1.2);
    input = {};
    tick();
  }
  Vec3 on_deck() { return to_local(deck_, position()); }

 private:
  void add(Vec3 centre, Vec3 half) {
    parts_.emplace_back(must(world.add(must(Shape::box(half)), {.pose = {centre}})), centre);
  }

  std::vector<std::pair<ColliderId, Vec3>> parts_;
  Pose deck_{};
  int degrees_ = 0;
};

TEST(TurningWall, ABoxHullShimmiesAlongItAndClimbsOntoIt) {
  for (int start = 1; start <= 90; start += 6) {
    Turntable scene;
    scene.catch_ledge_after(start / 60.0);
    ASSERT_TRUE(scene.hero().active("hang")) << start;
    const double before = scene.on_deck().x;
    scene.move(1, 0).run_for(0.5).move(0, 0).tick();
    EXPECT_NEAR(scene.on_deck().x - before, 1.5 * 0.5, 0.05) << start;
    scene.hold("jump").tick();
    scene.input = {};
    scene.run_for(2.5);
    EXPECT_NEAR(scene.on_deck().y, 3, 0.001) << start;
  }
}

TEST(LeaningPole, IsClimbedAlongItsAxis) {
  for (const Shape& pole : {must(Shape::cylinder(0.15, 20)), must(Shape::capsule(0.15, 20))}) {
    for (const Vec3 about : {Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
      for (const double lean : {-15.0, -2.0, 5.0, 15.0}) {
        Scene scene{60, "traversal_adventure"};
        const Pose pose{{0, 1, -2}, rotation_about(about, lean)};
        must(scene.floor().world.add(pole, {.pose = pose, .trigger = true, .zone = {"climb"}}));
        scene.move(0, 1).run_for(4);
        EXPECT_TRUE(scene.hero().active("climb")) << lean;
        EXPECT_GT(scene.position().y, 5) << lean;
      }
    }
  }
}

}  // namespace
}  // namespace surefoot::test
