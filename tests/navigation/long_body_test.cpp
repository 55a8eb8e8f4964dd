#include <random>

#include "navigation/yard.hpp"

namespace surefoot::test {
namespace {

/// A floor with a wall across it at x = 5, which has a gate of this width off to one side.
Yard with_gate(std::string_view preset, double width) {
  Yard yard{preset};
  yard.floor(-5, 14, 7);
  yard.box({5, 0, -7}, {5.3, 5, 3});
  yard.box({5, 0, 3 + width}, {5.3, 5, 7});
  return yard;
}

TEST(ALongFollower, GoesThroughAGateThatItsWidthFitsAndNoNarrowerOne) {
  EXPECT_TRUE(with_gate("horse", 1.2).arrives({0, 0, 0}, {10, 0, -3}, Links{}));
  EXPECT_TRUE(with_gate("wolf", 0.7).arrives({0, 0, 0}, {10, 0, -3}, Links{}));
  EXPECT_FALSE(with_gate("horse", 0.7).query().can_reach({0, 0, 0}, {10, 0, -3}));
}

TEST(ALongFollower, ArrivesWithItsNoseAtAGoalBesideAWall) {
  const Trip trip = with_gate("horse", 1.2).travel({0, 0, 0}, {4.5, 0, 0});
  EXPECT_EQ(trip.status, FollowStatus::arrived);
  EXPECT_NEAR(trip.end.x, 5 - 1.2, 0.01);
}

TEST(ALongFollower, BacksOutOfADeadEnd) {
  Yard yard{"horse"};
  yard.floor(-9, 9, 12);
  yard.box({-2, 0, -12}, {-0.6, 5, 4});
  yard.box({0.6, 0, -12}, {2, 5, 4});
  EXPECT_TRUE(yard.arrives({0, 0, 0}, {5, 0, 8}, Links{}));
}

TEST(ALongFollower, CrossesRandomYardsWhereverTheGraphSaysSo) {
  int journeys = 0;
  int arrivals = 0;
  for (unsigned seed = 0; seed < 2; ++seed) {
    std::mt19937 random{seed};
    const auto between = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random()) / 4294967296.0;
    };
    Yard yard{seed % 2 == 0 ? "horse" : "wolf"};
    yard.floor(-14, 14, 14);
    for (int count = 0; count < 14; ++count) {
      const Vec3 place{between(-12, 12), between(-0.5, 1.5), between(-12, 12)};
      const Quat turn = rotation_from_degrees({count % 3 == 0 ? between(-30, 30) : 0, between(0, 180), 0});
      must(yard.world.add(must(Shape::box({between(0.3, 2.5), between(0.2, 1.2), between(0.3, 2.5)})),
                          {.pose = {place, turn}}));
    }
    yard.options.seeds.clear();
    const std::vector<NavPlace> places = yard.graph().places();
    for (int count = 0; count < 50; ++count) {
      const Vec3 from = places[random() % places.size()].position;
      const Vec3 to = places[random() % places.size()].position;
      const NavPath& path = yard.query().find_path(from, to);
      const Hull hull = Character{yard.graph().blueprint()}.hull();
      if (path.found() && !Probe{yard.world, from}.overlap(hull, from)) {
        const Trip trip = yard.travel(from, to, nav_dt, 40);
        EXPECT_FALSE(trip.died) << "seed " << seed << ", journey " << count;
        ++journeys;
        arrivals += trip.status == FollowStatus::arrived ? 1 : 0;
      }
    }
  }
  EXPECT_GT(journeys, 60);
  EXPECT_GE(arrivals, 0.95 * journeys) << journeys;
}

}  // namespace
}  // namespace surefoot::test
