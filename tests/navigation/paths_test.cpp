// Queries, costs, refusals, rebakes and files.
#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "navigation/yard.hpp"

namespace surefoot::test {
namespace {

using testing::HasSubstr;

/// Two rooms of 10 by 20 m, with a wall at x = 5 that has a doorway at z = 0 and another at z = 8.
Yard two_rooms() {
  Yard yard;
  yard.floor(-5, 15, 10);
  yard.box({5, 0, -10}, {5.3, 5, -0.6});
  yard.box({5, 0, 0.6}, {5.3, 5, 7.4});
  yard.box({5, 0, 8.6}, {5.3, 5, 10});
  return yard;
}

double length_of(const NavPath& path) {
  double sum = 0;
  for (std::size_t at = 1; at < path.waypoints.size(); ++at) {
    sum += length(path.waypoints[at].position - path.waypoints[at - 1].position);
  }
  return sum;
}

constexpr Vec3 west{0, 0, 0};
constexpr Vec3 east{10, 0, 0};
constexpr Bounds near_door{{5, 0, -0.6}, {5.3, 5, 0.6}};
constexpr Bounds far_door{{5, 0, 7.4}, {5.3, 5, 8.6}};
/// The shortest way through the far doorway passes z = 7.7.
const double round_by_far_door = 2 * std::hypot(5, 7.7);

TEST(APath, OverOpenGroundIsOneStraightLine) {
  Yard yard;
  yard.floor(-15, 15, 15);
  for (int degrees = 0; degrees < 360; degrees += 13) {
    const auto [sin, cos] = sin_cos_degrees(degrees);
    const Vec3 end = Vec3{cos, 0, sin} * 12;
    const NavPath& path = yard.query().find_path(-end, end);
    ASSERT_EQ(path.waypoints.size(), 2U) << degrees;
    EXPECT_LT(length(path.waypoints[1].position - end), 1e-4);
    // 24 m at 6 m/s, and the time lost in starting at 20 m/s² and in stopping at 24.
    EXPECT_NEAR(path.seconds(), 4 + 0.15 + 0.125, 0.05);
  }
  EXPECT_NEAR(yard.travel({-11, 0, -4}, {11, 0, 5}).distance, std::hypot(22, 9), 0.3);
}

TEST(APath, RoundAWallIsNearlyTheShortest) {
  Yard yard = two_rooms();
  yard.box(near_door.min, near_door.max);
  const double found = length_of(yard.query().find_path(west, east));
  EXPECT_GT(found, round_by_far_door - 0.1);
  EXPECT_LT(found, round_by_far_door * 1.06);
}

TEST(ADoorway, OnlyALittleWiderThanTheHullIsPassed) {
  for (const char* preset : {"traversal_adventure", "arena_shooter"}) {
    for (const double z : {0.0, 0.13, 0.21, 0.37}) {
      Yard yard{preset};
      const double half = Character{must(yard.settings.compile())}.hull().radius + 0.06;
      yard.floor(-2, 8);
      yard.box({4, 0, -9}, {4.3, 5, z - half});
      yard.box({4, 0, z + half}, {4.3, 5, 9});
      EXPECT_TRUE(yard.arrives({0, 0, 2}, {7, 0, -2})) << preset << ", " << z;
    }
  }
}

TEST(Costs, SteerPathsAwayFromTagsAndZones) {
  Yard yard = two_rooms();
  yard.box({4, 0, -1}, {6, 0.02, 1}, {.tags = {"mud"}});
  yard.zone("guarded", far_door.min, far_door.max);
  NavQuery& query = yard.query();
  EXPECT_LT(length_of(query.find_path(west, east)), 10 * 1.06);
  // Two metres of mud at twice the cost are better than a detour of eight, but not at ten times.
  must(query.set_costs({{"mud", 2}}));
  EXPECT_LT(length_of(query.find_path(west, east)), 11);
  must(query.set_costs({{"mud", 10}}));
  EXPECT_GT(length_of(query.find_path(west, east)), round_by_far_door - 0.1);
  must(query.set_costs({{"mud", 10}, {"guarded", NavCost::forbidden}}));
  EXPECT_LT(length_of(query.find_path(west, east)), 12);
  must(query.set_costs({{"mud", NavCost::forbidden}, {"guarded", NavCost::forbidden}}));
  EXPECT_EQ(query.find_path(west, east).reason, NavReason::forbidden);
  EXPECT_TRUE(query.can_reach({5, 0.02, 0}, east)) << "a character may walk out of forbidden ground";
  EXPECT_FALSE(query.set_costs({{"mud", -1}}));
  EXPECT_FALSE(query.can_reach(west, east));
}

TEST(Costs, CanForbidAKindOfLink) {
  Yard yard;
  yard.floor(-4, 4);
  yard.floor(6, 12);
  must(yard.query().set_costs({{"jump", NavCost::forbidden}, {"climb", NavCost::forbidden}}));
  EXPECT_EQ(yard.query().why_not_reachable(west, east), NavReason::forbidden);
}

TEST(ARefusal, HasAReason) {
  Yard yard = two_rooms();
  yard.box({-4, 0, -4}, {-2, 9, -2});
  yard.options.seeds.push_back({-3, 9, -3});
  NavQuery& query = yard.query();
  EXPECT_EQ(query.find_path({40, 0, 0}, east).reason, NavReason::no_ground_at_start);
  EXPECT_EQ(query.find_path(west, {1e300, 0, 0}).reason, NavReason::no_ground_at_goal);
  EXPECT_EQ(query.find_path(west, {std::nan(""), 0, 0}).reason, NavReason::not_finite);
  EXPECT_EQ(query.find_path(west, {-3, 9, -3}).reason, NavReason::not_connected);
  EXPECT_TRUE(query.find_path(west, {-3, 9, -3}).waypoints.empty());
  EXPECT_LT(length(query.nearest_reachable(west, {40, 0, 3}).value_or(west) - Vec3{15, 0, 3}), 0.5);
  EXPECT_EQ(query.nearest_reachable({40, 0, 0}, west), std::nullopt);
}

TEST(ABake, RefusesBadInputWithTheCause) {
  Yard yard = two_rooms();
  const Blueprint blueprint = must(yard.settings.compile());
  const auto error = [&](const NavOptions& options) {
    return bake_navigation(yard.world, blueprint, options).error().message;
  };
  EXPECT_THAT(bake_navigation(World{}, blueprint).error().message, HasSubstr("no solid geometry"));
  EXPECT_THAT(error({.seeds = {{99, 0, 0}}}), HasSubstr("under any seed"));
  EXPECT_THAT(error({.seeds = {{std::nan(""), 0, 0}}}), HasSubstr("seeds"));
  EXPECT_THAT(error({.bounds = Bounds{{-1e5, 0, -1e5}, {1e5, 1, 1e5}}}), HasSubstr("too large"));
  EXPECT_THAT(error({.lifts = {{1, Shape::plane(), {}}}}), HasSubstr("2 to 16 stops"));
  EXPECT_THAT(error({.hz = 0}), HasSubstr("hz"));
  must(yard.settings.set("motor.up", Value::list({0, 0, 1})));
  EXPECT_THAT(bake_navigation(yard.world, must(yard.settings.compile())).error().message,
              HasSubstr("motor.up"));
}

TEST(ABake, IsTheSameOnAnyThreadsAndReportsProgress) {
  Yard alone = two_rooms();
  alone.box({8, 0, 3}, {11, 2, 6});
  Yard shared = alone;
  ThreadPool threads{3};
  std::vector<double> shares;
  shared.options.jobs = &threads;
  shared.options.progress = [&shares](double share) { shares.push_back(share); };
  EXPECT_EQ(write_nav_graph(alone.graph(), 1), write_nav_graph(shared.graph(), 1));
  EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
  EXPECT_GT(shares.size(), 3U);
  EXPECT_EQ(shares.back(), 1);
}

/// Notes how far along X it is asked about.
class WatchedWorld final : public GeometrySource {
 public:
  explicit WatchedWorld(const World& world) : world_{world} {}

