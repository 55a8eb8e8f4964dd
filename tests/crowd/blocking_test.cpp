#include <gtest/gtest.h>

#include "crowd/throng.hpp"

namespace surefoot::test {
namespace {

constexpr double mm = 1e-3;

/// Hard case 42, for each tick rate, turn of the scene and hull.
class CharacterAgainstCharacter : public testing::TestWithParam<std::tuple<int, int, const char*>> {
 protected:
  Throng scene{static_cast<double>(std::get<0>(GetParam())), std::get<2>(GetParam())};
  Quat turn = rotation_about({0, 1, 0}, std::get<1>(GetParam()));
  Vec3 east = rotate(turn, {1, 0, 0});
  /// From a hull's axis to a wall that faces east.
  double half_width = std::get<2>(GetParam()) == std::string{"box"} ? 0.3 * (east.x - east.z) : 0.3;

  void wall_at(double x) { must(scene.world.add_box({x, 0, -20}, {x + 1, 3, 20}, {.pose = {{}, turn}})); }
};

INSTANTIATE_TEST_SUITE_P(Crowd, CharacterAgainstCharacter,
                         testing::Combine(testing::Values(30, 60, 240), testing::Values(0, 17, 45),
                                          testing::Values("capsule", "box")));

TEST_P(CharacterAgainstCharacter, TwoWhoMeetHeadOnTouchAndCanPart) {
  const ColliderId a = scene.add(east * -2);
  const ColliderId b = scene.add(east * 2);
  scene.head(a, east);
  scene.head(b, -east);
  scene.run_for(1.5);
  EXPECT_GE(scene.nearest, 0.6 - mm);
  EXPECT_LE(scene.nearest, 0.6 * std::sqrt(2) + mm);
  EXPECT_LE(scene.apex, mm);

  const Vec3 away = normalized(scene.at(a) - scene.at(b));
  const double before = scene.apart(a, b);
  scene.head(a, away);
  scene.head(b, -away);
  scene.run_for(1);
  EXPECT_GT(scene.apart(a, b), before + 2);
}

TEST_P(CharacterAgainstCharacter, TwoOnOneSpotAreEasedApartOnTheLevel) {
  const ColliderId a = scene.add(east);
  const ColliderId b = scene.add(east);
  scene.run_for(scene.dt);
  EXPECT_LE(length(scene.at(a) - east), 3 * scene.dt + mm);
  scene.run_for(1);
  EXPECT_GE(scene.apart(a, b), 0.6 - mm);
  EXPECT_LE(scene.apart(a, b), 0.9);
  EXPECT_LE(scene.apex, mm);
  EXPECT_EQ(scene.crowd.character(a)->velocity(), Vec3{});
}

TEST_P(CharacterAgainstCharacter, TwoOnOneSpotByAWallStayOutOfIt) {
  wall_at(half_width);
  const ColliderId a = scene.add({});
  const ColliderId b = scene.add({});
  scene.run_for(2);
  EXPECT_GE(scene.apart(a, b), 0.6 - mm);
  EXPECT_LE(std::max(dot(scene.at(a), east), dot(scene.at(b), east)), mm);
}

TEST_P(CharacterAgainstCharacter, OneDroppedOnAnotherSlidesOff) {
  const ColliderId under = scene.add(east);
  const ColliderId over = scene.add(east + Vec3{0, 4, 0});
  scene.run_for(2);
  EXPECT_NEAR(scene.at(over).y, 0, mm);
  EXPECT_GE(scene.apart(under, over), 0.6 - mm);
  EXPECT_LE(length(scene.at(under) - east), mm);
}

TEST_P(CharacterAgainstCharacter, StandingOnHeadsIsASetting) {
  must(scene.crowd.configure({.stand_on_heads = true}));
  const ColliderId under = scene.add(east);
  const ColliderId over = scene.add(east + Vec3{0, 4, 0});
  scene.run_for(2);
  EXPECT_NEAR(scene.at(over).y, 1.8, mm);
  EXPECT_TRUE(scene.crowd.character(over)->grounded());
  EXPECT_EQ(scene.crowd.character(over)->ground().collider, under);

  scene.head(under, east);
  scene.run_for(2);
  EXPECT_GT(dot(scene.at(under), east), 4);
  EXPECT_NEAR(scene.at(over).y, 0, mm);
}

TEST_P(CharacterAgainstCharacter, OnePinnedToAWallIsNotMoved) {
  wall_at(half_width);
  const ColliderId pinned = scene.add({});
  const ColliderId bully = scene.add(east * -2);
  for (int i = 0; i < 20; ++i) {
    scene.head(bully, -scene.at(bully));
    scene.run_for(0.1);
  }
  EXPECT_GE(scene.nearest, 0.6 - mm);
  EXPECT_LE(scene.apart(pinned, bully), 0.9);
  EXPECT_LE(length(scene.at(pinned)), mm);
}

TEST_P(CharacterAgainstCharacter, ASpawnFarAwayLeavesAnIdleOneStill) {
  const ColliderId idle = scene.add(east);
  scene.run_for(0.2);
  const Vec3 before = scene.at(idle);
  scene.add(east * 21);
  scene.run_for(0.5);
  EXPECT_EQ(scene.at(idle), before);
}

TEST(Crowd, AContactNamesTheOtherCharacter) {
  Throng scene;
  const ColliderId walker = scene.add({});
  const ColliderId post = scene.add({2, 0, 0});
  scene.head(walker, {1, 0, 0});
  scene.run_for(1);
  EXPECT_NEAR(scene.at(walker).x, 1.4, mm);
  ASSERT_FALSE(scene.crowd.character(walker)->contacts().empty());
  EXPECT_EQ(scene.crowd.character(walker)->contacts()[0].collider, post);
}

/// Walks one character at another, 2 m away, and says whether it got through and left it in place.
bool passes(Throng& scene, ColliderId walker, ColliderId post) {
  scene.head(walker, {1, 0, 0});
  scene.run_for(2);
  return scene.at(walker).x > 3 && length(scene.at(post) - Vec3{2, 0, 0}) < mm;
}

TEST(Crowd, IgnoringIsMutual) {
  for (const bool walker_ignores : {false, true}) {
    Throng scene;
    const ColliderId walker = scene.add({});
    const ColliderId post = scene.add({2, 0, 0});
    scene.crowd.character(walker_ignores ? walker : post)->ignore(walker_ignores ? post : walker);
    EXPECT_TRUE(passes(scene, walker, post));
  }
}

TEST(Crowd, ALayerThatIsNotSolidIsPassedThrough) {
  Throng scene;
  const ColliderId post = scene.add({2, 0, 0}, {.layer = "allies"});
  must(scene.settings.set("motor.solid_layers", "default"));
  EXPECT_TRUE(passes(scene, scene.add({}), post));
}

class Ghost final : public Ability {
 public:
  void describe(const View& /*view*/, Condition& condition) const override { condition.solid = false; }
};

TEST(Crowd, OneThatIsNotSolidIsPassedThroughAndPassesThrough) {
  for (const bool walker_is_ghost : {false, true}) {
    Throng scene;
    scene.settings.add_kind(AbilityKind{"ghost", "", [] { return std::make_unique<Ghost>(); }});
    must(scene.settings.set({{"abilities.ghost.type", "ghost"}, {"abilities.ghost.concurrent", true}}));
    const ColliderId walker = scene.add({});
    const ColliderId post = scene.add({2, 0, 0});
    ASSERT_FALSE(scene.crowd.character(walker_is_ghost ? walker : post)->start(scene.world, "ghost"));
    EXPECT_TRUE(passes(scene, walker, post));
  }
}

TEST(Crowd, OneSlightlyInsideAnotherCannotWalkOnThrough) {
  Throng scene;
  must(scene.crowd.configure({.separation_speed = 0}));
  const ColliderId walker = scene.add({1.5, 0, 0});
  scene.add({2, 0, 0});
  scene.head(walker, {1, 0, 0});
  scene.run_for(1);
  EXPECT_NEAR(scene.at(walker).x, 1.5, 2 * mm);
}

TEST(Crowd, OneAtRestMakesRoomForANewcomer) {
  Throng scene;
  const ColliderId idle = scene.add({});
  scene.run_for(1);
  const ColliderId newcomer = scene.add({0.2, 0, 0});
  scene.run_for(1);
  EXPECT_LT(scene.at(idle).x, -0.1);
  EXPECT_NEAR(scene.apart(idle, newcomer), 0.6, mm);
}

TEST(Crowd, FiftyOnOneSpotAllFindRoom) {
  Throng scene;
  for (int i = 0; i < 50; ++i) {
    scene.add({});
  }
  scene.run_for(5);
  EXPECT_GE(scene.nearest_now(), 0.6 - mm);
  EXPECT_LE(scene.apex, mm);
}

class CountingWorld final : public GeometrySource {
 public:
  explicit CountingWorld(const World& world) : world_{world} {}
  void gather(const Bounds& box, Gatherer& out) const override {
    ++questions;
    world_.gather(box, out);
  }
  [[nodiscard]] bool may_have_triggers(const Bounds& /*box*/) const override { return false; }
  [[nodiscard]] bool may_have_movers() const override { return false; }

