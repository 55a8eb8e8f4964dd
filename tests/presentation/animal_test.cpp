#include <numbers>

#include "presentation/film.hpp"
#include "support/pony.hpp"

namespace surefoot::test {
namespace {

/// Each test runs with a Presenter, and with a Rig that has no clips.
class Animals : public testing::TestWithParam<bool> {
 protected:
  /// Films the scene, and measures each sole against `ground`, which gives the floor's height under a point.
  void watch(double seconds, const std::function<double(Vec3)>& ground) {
    film(scene, seconds, [&](const Frame& frame) {
      pose = GetParam() ? rig.update(scene.hero(), scene.world, frame)
                        : presenter.update(scene.hero(), scene.world, frame);
      const ColliderId first = scene.world.ids().front();
      home = home.value_or(scene.world.collider(first)->pose);
      ++frames;
      for (std::size_t leg = 0; leg < 4; ++leg) {
        const Vec3 sole = to_world(*home, to_local(drawn_pose(scene, first, frame), sole_of(leg)));
        const double height = sole.y - ground(sole);
        deepest = std::max(deepest, -height);
        if (limb(leg).planted) {
          ++planted[leg];
          highest = std::max(highest, height);
          slip = std::max(slip, limb(leg).touched_down ? 0 : length(sole - soles[leg]));
        }
        if (limb(leg).touched_down) {
          footfalls.push_back(leg);
        }
        soles[leg] = sole;
      }
    });
  }

  [[nodiscard]] const Limb& limb(std::size_t leg) const {
    return (leg < 2 ? pose.feet : pose.hands)[leg % 2];
  }

  /// For a rig, the sole comes from the output bones, so the test does not trust the reported position.
  [[nodiscard]] Vec3 sole_of(std::size_t leg) const {
    const auto hoof = static_cast<int>(rig.bones().size() - 4 + leg);
    return GetParam() ? to_world(rig.world_pose(hoof), {0, -pony_hoof * rig.model_scale(), 0})
                      : limb(leg).position;
  }

  void expect_feet_on_ground(double min_share) const {
    for (const int count : planted) {
      EXPECT_GT(count, min_share * frames);
    }
    EXPECT_LT(highest, 0.01);
    EXPECT_LT(deepest, 0.01);
    EXPECT_LT(slip, 0.01);
  }

  static double level(Vec3 /*point*/) { return 0; }

