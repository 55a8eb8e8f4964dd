#include "presentation/film.hpp"

namespace surefoot::test {
namespace {

class Continuity : public Figures {
 protected:
  void watch(double seconds) {
    film(scene, seconds, [&](const Frame& frame) { show(frame); });
  }

  /// Finds the furthest that a part gets from the hull's feet, and the fastest that one moves relative to
  /// them.
  const BodyPose& show(const Frame& frame) {
    const BodyPose& pose = draw(scene, frame);
    cuts += camera.update(scene.hero(), scene.world, frame).cut ? 1 : 0;
    const std::array now{pose.pelvis.position, pose.feet[0].position, pose.feet[1].position,
                         pose.hands[0].position, pose.hands[1].position};
    for (std::size_t i = 0; i < now.size(); ++i) {
      const Vec3 offset = now[i] - scene.hero().pose_at(frame.fraction).position;
      furthest = std::max(furthest, length(offset));
      fastest = std::max(fastest, length(offset - std::exchange(parts[i], offset)) / frame.dt);
    }
    return pose;
  }

  /// Hangs from a block whose face is at z = -1, and whose right corner is at `corner`.
  void hang(double corner) {
    scene.floor().box({-9, 0, -9}, {corner, 3, -1}).move(0, 1);
    watch(0.5);
    scene.hold("jump").move(0, 0);
    watch(1.5);
    ASSERT_TRUE(scene.release("jump").hero().active("hang"));
    furthest = fastest = cuts = 0;
  }

  Scene scene{60, "traversal_adventure"};
  Camera camera;
  std::array<Vec3, 5> parts{};
  double furthest = 0;
  double fastest = 0;
  int cuts = 0;
};
INSTANTIATE_TEST_SUITE_P(All, Continuity,
                         testing::Values(Figure::presenter, Figure::rig_with_clips,
                                         Figure::rig_without_clips));

TEST_P(Continuity, AFrameBetweenATeleportAndTheNextTickStandsAtTheDestination) {
  hang(9);
  scene.hero().teleport({20, 0, 20});
  const BodyPose& pose = show({0.007, 0.5});
  EXPECT_EQ(pose.description.state, State::idle);
  EXPECT_TRUE(pose.feet[0].planted && pose.feet[1].planted);
  fastest = 0;
  watch(0.5);
  EXPECT_LT(furthest, 1.8);
  EXPECT_LT(fastest, 1);
}

TEST_P(Continuity, ALongRewindCuts) {
  hang(9);
  const CharacterState saved = scene.hero().state();
  scene.move(1, 0);
  watch(2.5);
  EXPECT_EQ(cuts, 0);
  scene.move(0, 0).hero().restore(saved);
  watch(0.5);
  EXPECT_EQ(cuts, 1);
  EXPECT_LT(furthest, 2.45) << "the edge is 2.3 m above the feet";
}

TEST_P(Continuity, AFastFallAndItsLandingDoNotCutAtALowFrameRate) {
  scene.floor().spawn({0, 150, 0});
  film(
      scene, 6, [&](const Frame& frame) { show(frame); }, 7);
  EXPECT_TRUE(scene.hero().grounded());
  EXPECT_EQ(cuts, 1);
}

TEST_P(Continuity, LimbsDoNotJumpWhenAShimmyTurnsACorner) {
  hang(1);
  scene.move(1, 0);
  film(scene, 3, [&](const Frame& frame) {
    for (const Limb& hand : show(frame).hands) {
      ASSERT_NEAR(hand.position.y, 3, 0.1) << "both hands stay at the edge";
    }
  });
  ASSERT_NEAR(scene.hero().yaw(), 90, 1);
  EXPECT_LT(fastest, 20) << "a hand that changed walls in one frame would move at about 90 m/s";
}

TEST_P(Continuity, TheModelFollowsAnInstantTurnAtThreeTurnsASecond) {
  Scene turning;
  turning.floor().tick();
  draw(turning, {});
  turning.input.yaw = 150;
  ASSERT_NEAR(turning.tick().hero().yaw(), 150, 1e-6);
  for (const double yaw : {54, 108, 150}) {
    const Vec3 forward = rotate(draw(turning, {0.05, 1}).root.rotation, {0, 0, -1});
    EXPECT_NEAR(atan2_degrees(-forward.x, -forward.z), yaw, 1e-6);
  }
}

}  // namespace
}  // namespace surefoot::test
