// Other players' characters: restored states, display states and the interpolator.
#include <map>

#include "rollback/yard.hpp"
#include "support/hero.hpp"

namespace surefoot::test {
namespace {

auto values_of(const Animator& it) {
  return std::tuple{
      it.forward,         it.sideways, it.speed,         it.moving,           it.yaw,
      it.pitch,           it.height,   it.ability_index, it.ability_int_data, it.ability_float_data,
      it.ability_changed, it.state,    it.enter_status};
}

/// Plays the yard, and calls `watch` after each tick.
void play_yard(const Blueprint& blueprint,
               const std::function<void(const Character&, const World&, std::uint32_t)>& watch) {
  Yard yard{blueprint, 10 * Yard::ticks_at_a_place};
  yard.add_control();
  Character hero{blueprint};
  for (int tick = 0; tick < std::ssize(yard.cues) && !testing::Test::HasFailure(); ++tick) {
    Yard::move_movers(yard.world, tick);
    yard.step(hero, yard.world, tick);
    watch(hero, yard.world, static_cast<std::uint32_t>(tick));
  }
}

class Remote : public testing::TestWithParam<std::string> {
 protected:
  Blueprint blueprint = GetParam() == "hero" ? must(sixty_abilities().compile()) : preset(GetParam());
};
INSTANTIATE_TEST_SUITE_P(Presets, Remote, testing::ValuesIn(presets::names()),
                         [](const auto& given) { return given.param; });
INSTANTIATE_TEST_SUITE_P(SixtyAbilities, Remote, testing::Values("hero"));

TEST_P(Remote, ARestoredStateAnimatesAsTheOriginalDoes) {
  Character remote{blueprint};
  play_yard(blueprint, [&](const Character& hero, const World&, std::uint32_t tick) {
    remote.restore(must(read_snapshot(write_snapshot(hero, SnapshotForm::compact), blueprint)));
    EXPECT_EQ(values_of(remote.animator()), values_of(hero.animator())) << "tick " << tick;
    EXPECT_EQ(remote.marks().hit, hero.marks().hit) << "tick " << tick;
  });
}

TEST_P(Remote, ADisplayStateFitsIn32BytesAndLosesOnlyRounding) {
  play_yard(blueprint, [&](const Character& hero, const World& world, std::uint32_t tick) {
    const DisplayState sent = display_of(hero, 70'000 + tick, world);
    const Bytes bytes = write_display(sent, blueprint);
    ASSERT_LE(bytes.size(), 32U);
    const DisplayState got = must(read_display(bytes, blueprint, 60'000));
    EXPECT_EQ(std::tuple(got.tick, got.mover, got.active, got.grounded),
              std::tuple(sent.tick, sent.mover, hero.state().active, hero.grounded()));
    EXPECT_LT(length(got.position - sent.position), 0.001);
    EXPECT_LT(std::abs(wrap_degrees(got.yaw - sent.yaw)), 0.05);
    EXPECT_NEAR(got.animator.speed, hero.animator().speed, 1.0 / 32);
    EXPECT_EQ(got.animator.ability_index, hero.animator().ability_index);
    EXPECT_EQ(got.animator.moving, hero.animator().moving);
    EXPECT_EQ(got.hand.has_value(), hero.marks().hit.has_value());
  });
}

TEST(DisplayState, OfAResizedCharacterIsReadRightWithItsOldSettings) {
  for (const double scale : {0.1, 1.1, 4.5}) {
    const Character hero{preset("default", {{"body.scale", scale}}), {100, 0, 100}};
    const DisplayState got =
        must(read_display(write_display(display_of(hero, 0), hero.blueprint()), preset("default"), 0));
    EXPECT_LT(length(got.position - hero.position()), 0.001);
    EXPECT_NEAR(got.height / scale, 1.8, 0.01);
  }
}

TEST(Interpolator, IsNotReadyUntilTheClientHasTheMover) {
  Interpolator drawn{preset("default"), Yard::dt};
  drawn.add({.mover = 7, .position = {1, 0, 0}, .height = 1.8});
  World world;
  drawn.advance(Yard::dt, world);
  EXPECT_FALSE(drawn.ready());
  must(world.add(must(Shape::sphere(1)), {.id = 7, .pose = {{500, 0, 0}}}));
  drawn.advance(Yard::dt, world);
  EXPECT_EQ(drawn.pose().position, (Vec3{501, 0, 0}));
}

TEST(DisplayState, AnyBytesAreRefusedOrDrawnAtAFinitePlace) {
  const Blueprint blueprint = preset("traversal_adventure");
  std::mt19937 random{3};
  Interpolator drawn{blueprint, Yard::dt};
  int accepted = 0;
  for (std::uint32_t round = 0; round < 40'000; ++round) {
    Bytes bytes(random() % 35);
    std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<std::uint8_t>(random()); });
    if (const Result<DisplayState> display = read_display(bytes, blueprint, round)) {
      drawn.add(*display);
      drawn.advance(Yard::dt);
      ASSERT_TRUE(is_finite(drawn.pose().position));
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 50);
}

/// Sends a scene's character to an interpolator 20 times a second, 9 to 12 ticks late, and loses one update
/// in five.
struct Spectator {
  explicit Spectator(Scene& scene) : drawn{scene.hero().blueprint(), scene.dt()} {
    scene.after_tick = [this](Scene& it) { see(it); };
  }

  void see(Scene& scene) {
    const auto tick = static_cast<std::uint32_t>(scene.ticks());
    const Blueprint& blueprint = drawn.blueprint();
    if (tick % 3 == 0 && random() % 5 != 0) {
      in_flight.emplace(tick + 9 + random() % 4,
                        write_display(display_of(scene.hero(), tick, scene.world), blueprint));
    }
    for (; !in_flight.empty() && in_flight.begin()->first <= tick; in_flight.erase(in_flight.begin())) {
      drawn.add(must(read_display(in_flight.begin()->second, blueprint, tick)));
    }
    for (const Event& event : drawn.advance(scene.dt(), scene.world)) {
      ++counts[event.type];
    }
  }

  Interpolator drawn;
  std::multimap<std::uint64_t, Bytes> in_flight;
  std::map<EventType, int> counts;
  std::mt19937 random{11};
};

TEST(Interpolator, DrawsARunnerSmoothlyAtTheTickThatItNames) {
  auto scene = Scene{}.floor().move(0, 1);
  const Spectator spectator{scene};
  const Interpolator& drawn = spectator.drawn;
  scene.run_for(3);
  int uneven = 0;
  for (int tick = 0; tick < 900; ++tick) {
    const double before = drawn.pose().position.z;
    scene.tick();
    const double speed = (before - drawn.pose().position.z) / scene.dt();
    ASSERT_GE(speed, 0);
    uneven += std::abs(speed - 5) > 1 ? 1 : 0;
    ASSERT_NEAR(drawn.pose().position.z, -5 * drawn.tick() * scene.dt(), 0.002);
    ASSERT_LT(scene.ticks() - drawn.tick(), 30);
    ASSERT_TRUE(drawn.animator().moving);
  }
  EXPECT_LT(uneven, 900 / 20);
}

TEST_P(Remote, ARiderIsDrawnOnItsSpotOfAPitchingDeck) {
  Scene scene;
  scene.settings = blueprint.settings();
  scene.box({-9, -1, -9}, {9, 0, 9}, {.id = 1}).spawn({6, 0, 6}).tick(2);
  const Vec3 centre = scene.world.collider(1)->pose.position;
  const auto on_deck = [&](Vec3 point) { return to_local(scene.world.collider(1)->pose, point); };
  scene.before_tick = [&](Scene& it, double time) {
    must(
        it.world.move(1, {centre + Vec3{8 * time, 0, 0}, rotation_about({1, 0, 0}, 8 * std::sin(2 * time))}));
  };
  const Spectator spectator{scene};
  scene.run_for(1);
  for (int tick = 0; tick < 600; ++tick) {
    scene.tick();
    ASSERT_LT(length(on_deck(spectator.drawn.pose().position) - on_deck(scene.position())), 0.01);
  }
}

TEST(Interpolator, TellsEachJumpAndLandingOnceDespiteLoss) {
  auto scene = Scene{}.rig().floor();
  Spectator spectator{scene};
  scene.run_for(1);
  for (int jump = 0; jump < 20; ++jump) {
    scene.press("jump").run_for(0.9);
  }
  scene.run_for(1);
  EXPECT_EQ(spectator.counts[EventType::jumped], 20);
  EXPECT_EQ(spectator.counts[EventType::landed], 20);
}

TEST(Interpolator, ShowsATeleportAsAJumpAndAHangWithItsHands) {
  auto scene = Scene{60, "traversal_adventure"}
                   .floor()
                   .box({-5, 0, -5}, {5, 3.1, -1})
                   .box({-5, 3.1, -5}, {5, 6, -1.15})
                   .spawn({0, 0, 50});
  const Spectator spectator{scene};
  scene.run_for(1).hero().teleport({});
  for (int tick = 0; tick < 60; ++tick) {
    scene.tick();
    ASSERT_NEAR(std::abs(spectator.drawn.pose().position.z - 25), 25, 0.002);
  }
  scene.move(0, 1).run_for(0.3).hold("jump");
  ASSERT_TRUE(scene.run_until([&] { return scene.active("hang"); }, 3));
  scene.release("jump").move(0, 0).run_for(2);
  EXPECT_TRUE(spectator.drawn.active("hang"));
  EXPECT_LT(length(spectator.drawn.hand().value_or(Vec3{}) - Vec3{0, 3.1, -1}), 0.1);
}

}  // namespace
}  // namespace surefoot::test
