#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

/// A line that goes down at 15 degrees along -Z, with the character's hands on it 1 m from its start.
Park& on_a_line(Park& park, double metres = 60) {
  const Vec3 down{0, -sine(15), -cosine(15)};
  const Vec3 hands{0, 32, 0};
  park.line("zip_line", hands - down, hands + down * metres).floor().spawn(hands - Vec3{0, 2, 0});
  return park;
}

class ZipLine : public ParkAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, ZipLine, park_rates);

TEST_P(ZipLine, SpeedsUpAsGravityAndDragSay) {
  on_a_line(park).run_for(2);
  ASSERT_TRUE(park.active("zip_line"));
  const double terminal = gravity * sine(15) / 0.25;
  const double share = 1 - std::exp(-0.25 * 2);
  EXPECT_NEAR(length(park.velocity()), terminal * share, 1e-4);
  const double distance = terminal * (2 - share / 0.25);
  EXPECT_NEAR(park.position().z, -distance * cosine(15), 1e-3);
  EXPECT_NEAR(park.position().y, 30 - distance * sine(15), 1e-3);
}

TEST_P(ZipLine, LetsGoAtTheEndWithItsSpeed) {
  park.set("abilities.zip_line.drag", 0);
  on_a_line(park, 10).tick();
  ASSERT_TRUE(park.run_while("zip_line"));
  const double speed = std::sqrt(2 * gravity * sine(15) * 10);
  EXPECT_NEAR(park.level_speed(), speed * cosine(15), gravity * sine(15) * park.dt() + 0.01);
  park.run_for(1);
  EXPECT_EQ(park.count(EventType::ability_started, "zip_line"), 1);
}

TEST_P(ZipLine, StopsAtAWallAndLandsOnAFloor) {
  on_a_line(park).box({-5, 0, -11}, {5, 40, -10}).run_for(4);
  EXPECT_TRUE(park.active("zip_line"));
  EXPECT_NEAR(park.position().z, -10 + hull_radius, 1e-3);
  EXPECT_EQ(length(park.velocity()), 0);
  park.press("crouch");
  EXPECT_TRUE(park.active("fall"));

  Park landing{GetParam()};
  on_a_line(landing).box({-5, 0, -60}, {5, 27, -5}).tick();
  ASSERT_TRUE(landing.run_while("zip_line"));
  EXPECT_TRUE(landing.grounded());
  EXPECT_GT(landing.level_speed(), 5);
}

TEST_P(ZipLine, GrindsRoundACurvedRailWithoutLosingSpeed) {
  constexpr double radius = 8;
  const auto point = [](int i) { return Vec3{radius * (cosine(10 * i) - 1), 5, -radius * sine(10 * i)}; };
  for (int i = -1; i < 12; ++i) {
    park.line("zip_line", point(i), point(i + 1));
  }
  park.set("abilities.zip_line.height", 0).set("abilities.zip_line.drag", 0).floor().spawn({0, 5, -0.1});
  park.hero().set_velocity({0, 0, -6});
  park.run_for(2);
  ASSERT_TRUE(park.active("zip_line"));
  // The catch keeps the speed along the first piece, which is at 5 degrees.
  EXPECT_NEAR(length(park.velocity()), 6 * cosine(5), 1e-4);
  const double degrees = (0.1 + 12 * cosine(5)) / radius * 180 / std::numbers::pi;
  EXPECT_LT(length(park.position() - Vec3{radius * (cosine(degrees) - 1), 5, -radius * sine(degrees)}), 0.06);
}

TEST_P(ZipLine, RollsBackFromAClimbAndIsDrivenAlongALevelLine) {
  park.set("abilities.zip_line.drag", 0);
  on_a_line(park).hero().set_velocity(Vec3{0, sine(15), cosine(15)} * 3);
  park.run_for(1);
  EXPECT_NEAR(park.velocity().z, (3 - gravity * sine(15)) * cosine(15), 1e-4);

  Park level{GetParam()};
  level.line("zip_line", {0, 7, 1}, {0, 7, -30}).floor().spawn({0, 5, 0}).move(0, 1).run_for(2);
  EXPECT_NEAR(level.level_speed(), 3, 6 * level.dt());
}

TEST(ZipLineRefusal, NamesWhatIsWrong) {
  const auto reason = [](double line_height, double floor_height) {
    Park park;
    park.line("zip_line", {0, line_height, 5}, {0, line_height, -5}).box({-9, -9, -9}, {9, floor_height, 9});
    return park.hero().why_not(park.world, "zip_line").reason;
  };
  EXPECT_EQ(reason(2.3, -2), Reason::none);
  EXPECT_EQ(reason(4, -2), Reason::not_in_zone);
  EXPECT_EQ(reason(1, -2), Reason::out_of_reach);
  EXPECT_EQ(reason(1.5, 0), Reason::no_clearance);
}

TEST(ZipLineShapes, FollowsACapsuleAndALongBox) {
  for (const bool is_capsule : {true, false}) {
    Park park;
    const Vec3 down{0, -sine(10), -cosine(10)};
    const Shape shape = must(is_capsule ? Shape::capsule(0.03, 300) : Shape::box({0.03, 150, 0.03}));
    must(park.world.add(shape, {.pose = {Vec3{0, 62, 0} + down * 140, rotation_between({0, 1, 0}, down)},
                                .trigger = true,
                                .zone = {"zip_line"}}));
    park.floor().spawn({0.2, 60, 0}).run_for(4);
    ASSERT_TRUE(park.active("zip_line")) << is_capsule;
    EXPECT_LT(length(without(park.position() - Vec3{0, 60, 0}, down)), 1e-3) << is_capsule;
  }
}

}  // namespace
}  // namespace surefoot::test
