#include "presentation/film.hpp"

namespace surefoot::test {
namespace {

class Hands : public Figures {
 protected:
  /// Checks each holding hand with `miss`, which gives the distance from a point to the nearest hold. Points
  /// are in the space of the level, which moves with the first collider.
  void watch(Scene& scene, double seconds, const std::function<double(Vec3)>& miss) {
    const ColliderId first = scene.world.ids().front();
    home = home.value_or(scene.world.collider(first)->pose);
    film(scene, seconds, [&](const Frame& frame) {
      const BodyPose& pose = draw(scene, frame);
      const auto state = static_cast<std::size_t>(pose.description.state);
      const auto in_level = [&](Vec3 point) {
        return to_world(*home, to_local(drawn_pose(scene, first, frame), point));
      };
      ++frames[state];
      held[state] += pose.hands[0].planted || pose.hands[1].planted ? 1 : 0;
      for (std::size_t side = 0; side < 2; ++side) {
        const Limb& hand = pose.hands[side];
        if (hand.planted) {
          worst = std::max(worst, miss(in_level(hand.position)));
        }
        if (hand.planted && GetParam() != Figure::presenter) {
          ASSERT_LT(length(rig.world_pose(rig.humanoid().arms[side].end).position - hand.position), 0.1);
        }
      }
    });
  }

  void expect_held(State state, double share) const {
    const auto index = static_cast<std::size_t>(state);
    EXPECT_GT(frames[index], 50) << to_string(state);
    EXPECT_GT(held[index], share * frames[index]) << to_string(state);
    EXPECT_LT(worst, 0.02);
    RecordProperty("worst", std::to_string(worst));
  }

  void hang_shimmy_and_climb(Scene& scene) {
    const auto edge = [](Vec3 point) { return std::hypot(point.y - 3, point.z + 1); };
    watch(scene.move(0, 1), 0.5, edge);
    watch(scene.hold("jump").move(0, 0), 1.5, edge);
    watch(scene.release("jump").move(1, 0), 1.5, edge);
    watch(scene.move(-1, 0), 1, edge);
    watch(scene.move(0, 1), 1.6, edge);
    expect_held(State::hang, 0.9);
    expect_held(State::ledge_grab, 0.6);
  }

  std::optional<Pose> home;
  std::array<int, 32> frames{};
  std::array<int, 32> held{};
  double worst = 0;
};
INSTANTIATE_TEST_SUITE_P(All, Hands, testing::Values(Figure::presenter, Figure::rig_with_clips));

/// The distance to the nearest rung of a ladder that starts at the floor, in the plane z = `depth`.
double rung_miss(Vec3 point, double depth) {
  return std::hypot(std::remainder(point.y, rung_spacing), point.z - depth,
                    std::max(std::abs(point.x) - 0.4, 0.0));
}

TEST_P(Hands, HoldTheEdgeThroughAHangAShimmyAndAClimb) {
  Scene scene{60, "traversal_adventure"};
  hang_shimmy_and_climb(scene.floor().box({-9, 0, -9}, {9, 3, -1}));
}

TEST_P(Hands, HoldTheEdgeOnAShip) {
  Scene scene{30, "traversal_adventure"};
  set_sail(scene.floor().box({-9, 0, -9}, {9, 3, -1}), 5);
  hang_shimmy_and_climb(scene);
}

TEST_P(Hands, HoldTheRungsOfALadderOnAWall) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().box({-9, 0, -9}, {9, 9, -1}).zone("climb", {-0.4, 0, -1}, {0.4, 9, -0.5});
  const auto rungs = [](Vec3 point) { return rung_miss(point, -1); };
  watch(scene.move(0, 1), 3, rungs);
  watch(scene.move(0, 0), 0.5, rungs);
  watch(scene.move(0, -1), 1.5, rungs);
  expect_held(State::climb, 0.8);
}

TEST_P(Hands, HoldALadderThatIsOnlyAZoneAndKeepTheBodyOutOfIt) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().zone("climb", {-0.4, 0, -1.1}, {0.4, 9, -1});
  watch(scene.move(0, 1), 3, [](Vec3 point) { return rung_miss(point, -1.05); });
  expect_held(State::climb, 0.8);
  EXPECT_GT(draw(scene, {}).pelvis.position.z, -1.05 + 0.3);
}

TEST_P(Hands, HoldSolidRungsWhateverTheirSpacing) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().zone("climb", {-0.4, 0, -1.1}, {0.4, 9, -0.6});
  for (int rung = 1; rung < 36; ++rung) {
    scene.box({-0.4, rung * 0.25 - 0.01, -1.01}, {0.4, rung * 0.25 + 0.01, -0.99});
  }
  watch(scene.move(0, 1), 3,
        [](Vec3 point) { return std::hypot(std::remainder(point.y, 0.25), point.z + 1); });
  expect_held(State::climb, 0.8);
}

TEST_P(Hands, HoldATaggedWallOnAShip) {
  Scene scene{60, "traversal_adventure"};
  set_sail(scene.floor().box({-9, 0, -9}, {9, 12, -1}, {.tags = {"climb"}}), 5);
  const auto face = [](Vec3 point) { return std::abs(point.z + 1); };
  watch(scene.move(0, 1), 2, face);
  watch(scene.move(1, 0), 2, face);
  expect_held(State::climb, 0.8);
}

TEST_P(Hands, HoldOnlyRealSurfacesUnderAnOverhang) {
  for (int step = 0; step < 8; ++step) {
    Scene scene{60, "traversal_adventure"};
    const double roof = 2.2 + 0.04 * step;
    scene.floor().box({-9, 0, -9}, {9, 9, -1}, {.tags = {"climb"}}).box({-9, roof, -1}, {9, 9, -0.8});
    presenter.cut();
    rig.cut();
    const auto surfaces = [&](Vec3 point) {
      return point.y < roof - 1e-3 ? std::abs(point.z + 1)
                                   : std::min(point.y - roof, std::abs(point.z + 0.8));
    };
    watch(scene.move(0, 1), 1, surfaces);
    watch(scene.move(0.7, 0.7), 1, surfaces);
  }
  expect_held(State::climb, 0.7);
}

TEST(Head, StaysOutOfAWallThatTheCharacterCrawlsInto) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().box({-9, 0, -9}, {9, 3, -1.5}).crouched("crawl").move(0, 1);
  Rig rig = animated_mannequin();
  double nearest = 1;
  film(scene, 3, [&](const Frame& frame) {
    rig.update(scene.hero(), scene.world, frame);
    nearest = std::min(nearest, to_world(rig.world_pose(rig.humanoid().head), {0, 0.1, 0}).z + 1.5);
  });
  EXPECT_EQ(rig.pose().description.stance, Stance::crawl);
  EXPECT_GT(nearest, 0.1);
  EXPECT_LT(nearest, 0.2);
}

}  // namespace
}  // namespace surefoot::test
