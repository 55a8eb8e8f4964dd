#include <gtest/gtest.h>

#include "crowd/throng.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 east{1, 0, 0};

TEST(Weight, AGiantIsNotSlowedByARatWhichItPushesAside) {
  Throng scene;
  must(scene.settings.set("body.scale", 4));
  const ColliderId giant = scene.add({-10, 0, 0});
  must(scene.settings.set("body.scale", 0.2));
  const ColliderId rat = scene.add({});
  scene.head(giant, east);
  scene.run_for(1);
  EXPECT_NEAR(length(scene.at(giant) - Vec3{-10 + 4 * 5, 0, 0}), 0, 0.003);
  EXPECT_GT(std::abs(scene.at(rat).z), 0.05);
  EXPECT_LT(length(scene.at(rat)), 3);
}

TEST(Weight, ALighterCharacterIsStoppedAndMovesNobody) {
  Throng scene;
  const ColliderId light = scene.add({-2, 0, 0});
  must(scene.settings.set("body.weight", 1000));
  const ColliderId heavy = scene.add({});
  scene.head(light, east);
  scene.run_for(2);
  EXPECT_NEAR(scene.at(light).x, -0.6, 0.003);
  EXPECT_NEAR(length(scene.at(heavy)), 0, 0.002);
}

TEST(Weight, AnIdleCompanionLetsThePlayerThroughACorridorOfAnyWidth) {
  for (const double half_width : {0.35, 0.5, 1.0}) {
    Throng scene;
    must(scene.world.add_box({-20, 0, half_width}, {20, 3, 2}));
    must(scene.world.add_box({-20, 0, -2}, {20, 3, -half_width}));
    const ColliderId player = scene.add({-3, 0, 0});
    must(scene.settings.set("body.gives_way", true));
    const ColliderId companion = scene.add({});
    scene.head(player, east);
    scene.run_for(2);
    EXPECT_NEAR(scene.at(player).x, -3 + 2 * 5, 0.003) << half_width;
    EXPECT_LT(std::abs(scene.at(companion).x), 1) << "it is not driven down the corridor";
    EXPECT_LE(std::abs(scene.at(companion).z), half_width - 0.3 + 0.001);
  }
}

TEST(Weight, AnIdleCompanionIsNeverPushedOffALedge) {
  Throng scene;
  must(scene.world.add_box({-20, 0, -0.3}, {20, 5, 0.3}));
  const ColliderId player = scene.add({-3, 5, 0});
  must(scene.settings.set("body.gives_way", true));
  const ColliderId companion = scene.add({0, 5, 0.1});
  scene.head(player, east);
  scene.run_for(3);
  EXPECT_NEAR(scene.at(player).x, -3 + 3 * 5, 0.003);
  EXPECT_NEAR(scene.at(companion).y, 5, 0.003);
}

TEST(Weight, ACompanionThatWalksBlocksAsAnyOtherDoes) {
  Throng scene;
  const ColliderId player = scene.add({-2, 0, 0});
  must(scene.settings.set("body.gives_way", true));
  const ColliderId companion = scene.add({2, 0, 0});
  scene.head(player, east);
  scene.head(companion, -east);
  scene.run_for(1);
  EXPECT_GE(scene.nearest, 0.6 - 0.001);
}

}  // namespace
}  // namespace surefoot::test
