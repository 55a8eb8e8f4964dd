#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "presentation/film.hpp"

namespace surefoot::test {
namespace {

TEST(TwoBoneIk, KeepsTheLengthsAndReachesAsFarAsItMay) {
  std::minstd_rand random{1};
  const auto any = [&] {
    const auto number = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
    return Vec3{number(), number(), number()};
  };
  for (int i = 0; i < 1000; ++i) {
    const Vec3 root = any();
    const Vec3 upper = normalized(any()) * 0.45;
    const Vec3 lower = normalized(i % 10 == 0 ? upper : any()) * 0.4;
    const Vec3 way = normalized(any());
    const double distance = 0.1 + length(any());
    const Vec3 pole = i % 3 == 0 ? Vec3{} : any();
    const TwoBoneSolution solved =
        solve_two_bones({root, root + upper, root + upper + lower}, root + way * distance, pole);
    ASSERT_LT(length(solved.end - root - way * std::min(distance, 0.85 * 0.99)), 1e-9);
    ASSERT_LT(length(root + rotate(solved.upper_turn, upper) - solved.joint), 1e-9);
    ASSERT_LT(length(solved.joint + rotate(solved.lower_turn, lower) - solved.end), 1e-9);
    ASSERT_GE(dot(without(solved.joint - root, way), pole), 0);
  }
}

TEST(Inertializer, HidesASwitchAndHalvesItInTheHalfLifeAtAnyRate) {
  for (const int steps : {2, 50}) {
    Inertializer blend{1};
    std::array pose{Pose{{1, 0, 0}, rotation_about({0, 1, 0}, 40)}};
    blend.apply(pose, 0.01);
    blend.apply(pose, 0.01);
    blend.transition(0.1);
    for (int step = 0; step < steps; ++step) {
      blend.apply(pose = {}, 0.1 / steps);
    }
    EXPECT_NEAR(pose[0].position.x, 0.5, 1e-4);
    EXPECT_NEAR(2 * acos_degrees(pose[0].rotation.w), 20, 0.2);
    blend.apply(pose = {}, 1);
    EXPECT_EQ(pose[0], Pose{});
  }
}

TEST(Inertializer, RecoversFromAPoseThatIsNotFinite) {
  Inertializer blend{1};
  std::array pose{Pose{{std::nan(""), 0, 0}}};
  blend.apply(pose, 0.01);
  blend.transition();
  blend.apply(pose = {}, 0.01);
  EXPECT_EQ(pose[0], Pose{});
}

TEST(Humanoid, NamesTheBoneThatIsOutOfPlace) {
  std::vector<Bone> bones = mannequin_bones();
  bones[bone_named(bones, "RightFoot")].rest.position = {};
  EXPECT_STREQ(must(Rig::create(bones)).humanoid().missing(), "right foot");
  // A model that was made with +Z up lies down, as an animal with a human's bone names does.
  bones = mannequin_bones();
  bones[0].rest.rotation = rotation_about({1, 0, 0}, 85);
  EXPECT_STREQ(must(Rig::create(bones)).humanoid().missing(), "head");
}

TEST(Humanoid, IsFoundByTheNamesOfCommonRigs) {
  // Each has a head, and then an arm and a leg with a toe. A # stands for the side.
  struct Naming {
    std::array<const char*, 2> sides;
    std::string names;
  };
  for (const Naming& naming : std::vector<Naming>{
           {{"Left", "Right"},
            "mixamorigHead mixamorig#Arm mixamorig#ForeArm mixamorig#Hand mixamorig#UpLeg mixamorig#Leg "
            "mixamorig#Foot mixamorig#ToeBase"},
           {{"Left", "Right"}, "Head #UpperArm #LowerArm #Hand #UpperLeg #LowerLeg #Foot #Toes"},
           {{".L", ".R"},
            "DEF-head DEF-upper_arm# DEF-forearm# DEF-hand# DEF-thigh# DEF-shin# DEF-foot# DEF-toe#"},
           {{"L", "R"},
            "DEF-head DEF-upper_arm# DEF-forearm# DEF-hand# DEF-thigh# DEF-shin# DEF-foot# DEF-toe#"},
           {{"l", "r"}, "head upperarm_# lowerarm_# hand_# thigh_# calf_# foot_# ball_#"},
           {{"L", "R"},
            "J_Bip_C_Head J_Bip_#_UpperArm J_Bip_#_LowerArm J_Bip_#_Hand J_Bip_#_UpperLeg J_Bip_#_LowerLeg "
            "J_Bip_#_Foot J_Bip_#_ToeBase"},
           {{"L", "R"},
            "Bip01_Head Bip01_#_UpperArm Bip01_#_Forearm Bip01_#_Hand Bip01_#_Thigh Bip01_#_Calf "
            "Bip01_#_Foot Bip01_#_Toe0"}}) {
    std::vector<Bone> bones;
    for (const char* side : naming.sides) {
      std::istringstream names{naming.names};
      int place = 0;
      for (std::string name; names >> name; ++place) {
        const int parent =
            place == 0 || place == 1 || place == 4 ? no_bone : static_cast<int>(bones.size()) - 1;
        bones.push_back({place == 0 ? name : name.replace(name.find('#'), 1, side), parent});
      }
    }
    const Humanoid found = find_humanoid(bones);
    EXPECT_EQ(found.missing(), nullptr) << naming.names;
    EXPECT_EQ(
        (std::array{found.head, found.arms[0].end, found.legs[0].lower, found.arms[1].upper, found.toes[1]}),
        (std::array{0, 3, 5, 9, 15}))
        << naming.names;
  }
}

TEST(Clips, AreFoundByTheirCommonNames) {
  const std::vector<std::string> names{"Crouch_Fwd_Loop",
                                       "Crouch_Idle_Loop",
                                       "Death01",
                                       "Idle_Talking_Loop",
                                       "Idle",
                                       "Jog_Fwd_Loop",
                                       "Jump_Start",
                                       "Jump_Loop",
                                       "Roll_RM",
                                       "Roll",
                                       "Walk",
                                       "Walk_Loop",
                                       "Armature|Fast Run",
                                       "Treading Water"};
  EXPECT_EQ(find_clips(names), (std::array{4, 11, 5, 12, 1, 0, 7, 13, -1, 9, 2}));
}

TEST(Rig, MeasuresAClipsSpeedWithOrWithoutRootMotion) {
  const Rig rig = animated_mannequin();
  EXPECT_NEAR(rig.clip_speed(ClipRole::walk), 1.2, 1e-6);
  EXPECT_NEAR(rig.clip_speed(ClipRole::run), 4, 1e-6);
}

TEST(Rig, TakesStridesThatMatchTheSpeedInAnyDirection) {
  // A clip's two strides cover its speed times its duration, and a blend's are in proportion.
  for (const auto& [speed, stride] : {std::pair{1.2, 1.08}, {2.6, 1.74}, {4.0, 2.4}}) {
    for (const Move move : {Move{0, 1}, Move{1, 0}, Move{0, -1}}) {
      Scene scene;
      scene.set("movement.speed", speed).floor().move(move.right, move.forward);
      Rig rig = animated_mannequin();
      std::vector<Vec3> prints;
      film(scene, 4, [&](const Frame& frame) {
        if (const Limb& foot = rig.update(scene.hero(), scene.world, frame).feet[0]; foot.touched_down) {
          prints.push_back(foot.position);
        }
      });
      ASSERT_GT(prints.size(), 3U);
      EXPECT_NEAR(length(prints.back() - prints[prints.size() - 2]), stride, 0.05)
          << speed << " " << move.right;
    }
  }
}

TEST(Rig, MovesItsBonesOutOfTheBindPoseInEveryMove) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().zone("water", {-9, 0, -12}, {9, 4, -8});
  Rig rig = must(Rig::create(mannequin_bones()));
  const auto turn_of = [&](int bone, const Quat& from) {
    return 2 * acos_degrees(std::abs((rig.bones()[bone].rotation * inverse(from)).w));
  };
  const auto expect_motion = [&](State state, Stance stance) {
    film(scene, 0.5, [&](const Frame& frame) { rig.update(scene.hero(), scene.world, frame); });
    const int thigh = rig.humanoid().legs[0].upper;
    const Quat first = rig.bones()[thigh].rotation;
    double swing = 0;
    film(scene, 0.6, [&](const Frame& frame) {
      rig.update(scene.hero(), scene.world, frame);
      swing = std::max(swing, turn_of(thigh, first));
    });
    EXPECT_EQ(rig.pose().description.state, state);
    EXPECT_EQ(rig.pose().description.stance, stance);
    EXPECT_GT(swing, 10) << to_string(state);
    EXPECT_GT(turn_of(rig.humanoid().arms[0].upper, {}), 20) << to_string(state);
  };
  scene.move(0, 1);
  expect_motion(State::locomotion, Stance::stand);
  scene.press("crouch");
  expect_motion(State::locomotion, Stance::crouch);
  scene.press("crouch").press("crawl");
  expect_motion(State::locomotion, Stance::crawl);
  scene.press("crawl").hero().teleport({0, 2.74, -8.5});
  expect_motion(State::swim, Stance::stand);
}

TEST(Rig, PlacesTheFeetOfAGamesOwnPoseAndLeavesTheRest) {
  Scene scene;
  scene.set("ground.footing", "flat").floor().box({0, 0, -2}, {2, 0.2, 2}).spawn({0.02, 0.2, 0});
  const std::vector<Bone> bones = mannequin_bones();
  Rig rig = must(Rig::create(bones));
  std::vector<Pose> pose = mannequin_gait(0, 1, 1);
  pose.resize(bones.size());
  film(scene, 1, [&](const Frame& frame) { rig.update(scene.hero(), scene.world, frame, pose); });
  EXPECT_NEAR(rig.world_pose(bone_named(bones, "LeftFoot")).position.y, 0.09, 0.002);
  EXPECT_NEAR(rig.world_pose(bone_named(bones, "RightFoot")).position.y, 0.29, 0.002);
  EXPECT_EQ(rig.bones()[bone_named(bones, "LeftArm")], pose[bone_named(bones, "LeftArm")]);
}

TEST(Rig, NamesWhatIsWrongWithASkeletonOrAClip) {
  using testing::HasSubstr;
  std::vector<Bone> bones = mannequin_bones();
  EXPECT_THAT(Rig::create(bones, {.humanoid = Humanoid{}}).error().message, HasSubstr("has no head"));
  Rig rig = must(Rig::create(bones));
  EXPECT_THAT(rig.set_clip(ClipRole::walk, 1, std::vector<Pose>(7)).error().message,
              HasSubstr("of 53 transforms"));
  EXPECT_THAT(rig.set_clip(ClipRole::run, 1, mannequin_gait(0, 1, 1)).error().message,
              HasSubstr("speed is unknown"));
  bones[bone_named(bones, "LeftHand")].name = "Hook";
  EXPECT_STREQ(must(Rig::create(bones)).humanoid().missing(), "left hand");
  bones[1].parent = 2;
  EXPECT_THAT(Rig::create(bones).error().message, HasSubstr("its own ancestor"));
  bones[1].parent = 99;
  EXPECT_THAT(Rig::create(bones).error().message, HasSubstr("'mixamorig:Hips' has a parent that is not"));
}

}  // namespace
}  // namespace surefoot::test
