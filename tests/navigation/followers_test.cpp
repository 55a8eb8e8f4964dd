// Followers in a world that does not go to plan, and among each other.
#include <algorithm>
#include <random>

#include "navigation/yard.hpp"

namespace surefoot::test {
namespace {

/// Followers in one crowd.
class Party {
 public:
  explicit Party(Yard& yard) : yard_{yard} {}

  Crowd crowd;
  std::vector<Follower> followers;
  int deaths = 0;

  Follower& add(Vec3 feet) {
    must(crowd.add(Character{yard_.graph().blueprint(), feet}));
    return followers.emplace_back();
  }
  [[nodiscard]] Vec3 position(std::size_t index) const { return crowd.characters()[index].position(); }
  [[nodiscard]] std::ptrdiff_t arrived() const {
    return std::count_if(followers.begin(), followers.end(),
                         [](const Follower& one) { return one.status() == FollowStatus::arrived; });
  }

  void tick() {
    traffic_.clear();
    for (std::size_t index = 0; index < followers.size(); ++index) {
      traffic_.add(followers[index].agent(crowd.characters()[index]));
    }
    for (std::size_t index = 0; index < followers.size(); ++index) {
      crowd.inputs()[index] =
          followers[index].update(yard_.query(), yard_.world, crowd.characters()[index], nav_dt, &traffic_);
    }
    crowd.step(yard_.world, nav_dt);
    for (const Character& character : crowd.characters()) {
      deaths += character.events().find(EventType::fell_out) != nullptr ? 1 : 0;
    }
  }

  /// Returns the time at which all have arrived, or the limit.
  double run(double limit) {
    double time = 0;
    for (; time < limit && arrived() < std::ssize(followers); time += nav_dt) {
      tick();
    }
    return time;
  }

