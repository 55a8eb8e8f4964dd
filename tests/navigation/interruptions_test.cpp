// Journeys that the game interrupts.
#include "navigation/yard.hpp"

namespace surefoot::test {
namespace {

/// One follower and its character, for tests that act between ticks.
struct Walker {
  Walker(Yard& place, Vec3 feet) : yard{place}, character{place.graph().blueprint(), feet} {
    character.sense(yard.world);
  }

  void run(double seconds) {
    for (double time = 0; time < seconds; time += nav_dt) {
      traffic.clear();
      traffic.add(follower.agent(character));
      if (bystander) {
        traffic.add(*bystander);
      }
      const Input input = follower.update(yard.query(), yard.world, character, nav_dt, &traffic);
      character.step(yard.world, input, nav_dt);
    }
  }

  Yard& yard;
  Character character;
  Follower follower;
  NavTraffic traffic;
  std::optional<Character> bystander;
};

constexpr ColliderId lift_id = 50;
constexpr Vec3 lift_bottom{3.25, -0.1, 0};
constexpr Vec3 upstairs{8, 6, 0};

/// A lift of 6 m, whose deck starts at `height`.
Yard yard_with_lift(double height) {
  Yard yard{"arena_shooter"};
  yard.floor(-6, 2);
  yard.box({4.5, -1, -3}, {10, 6, 3});
  const Shape deck = must(Shape::box({1.2, 0.1, 1.2}));
  yard.options.lifts = {{lift_id, deck, {{lift_bottom}, {lift_bottom + Vec3{0, 6, 0}}}, 1.5, 4}};
  yard.query();
  must(yard.world.add(deck, {.id = lift_id, .pose = {lift_bottom + Vec3{0, height, 0}}}));
  return yard;
}

TEST(AFollower, ThatWaitsForALiftTakesANewGoalOrStops) {
  Yard yard = yard_with_lift(6);
  Walker walker{yard, {}};
  walker.follower.go_to(upstairs);
  walker.run(3);
  ASSERT_EQ(walker.follower.status(), FollowStatus::waiting);
  const Follower waiting = walker.follower;

  walker.follower.stop();
  walker.run(0.1);
  EXPECT_EQ(walker.follower.link(), nullptr);

  walker.follower = waiting;
  walker.follower.go_to({-4, 0, 0});
  walker.run(4);
  EXPECT_LT(length(walker.character.position() - Vec3{-4, 0, 0}), 0.6);
}

TEST(AFollower, ThatIsPutOffALiftWaitsForItAgain) {
  // The first place is further than a knock would take it, and the second is just beside the shaft.
  for (const Vec3 place : {Vec3{-5, 0, 2}, Vec3{1, 0, 0}}) {
    Yard yard = yard_with_lift(0);
    bool is_put_off = false;
    yard.before_tick = [&](Character& character, double time) {
      const double phase = std::fmod(time + 6, 12);
      const double height = std::clamp(std::fabs(phase - 7) - 1, 0.0, 4.0) * 1.5;
      must(yard.world.move(lift_id, {lift_bottom + Vec3{0, height, 0}}));
      if (character.position().y > 1 && !std::exchange(is_put_off, true)) {
        character.teleport(place);
      }
    };
    EXPECT_TRUE(yard.arrives({}, upstairs, Links{"lift"})) << place.x;
    EXPECT_TRUE(is_put_off);
  }
}

TEST(AFollower, ThatIsTeleportedOnALinkPlansAgain) {
  Yard yard;
  yard.floor(-9, 4, 1.5);
  yard.floor(6, 12, 1.5);
  // A side path, from which the straight way to the jump leads over a drop.
  yard.box({-9, -1, 1.5}, {-6, 0, 12});
  Walker walker{yard, {}};
  const Vec3 goal{10, 0, 0};
  walker.follower.go_to(goal);
  for (int tick = 0; tick < 120 && walker.follower.status() != FollowStatus::crossing; ++tick) {
    walker.run(nav_dt);
  }
  ASSERT_EQ(walker.follower.status(), FollowStatus::crossing);
  walker.character.teleport({-7, 0, 11});
  walker.run(10);
  EXPECT_LT(length(walker.character.position() - goal), 0.6);
}

TEST(AFollower, StopsBesideSomeoneWhoStandsOnItsGoal) {
  Yard yard;
  yard.floor(-9, 9, 5);
  Walker walker{yard, {-5, 0, 0}};
  const Vec3 goal{3, 0, 0};
  walker.bystander.emplace(yard.graph().blueprint(), goal);
  walker.follower.go_to(goal);
  walker.run(4);
  EXPECT_EQ(walker.follower.status(), FollowStatus::arrived);
  // The hulls touch at 0.6 m.
  EXPECT_NEAR(length(walker.character.position() - goal), 0.8, 0.2);
  EXPECT_LT(length(walker.character.velocity()), 0.01);
}

TEST(AFollower, ThatIsSlowDoesNotThinkItselfBlocked) {
  Yard yard;
  yard.floor(-4, 4);
  for (const double speed : {0.05, 0.2}) {
    Walker walker{yard, {}};
    walker.follower.go_to({3, 0, 0}, {.max_speed = speed});
    walker.run(10);
    EXPECT_NEAR(walker.character.position().x, 10 * speed, speed);
  }
}

}  // namespace
}  // namespace surefoot::test