  Scene scene{60, "horse"};
  Presenter presenter;
  Rig rig = must(Rig::create(pony_bones()));
  BodyPose pose{};
  std::optional<Pose> home;
  std::array<Vec3, 4> soles{};
  std::array<int, 4> planted{};
  std::vector<std::size_t> footfalls;
  int frames = 0;
  double highest = 0;
  double deepest = 0;
  double slip = 0;
};
INSTANTIATE_TEST_SUITE_P(WithARig, Animals, testing::Bool());

TEST(Quadruped, IsFoundByItsShapeAndFittedToTheHull) {
  Rig rig = must(Rig::create(pony_bones()));
  EXPECT_TRUE(rig.is_quadruped());
  EXPECT_FALSE(must(Rig::create(mannequin_bones())).is_quadruped());
  Scene scene{60, "horse"};
  rig.update(scene.floor().tick().hero(), scene.world, {});
  constexpr int nose = 7;
  EXPECT_NEAR(rig.world_pose(nose).position.z, -2.4 / 2, 0.01);

  Scene upright;
  rig.update(upright.floor().tick().hero(), upright.world, {});
  EXPECT_EQ(rig.model_scale(), 1);
  EXPECT_NEAR(rig.world_pose(nose).position.z, -1.6, 1e-9);
}

TEST(Quadruped, DucksUnderARoofThatOnlyItsHullFits) {
  Rig rig = must(Rig::create(pony_bones(), {.scale = 1.2}));
  Scene scene{60, "horse"};
  scene.floor().box({-3, 1.75, -9}, {3, 3, -4}).move(0, 0.5);
  constexpr int poll = 6;
  double highest_outside = 0;
  film(scene, 5, [&](const Frame& frame) {
    rig.update(scene.hero(), scene.world, frame);
    const Vec3 head = rig.world_pose(poll).position;
    highest_outside = std::max(highest_outside, head.y);
    ASSERT_TRUE(head.z > -4 || head.y < 1.75) << head.y;
  });
  EXPECT_GT(highest_outside, 1.95);
  EXPECT_LT(scene.position().z, -6);
}

TEST(Quadruped, ARunBesideATrotIsTheGallop) {
  const auto found = find_clips(std::vector<std::string>{"Run", "Trot", "Walk"});
  EXPECT_EQ(found[static_cast<std::size_t>(ClipRole::run)], 1);
  EXPECT_EQ(found[static_cast<std::size_t>(ClipRole::sprint)], 0);
}

TEST_P(Animals, AWalkHasFourBeatsInLateralOrder) {
  scene.floor().move(0, 0.5);
  watch(2, level);
  footfalls.clear();
  watch(4, level);
  ASSERT_GT(footfalls.size(), 12U);
  // The left hind foot is followed by the left front, the right hind and the right front.
  constexpr std::array<std::size_t, 4> next{2, 3, 1, 0};
  for (std::size_t i = 1; i < footfalls.size(); ++i) {
    EXPECT_EQ(footfalls[i], next.at(footfalls[i - 1])) << i;
  }
  expect_feet_on_ground(0.5);
}

TEST_P(Animals, KeepTheirFeetOnTheGroundFromRestToAGallopAndBack) {
  scene.floor().move(0, 1);
  watch(2, level);
  scene.hold("run");
  watch(2, level);
  scene.move(0, 0);
  watch(2.5, level);
  expect_feet_on_ground(0.3);
}

TEST_P(Animals, PutTheirFeetOnTheTreadsUpAndDownStairs) {
  const auto treads = [](Vec3 point) {
    // A sole on the very edge of a step may count as on either side of it.
    const auto height = [](double z) { return 0.18 * std::clamp(std::floor((-2 - z) / 0.3) + 1, 0.0, 12.0); };
    return std::clamp(point.y, height(point.z + 0.005), height(point.z - 0.005));
  };
  add_stairs(scene.floor()).move(0, 0.5);
  watch(5, treads);
  ASSERT_NEAR(scene.position().y, 12 * 0.18, 0.01);
  scene.input.yaw = 180;
  watch(8.5, treads);
  ASSERT_NEAR(scene.position().y, 0, 0.01);
  expect_feet_on_ground(0.45);
}

TEST_P(Animals, StandOnASlopeWithTheTrunkAlongIt) {
  const Quat slope = rotation_about({1, 0, 0}, 20);
  must(scene.world.add(must(Shape::box({9, 0.5, 9})), {.pose = {rotate(slope, {0, -0.5, 0}), slope}}));
  scene.spawn({0, 0.1, 0}).run_for(1);
  watch(2, [](Vec3 point) { return -point.z * std::tan(20 * std::numbers::pi / 180); });
  const Vec3 trunk = pose.chest.position - pose.pelvis.position;
  EXPECT_NEAR(atan2_degrees(trunk.y, -trunk.z), 20, 2);
  expect_feet_on_ground(0.9);
}

TEST_P(Animals, BendTheSpineIntoATurnAndStepRoundOnTheSpot) {
  const auto bend = [&] {
    const Vec3 ahead = rotate(inverse(pose.pelvis.rotation) * pose.chest.rotation, {0, 0, -1});
    return atan2_degrees(-ahead.x, -ahead.z);
  };
  scene.floor().move(0, 1);
  watch(1, level);
  EXPECT_NEAR(bend(), 0, 0.01);
  scene.input.turn = 1;
  watch(3, level);
  // The spine lies along the circle, so it bends by the angle that the body turns while it covers that
  // length.
  const double trunk = length(pose.chest.position - pose.pelvis.position);
  EXPECT_NEAR(bend(), 60 * trunk / length(scene.velocity()), 1.5);
  scene.input.turn = 0;
  scene.move(0, 0);
  watch(1.5, level);
  scene.move(0, -0.5).input.turn = 0;
  watch(2, level);
  expect_feet_on_ground(0.35);
}

TEST_P(Animals, KeepTheirFeetOnADeckThatRolls) {
  set_sail(scene.floor(), 8);
  scene.run_for(0.5).move(0, 0.5);
  home = Pose{{0, -0.5, 0}};
  watch(4, level);
  expect_feet_on_ground(0.45);
}

TEST_P(Animals, LeapWithTheirFeetOffTheGroundAndCrouchWithThemOnIt) {
  scene.floor();
  watch(0.5, level);
  const double standing = pose.pelvis.position.y;
  scene.hold("jump");
  watch(0.35, level);
  for (std::size_t leg = 0; leg < 4; ++leg) {
    EXPECT_GT(sole_of(leg).y, 1) << "the jump is 1.225 m high";
  }
  watch(1.5, level);
  scene.release("jump").hold("crouch");
  watch(1, level);
  EXPECT_NEAR(pose.pelvis.position.y, standing - 0.4, 0.02);
  expect_feet_on_ground(0.6);
}

}  // namespace
}  // namespace surefoot::test
