#include "c_api/fixture.hpp"
#include "support/mannequin.hpp"

namespace surefoot::test {
namespace {

std::vector<float> floats_of(const std::vector<Pose>& poses) {
  std::vector<float> floats;
  for (const auto& [p, q] : poses) {
    for (const double number : {p.x, p.y, p.z, q.x, q.y, q.z, q.w}) {
      floats.push_back(static_cast<float>(number));
    }
  }
  return floats;
}

TEST_F(CApi, PlacesACamera) {
  spawn();
  tick();
  const auto camera = created(sf_camera_create, sf_camera_destroy);
  auto view = sized<sf_camera_view>();
  auto look = sized<sf_camera_input>(
      {.given = SF_CAMERA_YAW | SF_CAMERA_PITCH | SF_CAMERA_DISTANCE, .yaw = 90, .pitch = 12, .distance = 2});
  OK(sf_camera_update(camera.get(), hero, world, dt, 1, &look, &view));
  EXPECT_TRUE(view.cut);
  EXPECT_NEAR(view.pose.position.x, 2, 1e-6);
  EXPECT_NEAR(view.pose.position.y, 1.8 * 0.92, 0.01);
  FAILS(sf_camera_update(camera.get(), hero, world, -1, 1, nullptr, &view), SF_ERROR_ARGUMENT, "dt must be");
}

TEST_F(CApi, DescribesAndPredictsACharacter) {
  spawn();
  tick();
  const auto presenter = created(sf_presenter_create, sf_presenter_destroy, nullptr);
  auto pose = sized<sf_body_pose>();
  OK(sf_presenter_update(presenter.get(), hero, world, dt, 1, nullptr, &pose));
  EXPECT_TRUE(pose.left_foot.planted && pose.right_foot.planted);
  EXPECT_LT(pose.left_foot.pose.position.x, pose.right_foot.pose.position.x);
  press("jump");
  OK(sf_presenter_update(presenter.get(), hero, world, dt, 1, nullptr, &pose));
  EXPECT_STREQ(sf_pose_state_name(pose.state), "jump");
  EXPECT_NEAR(pose.coming.landing_time, 1, 0.04);
  sf_trajectory_point apex{};
  OK(sf_character_predict(hero, world, nullptr, 0.5 - dt, dt, &apex, 1, nullptr));
  EXPECT_NEAR(apex.pose.position.y, 3.75, 0.01);
}

TEST_F(CApi, AnimatesARig) {
  spawn();
  const std::vector<presentation::Bone> bones = mannequin_bones();
  const auto count = static_cast<std::uint32_t>(bones.size());
  const auto skeleton = created(sf_skeleton_create, sf_skeleton_destroy);
  for (const presentation::Bone& bone : bones) {
    const sf_pose rest{{bone.rest.position.x, bone.rest.position.y, bone.rest.position.z}};
    OK(sf_skeleton_add_bone(skeleton.get(), bone.name.c_str(), bone.parent, &rest, bone.scale));
  }
  const auto first = created(sf_rig_create, sf_rig_destroy, skeleton.get(), 1.0);
  EXPECT_EQ(sf_rig_missing_bone(first.get()), nullptr);
  const std::array names{"Idle", "Walking"};
  std::int32_t found = -1;
  OK(sf_find_clip(names.data(), 2, SF_CLIP_WALK, &found));
  EXPECT_EQ(found, 1);
  OK(sf_rig_set_clip(first.get(), SF_CLIP_IDLE, 1, floats_of(mannequin_gait(0, 1, 1)).data(), 41));
  OK(sf_rig_set_clip(first.get(), SF_CLIP_WALK, 1, floats_of(mannequin_gait(1, 1, 0.6)).data(), 41));
  const auto rig = created(sf_rig_copy, sf_rig_destroy, first.get());
  EXPECT_NEAR(sf_rig_clip_speed(rig.get(), SF_CLIP_WALK), 1, 1e-4);

  tick();
  OK(sf_rig_update(rig.get(), hero, world, dt, 1, nullptr, nullptr));
  std::vector<float> solved(bones.size() * SF_TRANSFORM_FLOATS);
  OK(sf_rig_bones(rig.get(), solved.data(), count));
  EXPECT_NEAR(solved[SF_TRANSFORM_FLOATS + 1], 85, 0.5) << "the idle's hips, in centimetres";
  sf_pose model{};
  double scale = 0;
  OK(sf_rig_model(rig.get(), &model, &scale));
  EXPECT_EQ(scale, 1);
  EXPECT_NEAR(std::abs(model.rotation.y), 1, 1e-9) << "the model faces +Z, and the character -Z";
  FAILS(sf_rig_bones(rig.get(), solved.data(), count - 1), SF_ERROR_CAPACITY, "53 bones");
}

TEST(CPose, SolvesTwoBonesAndBlends) {
  const sf_two_bones leg{{0, 0, 0}, {0, -5, 0}, {0, -10, 0}};
  sf_two_bone_solution solved{};
  OK(sf_solve_two_bones(&leg, at({0, -8, 0}), at({0, 0, -1}), &solved));
  EXPECT_NEAR(solved.joint.z, -3, 1e-9);

  const auto blend = created(sf_inertializer_create, sf_inertializer_destroy, 1U);
  std::array<float, SF_TRANSFORM_FLOATS> pose{2, 0, 0, 0, 0, 0, 1};
  OK(sf_inertializer_apply(blend.get(), pose.data(), 0.01));
  OK(sf_inertializer_transition(blend.get(), 0.1));
  pose[0] = 0;
  OK(sf_inertializer_apply(blend.get(), pose.data(), 0.1));
  EXPECT_NEAR(pose[0], 1, 1e-4);
}

}  // namespace
}  // namespace surefoot::test