  mutable int questions = 0;

 private:
  const World& world_;
};

/// Hard case 45. On one spot, 150 are more than a near set holds at once.
TEST(Crowd, AThrongInACornerStaysInsideItsWallsAtABoundedCost) {
  for (const auto& [count, spacing] : {std::pair{50, 0.8}, {150, 0.0}}) {
    Throng scene;
    must(scene.world.add_box({-0.01, 0, -1}, {0, 3, 50}));
    must(scene.world.add_box({-1, 0, -0.01}, {50, 3, 0}));
    for (int i = 0; i < count; ++i) {
      const int row = i / 7;
      const Vec3 feet{0.5 + spacing * (i % 7), 0, 0.5 + spacing * row};
      scene.head(scene.add(feet), -feet);
    }
    const CountingWorld counted{scene.world};
    for (int tick = 0; tick < 180; ++tick) {
      scene.crowd.step(counted, scene.dt);
      ASSERT_LE(std::exchange(counted.questions, 0), 24 * count);
      ASSERT_GE(spacing > 0 ? scene.nearest_now() : 0.6, 0.6 - mm);
      for (const Character& character : scene.crowd.characters()) {
        ASSERT_GE(std::min(character.position().x, character.position().z), 0.3 - mm);
        ASSERT_NEAR(character.position().y, 0, mm);
      }
    }
  }
}

TEST(Crowd, RidersWhoTouchKeepTheirPlacesOnAPlatform) {
  for (const double speed : {-6.0, 6.0}) {
    Throng scene;
    const ColliderId platform = must(scene.world.add_box({-3, 1, -3}, {3, 2, 3}));
    for (int i = 0; i < 3; ++i) {
      scene.add({0.6 * i, 2, 0});
    }
    scene.run_for(0.1);
    for (int tick = 1; tick <= 120; ++tick) {
      must(scene.world.move(platform, {{speed * tick * scene.dt, 1.5, 0}}));
      scene.run_for(scene.dt);
    }
    for (int i = 0; i < 3; ++i) {
      EXPECT_NEAR(scene.crowd.characters()[i].position().x, 2 * speed + 0.6 * i, mm);
    }
  }
}

TEST(Crowd, AMoverPushesARowWithoutCrushingIt) {
  Throng scene;
  const ColliderId ram = must(scene.world.add_box({-2, 0, -3}, {-1, 2, 3}));
  const ColliderId first = scene.add({});
  const ColliderId second = scene.add({0.6, 0, 0});
  for (int tick = 1; tick <= 180; ++tick) {
    must(scene.world.move(ram, {{-1.5 + tick * scene.dt, 1, 0}}));
    scene.run_for(scene.dt);
    ASSERT_EQ(scene.crowd.character(first)->events().find(EventType::crushed), nullptr);
  }
  scene.world.begin_tick();
  scene.run_for(0.5);
  EXPECT_NEAR(scene.at(first).x, 2.3, mm);
  EXPECT_NEAR(scene.at(second).x, 2.9, 2 * mm);
}

TEST(Crowd, HullsWithDifferentUpsBlockAndSeparate) {
  Throng scene;
  const ColliderId upright = scene.add({});
  must(scene.settings.set("motor.up", Value::list({0, 1, 0.05})));
  const ColliderId tilted = scene.add({0.2, 0.01, 0});
  scene.run_for(1);
  EXPECT_GT(scene.apart(upright, tilted), 0.59);
  scene.head(upright, scene.at(tilted) - scene.at(upright));
  scene.nearest = 1;
  scene.run_for(0.3);
  EXPECT_GT(scene.nearest, 0.55);
}

}  // namespace
}  // namespace surefoot::test
