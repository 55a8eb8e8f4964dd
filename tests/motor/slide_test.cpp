// `Motor::slide`, which moves a hull with no steps and no ground.
#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

Vec3 slide(const World& world, Vec3 from, Vec3 to, const Motor& motor = {}) {
  Probe probe{world, from};
  return motor.slide(probe, from, to);
}

TEST(Slide, AFreeSlideEndsExactlyAtItsGoal) {
  for (const Vec3 goal : {Vec3{0.3, 0.7, -0.1}, Vec3{100.1, 33.3, -7.7}}) {
    EXPECT_EQ(slide(World{}, {0.1, 0.2, 0.3}, goal), goal);
  }
}

TEST(Slide, EachPlaneTakesOnlyItsOwnPartOfTheMove) {
  World world;
  must(world.add_box({-99, -1, -99}, {99, 0, 99}));
  must(world.add_box({1, 0, -99}, {2, 9, 99}));
  // Neither collision switch applies to a slide.
  const Motor ghost{.settings = {.detect_horizontal_collisions = false, .detect_vertical_collisions = false}};
  for (const double along : {1.0, 50.0}) {
    EXPECT_NEAR(length(slide(world, {0, 1, 0}, {3, -1, along}, ghost) - Vec3{0.7, 0, along}), 0, 1e-4);
  }
  must(world.add_box({-99, 0, 2}, {99, 9, 3}));
  EXPECT_NEAR(length(slide(world, {0, 1, 0}, {3, -1, 3}) - Vec3{0.7, 0, 1.7}), 0, 1e-4);
}

}  // namespace
}  // namespace surefoot::test
