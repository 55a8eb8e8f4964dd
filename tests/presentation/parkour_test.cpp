#include "presentation/film.hpp"

namespace surefoot::test {
namespace {

class ParkourPoses : public Figures {
 protected:
  /// Films the scene. In each frame of `state`, `miss` gives the distance from the target of a limb that is
  /// in full contact to where it belongs. Limbs 0 and 1 are the hands.
  void watch(double seconds, State state, const std::function<double(Vec3)>& miss) {
    film(scene, seconds, [&](const Frame& frame) {
      const BodyPose& pose = draw(scene, frame);
      const Vec3 feet = scene.hero().pose_at(frame.fraction).position;
      const bool is_same_state = std::exchange(last_state, pose.description.state) == pose.description.state;
      const std::array limbs{pose.hands[0], pose.hands[1], pose.feet[0], pose.feet[1]};
      for (std::size_t i = 0; i < limbs.size(); ++i) {
        const Vec3 offset = limbs[i].position - feet;
        // Without a rig, the game moves its own limb to the target by the weight, and blends between states.
        const double weight = std::min(limbs[i].weight, std::exchange(weights[i], limbs[i].weight));
        const double share = is_same_state ? weight : 0;
        const double step = length(offset - std::exchange(offsets[i], offset)) *
                            (GetParam() == Figure::presenter ? share : 1);
        fastest = scene.time() > 0.1 ? std::max(fastest, step / frame.dt) : 0;
        const bool is_hand_or_off_floor = i < 2 || state != State::push;
        if (pose.description.state == state && pose.description.time > 0.15 && limbs[i].weight == 1 &&
            is_hand_or_off_floor) {
          ++contacts[i];
          worst = std::max(worst, miss(limbs[i].position));
        }
      }
    });
  }

  void expect_contact(std::initializer_list<std::size_t> limbs, double tolerance = 0.02) {
    for (const std::size_t limb : limbs) {
      EXPECT_GT(contacts.at(limb), 3) << "limb " << limb;
    }
    EXPECT_LT(worst, tolerance);
    EXPECT_LT(fastest, 40) << "a limb that jumped by 0.5 m in one frame would move at 72 m/s";
  }

  void sprint() {
    scene.hero().sense(scene.world);
    scene.hero().set_velocity({0, 0, -7});
    scene.move(0, 1).hold("run");
  }

  Scene scene{60, "parkour"};
  std::array<Vec3, 4> offsets{};
  std::array<double, 4> weights{};
  State last_state = State::idle;
  std::array<int, 4> contacts{};
  double worst = 0;
  double fastest = 0;
};
INSTANTIATE_TEST_SUITE_P(All, ParkourPoses,
                         testing::Values(Figure::presenter, Figure::rig_with_clips,
                                         Figure::rig_without_clips));

TEST_P(ParkourPoses, AVaultPutsAHandOnTheFence) {
  const auto top = [](Vec3 at) {
    return std::hypot(at.y - 1.1, std::max(std::abs(at.z + 2.05) - 0.05, 0.0));
  };
  scene.floor().box({-3, 0, -2.1}, {3, 1.1, -2}).move(0, 1);
  watch(0.4, State::vault, top);
  scene.hold("jump");
  watch(1.2, State::vault, top);
  expect_contact({0});
}

TEST_P(ParkourPoses, AWallRunPutsTheFeetAndTheInnerHandOnTheWall) {
  const auto wall = [](Vec3 at) { return std::abs(at.x - 0.4); };
  scene.floor().box({0.4, 0, -30}, {1, 6, 0});
  sprint();
  watch(0.3, State::wall_run, wall);
  scene.hold("jump");
  watch(2, State::wall_run, wall);
  expect_contact({1, 2, 3});
}

TEST_P(ParkourPoses, ASlideTrailsAHandAndAFootOnTheGround) {
  const auto ground = [](Vec3 at) { return std::abs(at.y); };
  scene.floor();
  sprint();
  watch(0.3, State::sprint_slide, ground);
  scene.hold("crouch");
  watch(2, State::sprint_slide, ground);
  expect_contact({1, 3});
}

TEST_P(ParkourPoses, ASwingKeepsTheHandsOnTheRope) {
  const Vec3 anchor{0, 12, -3};
  scene.floor().spawn({0, 5, 0}).tick();
  ASSERT_TRUE(scene.hero().try_request(scene.world, {Action::start, "swing", anchor}));
  const double rope = length(scene.position() + Vec3{0, 1.9, 0} - anchor);
  // One hand is above the other.
  watch(3, State::swing, [&](Vec3 at) { return std::abs(length(at - anchor) - rope); });
  expect_contact({0, 1}, 0.1);
}

TEST_P(ParkourPoses, AZipLineKeepsTheHandsBesideTheLine) {
  scene.floor().zone("zip_line", {-0.04, 5.96, -30}, {0.04, 6.04, 5}).spawn({0, 4, 0}).move(0, 1);
  watch(2, State::zip_line, [](Vec3 at) { return std::hypot(at.x, at.y - 6); });
  expect_contact({0, 1}, 0.1);
}

TEST_P(ParkourPoses, AGliderIsHeldOverhead) {
  scene.floor().spawn({0, 20, 0}).hold("glide");
  watch(2, State::glide, [&](Vec3 at) { return std::abs(at.y - scene.position().y - 1.9); });
  expect_contact({0, 1}, 0.15);
}

TEST_P(ParkourPoses, APushPutsBothHandsOnTheBlock) {
  scene.floor();
  must(scene.world.add_box({-1, 0, -2}, {1, 1.4, -0.6}, {.tags = {"pushable"}}));
  scene.hold("grab").move(0, 1);
  watch(1, State::push, [](Vec3 at) { return std::abs(at.z + 0.6); });
  expect_contact({0, 1});
}

}  // namespace
}  // namespace surefoot::test