  void gather(const Bounds& box, Gatherer& out) const override {
    furthest_x = std::max(furthest_x, box.min.x);
    world_.gather(box, out);
  }
  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_.bounds(); }

  mutable double furthest_x = 0;

 private:
  const World& world_;
};

TEST(ARebake, FollowsADoorAndLeavesTheRestAlone) {
  Yard yard = two_rooms();
  yard.floor(15, 120, 1.5);
  const ColliderId near = yard.box(near_door.min, near_door.max);
  const ColliderId far = yard.box(far_door.min, far_door.max);
  const Vec3 end{118, 0, 0};
  EXPECT_FALSE(yard.query().can_reach(west, east));

  must(yard.world.remove(far));
  yard.rebake(far_door);
  EXPECT_TRUE(yard.query().can_reach(west, end)) << "all that the door opens is baked";

  must(yard.world.remove(near));
  const WatchedWorld watched{yard.world};
  yard.query().set_graph(must(rebake_navigation(yard.graph(), watched, near_door, yard.options)));
  EXPECT_LT(watched.furthest_x, 50);
  EXPECT_EQ(yard.graph().hash(),
            must(bake_navigation(yard.world, yard.graph().blueprint(), yard.options)).hash());

  yard.box(near_door.min, near_door.max);
  yard.rebake(near_door);
  EXPECT_GT(length_of(yard.query().find_path(west, east)), round_by_far_door - 0.1);
}

TEST(ARebake, KeepsARoomThatADoorShutsOff) {
  Yard yard;
  yard.floor(-4, 12, 5);
  yard.box({4, 0, -6}, {5, 6, -1});
  yard.box({4, 0, 1}, {5, 6, 6});
  yard.query();
  const Bounds door{{4, 0, -1}, {5, 6, 1}};
  yard.box(door.min, door.max);
  yard.rebake(door);
  EXPECT_EQ(yard.query().why_not_reachable({}, {10, 0, 0}), NavReason::not_connected);
  EXPECT_TRUE(yard.arrives({10, 0, -3}, {7, 0, 3}));
}

TEST(ARebake, FollowsAStreamedChunk) {
  Yard yard;
  yard.floor(-4, 4);
  const Bounds chunk{{6, -1, -3}, {30, 0, 3}};
  const Vec3 goal{28, 0, 0};
  EXPECT_FALSE(yard.query().can_reach(west, goal));
  const ColliderId added = yard.box(chunk.min, chunk.max);
  yard.rebake(chunk);
  EXPECT_TRUE(yard.arrives(west, goal, Links{"jump"}));
  must(yard.world.remove(added));
  yard.rebake(chunk);
  EXPECT_EQ(yard.query().why_not_reachable(west, goal), NavReason::no_ground_at_goal);
  EXPECT_TRUE(yard.graph().links().empty());
}

/// The level of the stored sample.
Yard sample_yard() {
  Yard yard;
  yard.floor(-1, 2, 1);
  yard.floor(3.5, 6, 1);
  yard.box({6, -1, -1}, {8, 2, 1}, {.tags = {"stone"}});
  return yard;
}

TEST(AStoredGraph, ComesBackTheSame) {
  Yard yard = sample_yard();
  const Bytes bytes = write_nav_graph(yard.graph(), level_key(yard.world));
  const NavGraph read = must(read_nav_graph(bytes, yard.graph().blueprint(), level_key(sample_yard().world)));
  EXPECT_EQ(read.hash(), yard.graph().hash());
  EXPECT_EQ(write_nav_graph(read, level_key(yard.world)), bytes);
}

TEST(AStoredGraph, OfVersion1StillOpens) {
  Yard yard = sample_yard();
  std::ifstream file{"fuzz/seeds/nav/version_1.nav", std::ios::binary};
  const Bytes bytes{std::istreambuf_iterator<char>{file}, {}};
  yard.query().set_graph(must(read_nav_graph(bytes, yard.graph().blueprint(), level_key(yard.world))));
  EXPECT_TRUE(yard.arrives(west, {7, 2, 0}));
}

TEST(AStoredGraph, IsRefusedWithTheCauseIfStaleOrDamaged) {
  Yard yard = sample_yard();
  const std::uint64_t key = level_key(yard.world);
  Bytes bytes = write_nav_graph(yard.graph(), key);
  const auto error_with = [&](const char* setting, const Value& value) {
    Settings settings = yard.settings;
    must(settings.set(setting, value));
    return read_nav_graph(bytes, must(settings.compile()), key).error().message;
  };
  EXPECT_THAT(error_with("abilities.jump.speed", 9), HasSubstr("another value of abilities.jump.speed"));
  EXPECT_THAT(error_with("abilities.dash.type", "dash"), HasSubstr("without the ability 'dash'"));
  EXPECT_EQ(error_with("camera.distance", 9), "");
  yard.box({0, 0, 0}, {1, 1, 1});
  const Blueprint& blueprint = yard.graph().blueprint();
  EXPECT_THAT(read_nav_graph(bytes, blueprint, level_key(yard.world)).error().message,
              HasSubstr("another level"));
  bytes[bytes.size() / 2] ^= 1U;
  EXPECT_THAT(read_nav_graph(bytes, blueprint, key).error().message, HasSubstr("corrupt"));
  bytes.resize(bytes.size() / 2);
  EXPECT_THAT(read_nav_graph(bytes, blueprint, key).error().message, HasSubstr("truncated"));
}

}  // namespace
}  // namespace surefoot::test
