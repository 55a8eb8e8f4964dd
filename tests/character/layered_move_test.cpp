#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

using requests::jump_to;
using requests::move_at;
using requests::move_to;
using requests::radial_push;

class LayeredMoves : public testing::TestWithParam<std::string> {
 protected:
  Scene scene = Scene{60, GetParam()}.floor({.id = 1}).tick(5);

  bool runs_out(Name move) {
    return scene.run_until([&] { return !scene.hero().view().has_layered_move(move); });
  }
};
INSTANTIATE_TEST_SUITE_P(Presets, LayeredMoves, testing::ValuesIn(presets::names()),
                         [](const auto& given) { return given.param; });

TEST_P(LayeredMoves, AWalkEndsOnItsMarkOnTimeAndStaysThere) {
  scene.move(1, 0).ask({move_to("scene", {3, 0, -4}, 2, {1, 0, 0}, 1)}).tick(59);
  EXPECT_NEAR(length(scene.position() - Vec3{1.5, 0, -2}), 0, 0.002);
  EXPECT_NEAR(scene.hero().animator().speed, 2.5, 0.01);
  EXPECT_TRUE(scene.hero().animator().moving);
  scene.move(0, 0).tick(60);
  ASSERT_EQ(scene.count(EventType::move_ended, "scene"), 1);
  EXPECT_LT(scene.events(EventType::move_ended).front().value, 0.002);
  scene.run_for(1);
  EXPECT_NEAR(length(scene.position() - Vec3{3, 0, -4}), 0, 0.002);
  EXPECT_NEAR(scene.hero().yaw(), -90, 0.01);
}

TEST_P(LayeredMoves, AJumpClearsItsHeightAndLandsOnItsPoint) {
  scene.box({-1, 0, -9}, {1, 2, -7}).ask({jump_to("leap", {0, 2, -8}, 1.5, scene.last_added())});
  ASSERT_TRUE(runs_out("leap"));
  scene.run_for(0.5);
  EXPECT_NEAR(scene.apex(), 3.5, 0.02);
  EXPECT_NEAR(length(scene.position() - Vec3{0, 2, -8}), 0, 0.03);
  EXPECT_TRUE(scene.grounded());
}

TEST_P(LayeredMoves, AnAddedVelocityMovesByItsIntegralAndShowsInTheAnimator) {
  scene.ask({move_at("wind", {2, 0, 0}, 0.505)}).tick(10);
  EXPECT_NEAR(scene.hero().animator().speed, 2, 1e-6);
  scene.run_for(1);
  EXPECT_NEAR(scene.position().x, 1.01, 1e-6);
}

TEST_P(LayeredMoves, AWallStopsEveryKindAndTheEventSaysHowFarShort) {
  scene.box({-50, 0, -3.1}, {50, 50, -3});
  const Vec3 beyond{0, 0, -10};
  for (const Request& request :
       {move_to("it", beyond, 0.1), jump_to("it", beyond, 1),
        move_at("it", {0, 0, -200}, 0.5, Blend::replace), radial_push("it", {0, 1, 5}, 200, 0, 0.5)}) {
    scene.log.clear();
    scene.ask({request});
    ASSERT_TRUE(runs_out("it"));
    const Hull hull = scene.hero().hull();
    EXPECT_NEAR(scene.position().z, -3 + std::max(hull.radius, hull.length / 2), 0.005);
    const bool has_destination = request.point == beyond;
    EXPECT_NEAR(scene.events(EventType::move_ended).at(0).value,
                has_destination ? length(beyond - scene.position()) : 0, 1e-6);
    scene.run_for(1);
  }
}

TEST_P(LayeredMoves, AnUpdraftLiftsAtItsOwnSpeedWithOneTakeOff) {
  scene.ask({move_at("updraft", {0, 0.5, 0}, 3)}).tick(179);
  EXPECT_NEAR(scene.position().y, 1.5, 0.01);
  EXPECT_EQ(scene.count(EventType::left_ground), 1);
  scene.run_for(2);
  EXPECT_EQ(scene.count(EventType::landed), 1);
}

