#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <numbers>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

ColliderId met_below(const World& world, Vec3 from, const Filter& filter = {}) {
  Probe probe{world, from, {}, filter};
  const std::optional<Hit> hit = probe.ray(from, {0, -20, 0});
  return hit ? hit->surface.collider : no_collider;
}

template <class T>
testing::AssertionResult refused(const T& result, const std::string& cause) {
  if (result) {
    return testing::AssertionFailure() << "it was accepted";
  }
  return testing::AssertionResult{result.error().message.find(cause) != std::string::npos}
         << result.error().message;
}

TEST(Trigonometry, MatchesTheCLibrary) {
  constexpr double radians = std::numbers::pi / 180;
  for (double degrees = -720; degrees < 720; degrees += 0.37) {
    const auto [sin, cos] = sin_cos_degrees(degrees);
    ASSERT_NEAR(sin, std::sin(degrees * radians), 1e-14);
    ASSERT_NEAR(cos, std::cos(degrees * radians), 1e-14);
    ASSERT_NEAR(atan2_degrees(3 * sin, cos), std::atan2(3 * sin, cos) / radians, 1e-12);
    ASSERT_NEAR(acos_degrees(cos), std::acos(cos) / radians, 1e-9);
    ASSERT_NEAR(wrap_degrees(degrees), std::remainder(degrees, 360), 1e-12);
    ASSERT_NEAR(decay(std::abs(degrees) / 20), std::exp(-std::abs(degrees) / 20), 1e-13);
  }
  EXPECT_EQ(sin_cos_degrees(270).sin, -1);
  EXPECT_EQ(sin_cos_degrees(270).cos, 0);
}

TEST(Rotation, TakesOneDirectionToAnotherEvenWhenOpposite) {
  for (const Vec3 to :
       {Vec3{0, -1, 0}, Vec3{1, 0, 0}, normalized(Vec3{1e-9, -1, 0}), normalized(Vec3{1, 2, 3})}) {
    EXPECT_LT(length(rotate(rotation_between({0, 1, 0}, to), {0, 1, 0}) - to), 1e-8);
  }
  EXPECT_LT(length(rotate(rotation_about({0, 1, 0}, 90), {0, 0, -1}) - Vec3{-1, 0, 0}), 1e-15);
}

TEST(World, SaysThatTheCornersOfABoxAreSwapped) {
  const Result<ColliderId> box = World{}.add_box({0, 1, 0}, {1, 0, 1});
  EXPECT_NE(box.error().message.find("minimum corner comes first"), std::string::npos);
}

TEST(World, CollidersComeAndGoWithoutDisturbingTheRest) {
  World world;
  const Shape tile = must(Shape::box({0.5, 0.5, 0.5}));
  const auto place = [](ColliderId id) { return Vec3{2.0 * (id % 37), 0, 2.0 * (id % 41)}; };
  for (ColliderId id = 0; id < 1500; ++id) {
    must(world.add(tile, {.id = id, .pose = {place(id)}}));
  }
  const World before = world;
  for (ColliderId id = 0; id < 1500; id += 3) {
    must(world.remove(id));
    must(world.move(id + 1, {place(id + 1) + Vec3{0, 0, 100}}));
  }
  for (ColliderId id = 0; id < 1500; ++id) {
    ASSERT_EQ(met_below(before, place(id) + Vec3{0, 5, 0}), id);
    ASSERT_EQ(met_below(world, place(id) + Vec3{0, 5, 0}), id % 3 == 2 ? id : no_collider);
    ASSERT_EQ(met_below(world, place(id) + Vec3{0, 5, 100}), id % 3 == 1 ? id : no_collider);
  }
  EXPECT_EQ(world.ids().size(), 1000U);
  EXPECT_EQ(before.bounds().value().max, (Vec3{72.5, 0.5, 80.5}));
}

TEST(World, LayersIgnoredCollidersAndTriggersAreNotSolid) {
  World world;
  const ColliderId water = must(world.add_box({-1, 3, -1}, {1, 9, 1}, {.trigger = true}));
  const ColliderId glass = must(world.add_box({-1, 2, -1}, {1, 3, 1}, {.layer = "glass"}));
  const ColliderId crate = must(world.add_box({-1, 1, -1}, {1, 2, 1}));
  const ColliderId floor = must(world.add_box({-1, 0, -1}, {1, 1, 1}));
  const std::array ignored{crate};
  EXPECT_EQ(met_below(world, {0, 10, 0}), glass);
  EXPECT_EQ(met_below(world, {0, 10, 0}, {.layers = {default_layer}}), crate);
  EXPECT_EQ(met_below(world, {0, 10, 0}, {.layers = {default_layer}, .ignored = ignored}), floor);

  Probe probe{world, {}};
  std::array<Collider, 2> found;
  ASSERT_EQ(probe.triggers({}, {0, 5, 0}, found), 1U);
  EXPECT_EQ(found[0].id, water);
  EXPECT_EQ(probe.triggers({}, {1.25, 5, 1.25}, found), 0U);
  EXPECT_FALSE(probe.overlap({}, {0, 5, 0}));
}

TEST(World, NamesTheCauseOfBadInputAndStaysAsItWas) {
  World world;
  const ColliderId id = must(world.add_box({0, 0, 0}, {1, 1, 1}));
  const std::vector<Vec3f> flat{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
  const std::vector<Vec3f> broken{{0, 0, 0}, {1, 0, 0}, narrow({nan, 0, 0})};
  EXPECT_TRUE(refused(world.add_box({}, {1, 1, 1}, {.id = id}), "already"));
  EXPECT_TRUE(refused(world.add_box({}, {1, 1, 1}, {.friction = -1}), "friction"));
  EXPECT_TRUE(refused(world.add_box({}, {1, -1, 1}), "box"));
  EXPECT_TRUE(refused(world.add_mesh(flat, std::vector<std::uint32_t>{0, 1, 4}), "4"));
  EXPECT_TRUE(refused(world.add_mesh(broken, std::vector<std::uint32_t>{0, 1, 2}), "finite"));
  EXPECT_TRUE(refused(world.move(id, {{nan, 0, 0}}), "finite"));
  EXPECT_TRUE(refused(world.remove(77), "77"));
  EXPECT_TRUE(refused(Shape::convex_hull(flat), "plane"));
  EXPECT_TRUE(refused(Shape::capsule(1, 1), "radius"));
  EXPECT_EQ(world.ids(), std::vector{id});
  EXPECT_EQ(met_below(world, {0.5, 5, 0.5}), id);
}

}  // namespace
}  // namespace surefoot::test