 private:
  Yard& yard_;
  NavTraffic traffic_;
};

/// Two rooms with a doorway of 1 m at z = 0, and another at z = 6 if it is asked for.
Yard rooms_with_doorway(bool has_second) {
  Yard yard;
  yard.floor(-9, 19, 8);
  yard.box({5, 0, -9}, {5.4, 5, -0.5});
  yard.box({5, 0, 0.5}, {5.4, 5, has_second ? 5.5 : 9});
  yard.box({5, 0, 6.5}, {5.4, 5, 9});
  return yard;
}

TEST(AFollower, GoesAnotherWayWhenSomethingUnknownBlocksIt) {
  Yard yard = rooms_with_doorway(true);
  yard.query();
  yard.box({5, 0, -0.5}, {5.4, 5, 0.5});
  yard.box({8, 0, 1}, {9, 5, 7});
  EXPECT_TRUE(yard.arrives({0, 0, 0}, {14, 0, 4}));
}

TEST(AFollower, JumpsOverSomethingLowThatItsGraphDoesNotKnow) {
  Yard yard = rooms_with_doorway(false);
  yard.query();
  yard.box({5, 0, -0.5}, {5.4, 0.7, 0.5});
  EXPECT_TRUE(yard.arrives({0, 0, 0}, {14, 0, 0}, Links{"jump"}));
}

TEST(AFollower, GoesOnWhenTheOnlyDoorOpensAgain) {
  Yard yard = rooms_with_doorway(false);
  yard.query();
  const ColliderId door = yard.box({5, 0, -0.5}, {5.4, 5, 0.5});
  yard.before_tick = [&](Character& /*character*/, double time) {
    if (time > 6 && yard.world.collider(door) != nullptr) {
      must(yard.world.remove(door));
    }
  };
  EXPECT_LT(yard.travel({0, 0, 0}, {10, 0, 0}).seconds, 10);
}

TEST(AFollower, PlansAgainWhenItIsKnockedAway) {
  Yard yard;
  yard.floor(-8, 20, 14);
  yard.box({2, 0, -1.5}, {18, 2, 1.5});
  int knocks = 0;
  yard.before_tick = [&](Character& character, double /*time*/) {
    if (knocks < 2 && character.grounded() && character.position().y > 1.9 &&
        character.position().x > 5 + 4 * knocks) {
      character.add_impulse({0, 4, knocks++ == 0 ? 6.0 : -6.0});
    }
  };
  EXPECT_TRUE(yard.arrives({0, 0, 0}, {17, 2, 0}));
  EXPECT_EQ(knocks, 2);
}

TEST(AFollower, DoesNotTakeAJumpThatWouldFailToday) {
  Yard yard{"arena_shooter"};
  yard.floor(-4, 4);
  yard.floor(8.5, 16);
  yard.before_tick = [&](Character& character, double /*time*/) {
    character.request(yard.world, requests::multiply("curse", Stat::jump_speed, 0.4));
  };
  const Trip trip = yard.travel({0, 0, 0}, {12, 0, 0}, nav_dt, 15);
  EXPECT_FALSE(trip.died);
  EXPECT_LT(trip.end.x, 4.4);
  EXPECT_EQ(trip.links, Links{});
}

TEST(AFollower, GoesAsNearAsItCanAndSaysWhyItStops) {
  Yard yard;
  yard.floor(-4, 10);
  yard.box({6, 0, -3}, {10, 4.5, 3});
  Party party{yard};
  party.add({0, 0, 0}).go_to({9, 4.5, 0});
  party.run(5);
  EXPECT_EQ(party.followers[0].status(), FollowStatus::unreachable);
  EXPECT_NE(party.followers[0].reason(), NavReason::none);
  EXPECT_NEAR(party.position(0).x, 5.7, 0.6);
  EXPECT_FALSE(party.followers[0].go_to({std::nan(""), 0, 0}));
}

TEST(AFollower, CatchesATargetThatMoves) {
  Yard yard = rooms_with_doorway(true);
  Party party{yard};
  Follower& follower = party.add({-6, 0, -6});
  double furthest_once_caught = 0;
  for (double time = 0; time < 20; time += nav_dt) {
    const auto [sin, cos] = sin_cos_degrees(30 * time);
    const Vec3 target{12 + 4 * cos, 0, 4 * sin};
    follower.go_to(target, {.arrive_within = 1});
    party.tick();
    furthest_once_caught = time > 6 ? std::max(furthest_once_caught, length(party.position(0) - target)) : 0;
  }
  EXPECT_LT(furthest_once_caught, 2.5);
}

TEST(AFollower, KeepsToItsSpeedLimit) {
  Yard yard = rooms_with_doorway(false);
  Party party{yard};
  party.add({0, 0, 0}).go_to({12, 0, 0}, {.max_speed = 1.5});
  EXPECT_NEAR(party.run(20), 12 / 1.5, 0.3);
}

/// 200 m of ground with walls to climb, gaps, a low tunnel, a ladder and a doorway.
Yard obstacle_course() {
  Yard yard;
  yard.box({-14, -1, -7}, {200, 0, 7});
  for (const double z : {-8.0, 7.0}) {
    yard.box({-15, 0, z}, {201, 16, z + 1});
  }
  yard.box({-15, 0, -7}, {-14, 16, 7});
  yard.box({200, 0, -7}, {201, 16, 7});
  yard.box({15, 0, -7}, {40, 2, 7});
  yard.box({28, 0, -7}, {40, 3.5, 7});
  yard.box({42, 0, -7}, {60, 3.5, 7});
  yard.box({40, 0, -7}, {42, 1.5, 7});
  yard.box({80, 1.3, -7}, {83, 16, 7});
  yard.box({110, 0, -7}, {135, 6, 7});
  yard.zone("climb", {109.7, 0, -0.3}, {110, 6, 0.3});
  yard.box({160, 0, -7}, {160.4, 16, -0.5});
  yard.box({160, 0, 0.5}, {160.4, 16, 7});
  return yard;
}

TEST(Followers, RewindExactly) {
  Yard yard = obstacle_course();
  Party party{yard};
  for (int index = 0; index < 4; ++index) {
    party.add({10, 0, 1.0 * index}).go_to({100, 0, 0});
  }
  for (int round = 0; round < 12; ++round) {
    CrowdCheckpoint saved;
    party.crowd.save(saved);
    const std::vector<Follower> followers = party.followers;
    party.run(1.1);
    const std::uint64_t first = party.crowd.hash();
    // What the query has searched for before must not matter.
    yard.query().find_path({0, 0, 0}, {190, 0, 1.0 * (round % 5)});
    party.crowd.restore(saved);
    party.followers = followers;
    party.run(1.1);
    ASSERT_EQ(party.crowd.hash(), first) << round;
  }
  EXPECT_GT(party.position(0).y, 3.4) << "it has made both climbs";
}

TEST(Followers, PassEachOtherInADoorway) {
  for (const char* preset : {"traversal_adventure", "default", "action_rpg"}) {
    Yard yard = rooms_with_doorway(false);
    yard.settings = preset_settings(preset);
    for (const double shift : {0.0, 0.1, 0.17, 0.3, 0.4}) {
      Party party{yard};
      for (int index = 0; index < 10; ++index) {
        const double z = index - 4.5 + shift;
        party.add({1, 0, z}).go_to({16, 0, z});
        party.add({9.4, 0, z}).go_to({-6, 0, z});
      }
      EXPECT_LT(party.run(60), 40) << preset << ", " << shift;
    }
  }
}

TEST(Followers, DoNotPushEachOtherOffANarrowBridge) {
  for (const char* preset : {"traversal_adventure", "default", "arena_shooter"}) {
    for (const double half_width : {0.3, 0.5, 0.9}) {
      Yard yard{preset};
      yard.floor(-8, 2, 5);
      yard.floor(2, 12, half_width);
      yard.floor(12, 22, 5);
      Party party{yard};
      for (int index = 0; index < 4; ++index) {
        party.add({-1, 0, index - 1.5}).go_to({19, 0, index - 1.5});
        party.add({15, 0, index - 1.5}).go_to({-5, 0, index - 1.5});
      }
      EXPECT_LT(party.run(90), 60) << preset << ", " << half_width;
      EXPECT_EQ(party.deaths, 0) << preset << ", " << half_width;
    }
  }
}

TEST(FiftyCompanions, FollowAHeroOverClimbsAndAllArrive) {
  Yard yard = obstacle_course();
  Party party{yard};
  const Vec3 end{190, 0, 0};
  party.add({4, 0, 0}).go_to(end, {.max_speed = 3.5});
  for (int index = 0; index < 50; ++index) {
    party.add({-1.0 * (index % 5), 0, std::floor(index / 5.0) - 4.5});
  }
  double hero_time = 0;
  double time = 0;
  for (; time < 240 && party.arrived() < 51; time += nav_dt) {
    for (std::size_t index = 1; index < party.followers.size(); ++index) {
      party.followers[index].go_to(party.position(0), {.arrive_within = 2});
    }
    party.tick();
    hero_time = party.position(0).x < end.x - 2 ? time : hero_time;
  }
  EXPECT_GT(hero_time, 55);
  EXPECT_EQ(party.arrived(), 51) << "after " << time << " s";
  for (std::size_t index = 0; index < party.followers.size(); ++index) {
    EXPECT_LT(length(party.position(index) - end), 12)
        << index << " at " << testing::PrintToString(party.position(index));
  }
  EXPECT_EQ(party.deaths, 0);
}

TEST(RandomYards, AreCrossedWhereverTheGraphSaysSo) {
  int journeys = 0;
  int in_time = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    std::mt19937 random{seed};
    const auto between = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random()) / 4294967296.0;
    };
    Yard yard{presets::names()[seed]};
    yard.floor(-9, 9, 9);
    for (int count = 0; count < 14; ++count) {
      const Vec3 place{between(-11, 11), between(-0.5, 1.5), between(-11, 11)};
      const Quat turn = rotation_from_degrees({count % 3 == 0 ? between(-30, 30) : 0, between(0, 180), 0});
      must(yard.world.add(must(Shape::box({between(0.3, 2.5), between(0.2, 1.2), between(0.3, 2.5)})),
                          {.pose = {place, turn}}));
    }
    yard.options.seeds.clear();
    const std::vector<NavPlace> places = yard.graph().places();
    for (int count = 0; count < 40; ++count) {
      const NavPlace from = places[random() % places.size()];
      const Vec3 to = places[random() % places.size()].position;
      const NavPath& path = yard.query().find_path(from.position, to);
      if (from.gait == 0 && path.found()) {
        const double planned = path.seconds();
        const Trip trip = yard.travel(from.position, to, nav_dt, 1.5 * planned + 0.2);
        EXPECT_FALSE(trip.died) << "seed " << seed << ", journey " << count;
        ++journeys;
        in_time += trip.status == FollowStatus::arrived ? 1 : 0;
      }
    }
  }
  EXPECT_GT(journeys, 200);
  EXPECT_GE(in_time, 0.97 * journeys);
}

TEST(AFollower, OnANarrowBridgeStopsAtAHoleThatItsGraphDoesNotKnow) {
  Yard yard;
  yard.floor(-4, 0, 0.25);
  const ColliderId plank = yard.box({0, -1, -0.25}, {12, 0, 0.25});
  yard.options.seeds = {{-3, 0, 0}};
  EXPECT_TRUE(yard.arrives({-3, 0, 0}, {11, 0, 0}));
  must(yard.world.remove(plank));
  const Trip trip = yard.travel({-3, 0, 0}, {11, 0, 0}, nav_dt, 6);
  EXPECT_FALSE(trip.died);
  EXPECT_GT(trip.end.y, -0.3);
}

}  // namespace
}  // namespace surefoot::test