TEST_P(LayeredMoves, AnArrivalOnASlopeLeavesNoDistance) {
  const Quat tilt = rotation_about({1, 0, 0}, 30);
  must(scene.world.add(must(Shape::box({5, 0.5, 9})),
                       {.pose = {Vec3{0, 0, -2} + rotate(tilt, {0, -0.5, 0}), tilt}}));
  scene.ask({move_to("scene", Vec3{0, 0, -2} + rotate(tilt, {0, 0, -4}), 2)});
  ASSERT_TRUE(runs_out("scene"));
  EXPECT_LT(scene.events(EventType::move_ended).at(0).value, 0.005);
}

TEST(LayeredMove, APushFromTheCharactersOwnCentreGoesBackward) {
  auto scene = Scene{}.floor().tick().ask({radial_push("blast", {}, 2, 0, 1)}).run_for(1.5);
  EXPECT_NEAR(length(scene.position() - Vec3{0, 0, 2}), 0, 0.002);
}

TEST(LayeredMove, IsAddedToTheWalkOrReplacesIt) {
  for (const Blend blend : {Blend::add, Blend::replace}) {
    auto scene = Scene{}.floor().move(0, 1).ask({move_at("gust", {3, 0, 0}, 1, blend)}).tick(59);
    EXPECT_NEAR(scene.position().x, 3, 1e-6);
    EXPECT_NEAR(scene.position().z, blend == Blend::add ? -5 : 0, 1e-6);
  }
}

TEST(LayeredMove, ARadialPushFallsOffWithDistance) {
  // The distance r follows dr/dt = 4 (1 - r / 4), from r = 1.
  auto scene = Scene{240}.floor().ask({radial_push("blast", {-1, 0.9, 0}, 4, 4, 1)}).run_for(1.5);
  EXPECT_NEAR(scene.position().x + 1, 4 - 3 * std::exp(-1), 0.005);
  EXPECT_TRUE(scene.grounded());
}

TEST(LayeredMove, AMarkOnATurntableTurnsWithIt) {
  auto scene = Scene{}.box({-6, -1, -6}, {6, 0, 6}, {.id = 1}).tick();
  const Vec3 centre = scene.world.collider(1)->pose.position;
  scene.before_tick = [&](Scene& it, double) {
    must(it.world.move(1, {centre, rotation_about({0, 1, 0}, 0.75) * it.world.collider(1)->pose.rotation}));
  };
  // In 120 ticks the table takes a quarter turn to the left.
  scene.hero().request(scene.world, move_to("seat", {0, 0, -4}, 2, {0, 0, -1}, 1));
  scene.tick(120);
  EXPECT_NEAR(length(scene.position() - Vec3{-4, 0, 0}), 0, 0.002);
  EXPECT_NEAR(scene.hero().yaw(), 90, 0.01);
}

TEST(LayeredMove, ATeleportOrARemovalEndsIt) {
  auto scene =
      Scene{}.floor().ask({move_at("wind", {1, 0, 0}, 0), move_to("scene", {0, 0, -9}, 5, {}, 0)}).tick(9);
  scene.ask({requests::remove("wind")});
  scene.hero().teleport({20, 0, 0});
  scene.run_for(1);
  EXPECT_NEAR(length(scene.position() - Vec3{20, 0, 0}), 0, 0.002);
  EXPECT_EQ(scene.count(EventType::move_ended), 2);
}

TEST(LayeredMove, ABadOneInAnInputRaisesAnEventAndTheTickGoesOn) {
  auto scene = Scene{}.floor().move(0, 1).ask({move_to("scene", {1, 0, 0}, 0)});
  EXPECT_EQ(scene.count(EventType::request_refused, "scene"), 1);
  EXPECT_NEAR(scene.velocity().z, -5, 1e-9);
}

}  // namespace
}  // namespace surefoot::test
