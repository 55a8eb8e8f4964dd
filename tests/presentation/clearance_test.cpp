#include "presentation/film.hpp"

namespace surefoot::test {
namespace {

/// A rig beside a wall whose face is at z = -1.
class Clearance : public Figures {
 protected:
  Clearance() { scene.floor(); }

  /// Finds how deep the toes, heels, knees and palms go into the wall or the floor.
  void watch(double seconds) {
    film(scene, seconds, [&](const Frame& frame) {
      const BodyPose& pose = draw(scene, frame);
      const Humanoid& map = rig.humanoid();
      for (std::size_t side = 0; side < 2; ++side) {
        // The mannequin's toe bone is 2 cm above its sole, and its toes are 8 cm long.
        const Vec3 toes = to_world(rig.world_pose(map.toes[side]), {0, -0.02, 0.08});
        const Vec3 heel = to_world(rig.world_pose(map.legs[side].end), {0, -0.09, -0.04});
        for (const Vec3 point :
             {toes, heel, rig.world_pose(map.legs[side].lower).position, pose.hands[side].position}) {
          deepest = std::max(deepest, -1 - point.z);
        }
        lowest = std::min({lowest, toes.y, heel.y});
      }
    });
  }

  void expect_feet_on_the_wall(State state) {
    EXPECT_EQ(rig.pose().description.state, state);
    for (const Limb& foot : rig.pose().feet) {
      EXPECT_TRUE(foot.planted);
      EXPECT_NEAR(foot.position.z, -1, 0.01);
    }
  }

  Scene scene{60, "traversal_adventure"};
  double deepest = 0;
  double lowest = 0;
};
INSTANTIATE_TEST_SUITE_P(All, Clearance, testing::Values(Figure::rig_with_clips, Figure::rig_without_clips));

TEST_P(Clearance, ToesLieAlongTheWallInAHang) {
  scene.box({-9, 0, -9}, {9, 3, -1}).move(0, 1);
  watch(0.5);
  scene.hold("jump").move(0, 0);
  watch(1.5);
  deepest = 0;
  scene.release("jump").move(1, 0);
  watch(1.5);
  scene.move(0, 0);
  watch(1);
  expect_feet_on_the_wall(State::hang);
  EXPECT_LT(deepest, 0.015);
}

TEST_P(Clearance, ToesLieAlongTheWallBehindALadder) {
  scene.box({-9, 0, -9}, {9, 9, -1}).zone("climb", {-0.4, 0, -1}, {0.4, 9, -0.5}).move(0, 1);
  watch(1);
  deepest = 0;
  watch(2);
  scene.move(0, 0);
  watch(1);
  expect_feet_on_the_wall(State::climb);
  EXPECT_LT(deepest, 0.015);
}

TEST_P(Clearance, LimbsStayOutOfAWallThatTheCharacterJumpsAt) {
  scene.box({-9, 0, -9}, {9, 9, -1}).spawn({0, 0, 1.5}).move(0, 1).hold("run");
  watch(0.2);
  scene.hold("jump");
  watch(0.5);
  ASSERT_FALSE(scene.hero().grounded());
  ASSERT_LT(scene.position().z, -0.6);
  EXPECT_LT(deepest, 0.015);
}

TEST_P(Clearance, AFootIsNeverPlantedInAWall) {
  scene.box({-9, 0, -9}, {9, 9, -1}).move(0, 1);
  // Each start meets the wall at another point of the stride.
  for (int start = 0; start < 12; ++start) {
    scene.hero().teleport({0, 0, 1 + 0.17 * start});
    film(scene, 2, [&](const Frame& frame) {
      for (const Limb& foot : draw(scene, frame).feet) {
        ASSERT_GT(foot.position.z, -1 + 0.07) << start;
      }
    });
    EXPECT_TRUE(rig.pose().feet[0].planted && rig.pose().feet[1].planted);
  }
}

TEST_P(Clearance, ACrawlersFeetStayOutOfTheFloorAndTheWallBehind) {
  scene.box({-9, 0, -9}, {9, 9, -1}).spawn({0, 0, -0.4}).input.yaw = 180;
  watch(1.5);
  scene.press("crawl");
  watch(1);
  ASSERT_EQ(rig.pose().description.stance, Stance::crawl);
  EXPECT_LT(deepest, 0.015);
  EXPECT_GT(lowest, -0.015);
}

}  // namespace
}  // namespace surefoot::test
