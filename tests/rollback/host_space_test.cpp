#include "surefoot/host_space.hpp"

#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

TEST(HostSpace, ReadsUnrealsCentimetresAndAxes) {
  const HostSpace unreal = must(HostSpace::named("Unreal"));
  // 3 m forward, 1 m right and 2 m up.
  EXPECT_EQ(unreal.point_in({300, 100, 200}), (Vec3{1, 2, -3}));
  EXPECT_EQ(unreal.point_out({1, 2, -3}), (Vec3{300, 100, 200}));
  EXPECT_EQ(unreal.direction_out({0, 1, 0}), (Vec3{0, 0, 1}));
  EXPECT_EQ(unreal.size_in({300, 100, 200}), (Vec3{1, 2, 3}));
  EXPECT_EQ(unreal.bounds_in({{0, 0, 0}, {300, 100, 200}}).min, (Vec3{0, 0, -3}));
  EXPECT_EQ(unreal.length_out(1.8), 180);
  std::array<Vec3f, 1> vertices{{{300, 100, 200}}};
  unreal.vertices_in(vertices);
  EXPECT_EQ(vertices[0], (Vec3f{1, 2, -3}));
  EXPECT_TRUE(unreal.left_handed());
  EXPECT_FALSE(must(HostSpace::named("blender")).left_handed());
}

TEST(HostSpace, AUnityYawOf90WalksAlongUnitysX) {
  const HostSpace unity = must(HostSpace::named("unity"));
  auto scene = Scene{}.floor().spawn({}, unity.yaw_in(90));
  scene.move(0, 1).run_for(1);
  const Pose pose = unity.pose_out(scene.hero().pose());
  EXPECT_NEAR(pose.position.x, 5, 0.01);
  EXPECT_NEAR(pose.position.z, 0, 1e-6);
  EXPECT_NEAR(rotate(pose.rotation, {0, 0, 1}).x, 1, 1e-9);
}

TEST(HostSpace, PosesAndYawsCommuteWithEveryChoiceOfAxes) {
  const std::array<Vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  const Pose pose{{4, -5, 6}, rotation_from_degrees({20, 50, -70})};
  const Vec3 point{1, 2, 3};
  int spaces = 0;
  for (int choice = 0; choice < 216; ++choice) {
    const auto space = HostSpace::from_axes(axes[choice % 6], axes[choice / 6 % 6], axes[choice / 36], 100);
    if (!space) {
      continue;
    }
    ++spaces;
    const Pose ours = space->pose_in(pose);
    EXPECT_LT(length(to_world(ours, space->point_in(point)) - space->point_in(to_world(pose, point))), 1e-12);
    EXPECT_LT(length(to_world(space->pose_out(ours), point) - to_world(pose, point)), 1e-12);
    const Vec3 facing = space->direction_in(rotate(rotation_about(space->up(), 30), space->forward()));
    EXPECT_LT(length(facing - rotate(rotation_about({0, 1, 0}, space->yaw_in(30)), {0, 0, -1})), 1e-12);
  }
  EXPECT_EQ(spaces, 6 * 4 * 2);
}

TEST(HostSpace, RefusesWhatIsNoSpace) {
  EXPECT_FALSE(HostSpace::from_axes({1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 0));
  EXPECT_FALSE(HostSpace::from_axes({0.6, 0.8, 0}, {0, 1, 0}, {0, 0, 1}, 1));
  EXPECT_NE(HostSpace::named("unty").error().message.find("did you mean 'unity'"), std::string::npos);
}

}  // namespace
}  // namespace surefoot::test
