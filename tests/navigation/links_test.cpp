// Each kind of link, with limits that follow from the character's settings.
#include <algorithm>

#include "navigation/yard.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 home{0, 0, 0};

/// Rises at 10 m/s² net while `thrust` is held, for up to 2 s.
class Jetpack final : public AbilityWithMemory<double> {
 public:
  Jetpack() {
    keys.priority = 60;
    keys.inputs = {"thrust"};
    keys.start = Start::button_down;
    keys.stop = Stop::button_up;
  }
  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return finished(context) ? Refusal{Reason::used_up} : Refusal{};
  }
  [[nodiscard]] bool finished(const Context& context) const override { return recall(context) >= 2; }
  void update(Context& context, Motion& motion) const override {
    motion.gravity = -10;
    remember(context, recall(context) + context.dt());
  }
  void observe(Context& context) const override {
    if (context.grounded() && !context.running(*this)) {
      remember(context, 0);
    }
  }
};

Yard with_gap(std::string_view preset, double gap) {
  Yard yard{preset};
  yard.floor(-4, 4);
  yard.floor(4 + gap, 12 + gap);
  return yard;
}

Yard with_wall(std::string_view preset, double height) {
  Yard yard{preset};
  yard.floor(-4, 4);
  yard.box({4, -1, -3}, {10, height, 3});
  return yard;
}

TEST(AGap, IsJumpedOnlyIfTheCharacterCanJumpIt) {
  // At 8.128 m/s, a jump of 6.858 m/s under a gravity of 20.32 m/s² covers 5.49 m. The hull adds 0.76 m.
  for (const double hz : {30, 60, 240}) {
    EXPECT_TRUE(with_gap("arena_shooter", 4.8).arrives(home, {11, 0, 1}, Links{"jump"}, 1 / hz)) << hz;
  }
  EXPECT_FALSE(with_gap("arena_shooter", 6.4).query().can_reach(home, {13, 0, 1}));
}

TEST(EveryPreset, JumpsAGapBothWaysAndClimbsACrate) {
  for (const std::string& preset : presets::names()) {
    Yard yard = with_gap(preset, 1.5);
    yard.box({9, 0, -1}, {12, 0.7, 2});
    EXPECT_TRUE(yard.arrives(home, {10.5, 0.7, 0.5})) << preset;
    EXPECT_TRUE(yard.arrives({10.5, 0.7, 0.5}, home)) << preset;
  }
}

TEST(ALink, SaysHowItIsCrossed) {
  Yard yard = with_gap("arena_shooter", 4.8);
  const NavPath& path = yard.query().find_path(home, {11, 0, 1});
  const auto jump = std::find_if(path.waypoints.begin(), path.waypoints.end(),
                                 [](const Waypoint& one) { return one.link != no_link; });
  ASSERT_NE(jump, path.waypoints.end());
  const NavLink& link = yard.graph().links()[jump->link];
  EXPECT_EQ(link.inputs.button, Name{"jump"});
  EXPECT_NEAR(link.take_off.x, 4, 0.54);
  EXPECT_GT(link.landing.x, 8.8 - 0.39);
  // The flight takes 0.675 s, and must cover the gap less the hull's width.
  EXPECT_GT(link.seconds, 0.675);
  EXPECT_GT(link.entry_speed, (4.8 - 0.77) / 0.675);
  EXPECT_GT(std::min(link.span[0], link.span[1]), 0.1);
}

TEST(ADrop, IsOneWay) {
  Yard yard = with_wall("arena_shooter", 3);
  yard.options.seeds = {{7, 3, 0}};
  EXPECT_TRUE(yard.arrives({7, 3, 0}, home, Links{"drop"}));
  EXPECT_EQ(yard.query().why_not_reachable(home, {7, 3, 0}), NavReason::not_connected);
}

TEST(AGoalBehindALowTunnel, NeedsAStanceThatFits) {
  const auto tunnel = [](double height, bool crouches, bool crawls) {
    Yard yard;
    must(yard.settings.set({{"abilities.crouch.enabled", crouches}, {"abilities.crawl.enabled", crawls}}));
    yard.floor(-4, 12, 2);
    yard.box({3, height, -9}, {6, 9, 9});
    return yard;
  };
  // The hull is 1.8 m tall, 1.2 m when crouched, and 0.65 m when crawling.
  EXPECT_TRUE(tunnel(1.3, true, false).arrives(home, {9, 0, 0}, Links{}));
  EXPECT_TRUE(tunnel(0.8, true, true).arrives(home, {9, 0, 0}, Links{}));
  EXPECT_FALSE(tunnel(0.8, true, false).query().can_reach(home, {9, 0, 0}));
  EXPECT_FALSE(tunnel(1.3, false, false).query().can_reach(home, {9, 0, 0}));

  Yard held{"arena_shooter"};
  held.floor(-4, 12, 2);
  held.box({3, 1.1, -9}, {6, 9, 9});
  EXPECT_TRUE(held.arrives(home, {9, 0, 0}, Links{}));
}

TEST(AGoalAboveAWall, NeedsLedgeGrabOrAJetpack) {
  // A jump rises 1.06 m.
  const Vec3 top{4.5, 2.2, 0};
  EXPECT_TRUE(with_wall("traversal_adventure", 2.2).arrives(home, top, Links{"climb"}));

  Yard yard = with_wall("traversal_adventure", 2.2);
  must(yard.settings.set("abilities.ledge_grab.enabled", false));
  Yard flier = yard;
  EXPECT_EQ(yard.query().why_not_reachable(home, top), NavReason::not_connected);

  flier.settings.add_kind(ability_kind<Jetpack>("jetpack", "Rises."));
  must(flier.settings.add("abilities.jetpack"));
  flier.box({10, -1, -3}, {15, 9, 3});
  EXPECT_TRUE(flier.arrives(home, top));
  EXPECT_TRUE(flier.arrives(home, {12, 9, 0}));
}

TEST(ALadder, IsClimbed) {
  Yard yard = with_wall("traversal_adventure", 7);
  yard.zone("climb", {3.7, 0, 0.6}, {4, 7, 1.2});
  EXPECT_TRUE(yard.arrives(home, {8, 7, -1}, Links{"ladder"}));
  EXPECT_TRUE(yard.arrives({8, 7, -1}, home));
}

TEST(APad, ThrowsOnlyThoseWhoWantIt) {
  Yard yard = with_wall("arena_shooter", 6);
  yard.zone("jump_pad", {0.5, 0, -0.7}, {1.9, 0.2, 0.7}, {4.5, 8, 0});
  EXPECT_TRUE(yard.arrives({-2, 0, 0}, {8, 6, 0}, Links{"pad"}));
  EXPECT_TRUE(yard.arrives({-2, 0, 0}, {3.2, 0, 0}));
  EXPECT_LT(yard.travel({-2, 0, 0}, {3.2, 0, 0}).distance, 8);
}

TEST(Water, IsSwumAndDivedThrough) {
  Yard yard;
  yard.box({-4, -6, -2}, {2, 0, 2});
  yard.box({2, -7, -2}, {14, -6, 2});
  yard.box({14, -6, -2}, {20, 0, 2});
  yard.zone("water", {2, -6, -2}, {14, -0.3, 2});
  EXPECT_TRUE(Yard{yard}.arrives(home, {17, 0, 0}));
  yard.box({7, -3, -9}, {9, 9, 9});
  EXPECT_TRUE(Yard{yard}.arrives(home, {17, 0, 0}));
  must(yard.settings.set("abilities.underwater.enabled", false));
  EXPECT_FALSE(yard.query().can_reach(home, {17, 0, 0}));
}

TEST(ABelt, ThatIsFasterThanTheCharacterIsNotWalkedOn) {
  for (const Vec3 belt : {Vec3{-12, 0, 0}, Vec3{0, 0, -12}}) {
    Yard yard;
    yard.box({-3, -1, -2}, {3, 0, 8});
    yard.box({3, -1, -2}, {15, 0, 2}, {.conveyor = belt});
    yard.box({3, -1, 5}, {15, 0, 8});
    yard.box({15, -1, -2}, {19, 0, 8});
    EXPECT_TRUE(yard.arrives({}, {17, 0, 0})) << belt.x;
  }
}

TEST(ABelt, ThatIsSlowIsWalkedOn) {
  Yard yard;
  yard.floor(-3, 3);
  yard.box({3, -1, -3}, {15, 0, 3}, {.conveyor = {-2, 0, 0}});
  yard.floor(15, 19);
  EXPECT_TRUE(yard.arrives({}, {17, 0, 0}, Links{}));
}

TEST(AOneWayPlatform, IsWalkedUnderAndJumpedThrough) {
  for (const char* preset : {"retro_platformer", "modern_platformer"}) {
    Yard yard{preset};
    yard.floor(-9, 9, 9);
    yard.box({2, 1.1, -2}, {6, 1.2, 2}, {.one_way = true});
    // The upper of these two is out of reach from the floor.
    yard.box({-7, 2.1, -2}, {-3, 2.2, 2}, {.one_way = true});
    yard.box({-7, 4.3, -2}, {-3, 4.4, 2}, {.one_way = true});
    EXPECT_EQ(yard.query().find_path({}, {8, 0, 0}).waypoints.size(), 2U) << preset;
    EXPECT_TRUE(yard.arrives({}, {4, 0, 0}, Links{})) << preset;
    EXPECT_TRUE(yard.arrives({}, {4, 1.2, 0})) << preset;
    EXPECT_TRUE(yard.arrives({}, {-5, 4.4, 0})) << preset;
  }
}

TEST(ALift, IsWaitedForAndRidden) {
  for (const double pause : {0.0, 1.5}) {
    Yard yard{"arena_shooter"};
    yard.floor(-4, 2);
    yard.box({4.5, -1, -3}, {10, 6, 3});
    const Shape deck = must(Shape::box({1.2, 0.1, 1.2}));
    const Vec3 low{3.25, -0.1, 0};
    yard.options.lifts = {{50, deck, {{low}, {low + Vec3{0, 6, 0}}}, 1.5, 4}};
    yard.query();
    must(yard.world.add(deck, {.id = 50, .pose = {low + Vec3{0, 6, 0}}}));
    yard.before_tick = [&](Character& /*character*/, double time) {
      const double phase = std::fmod(time, 8 + 2 * pause);
      const double height = std::clamp(std::fabs(phase - 4 - pause / 2) - pause / 2, 0.0, 4.0) * 1.5;
      must(yard.world.move(50, {low + Vec3{0, height, 0}}));
    };
    EXPECT_TRUE(yard.arrives(home, {8, 6, 0}, Links{"lift"})) << pause;
  }
}

TEST(ACharacterOfAnySize, MakesTheSameJourney) {
  for (const double scale : {0.1, 5.0}) {
    Yard yard;
    must(yard.settings.set("body.scale", scale));
    yard.box(Vec3{-4, -1, -3} * scale, Vec3{4, 0, 3} * scale);
    yard.box(Vec3{6, -1, -3} * scale, Vec3{10, 0, 3} * scale);
    yard.box(Vec3{10, -1, -3} * scale, Vec3{14, 2, 3} * scale);
    const Trip trip = yard.travel(home, Vec3{12, 2, 0} * scale);
    EXPECT_EQ(trip.links, (Links{"climb", "jump"})) << scale;
    EXPECT_LT(length(trip.end / scale - Vec3{12, 2, 0}), 0.4) << scale;
  }
}

}  // namespace
}  // namespace surefoot::test
