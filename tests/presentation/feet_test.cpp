#include "presentation/film.hpp"

namespace surefoot::test {
namespace {

class Feet : public Figures {
 protected:
  /// Checks each planted sole against `ground`, which gives the height of the floor at a point. Both are in
  /// the space of the level, which moves with the first collider.
  void watch(Scene& scene, double seconds, const std::function<double(Vec3)>& ground, double fps = 144) {
    const ColliderId first = scene.world.ids().front();
    home = home.value_or(scene.world.collider(first)->pose);
    film(
        scene, seconds,
        [&](const Frame& frame) {
          const BodyPose& pose = draw(scene, frame);
          for (std::size_t side = 0; side < 2; ++side) {
            const Vec3 sole = to_world(*home, to_local(drawn_pose(scene, first, frame), sole_of(pose, side)));
            if (pose.feet[side].touched_down) {
              landed[side] = sole;
              ++footsteps;
            }
            if (pose.feet[side].planted) {
              ++planted;
              worst_gap = std::max(worst_gap, std::abs(sole.y - ground(sole)));
              worst_slide = std::max(worst_slide, length(sole - landed[side]));
            }
          }
          ++frames;
        },
        fps);
  }

  /// `share` is the least mean number of planted feet.
  void expect_sure_feet(double share, int min_footsteps) const {
    EXPECT_LT(worst_gap, 0.01);
    EXPECT_LT(worst_slide, 0.01);
    EXPECT_GE(planted, share * frames);
    EXPECT_GE(footsteps, min_footsteps);
    RecordProperty("worst", std::to_string(worst_gap) + " " + std::to_string(worst_slide));
  }

  std::optional<Pose> home;
  std::array<Vec3, 2> landed{};
  double worst_gap = 0;
  double worst_slide = 0;
  int frames = 0;
  int planted = 0;
  int footsteps = 0;
};
INSTANTIATE_TEST_SUITE_P(All, Feet,
                         testing::Values(Figure::presenter, Figure::rig_with_clips,
                                         Figure::rig_without_clips));

double level_ground(Vec3 /*point*/) { return 0; }

TEST_P(Feet, StayOnTheTreadsUpAndDownStairs) {
  Scene scene{60, "traversal_adventure"};
  add_stairs(scene.floor());
  const auto treads = [](Vec3 point) {
    return 0.18 * std::clamp(std::ceil((-2 - point.z) / 0.3), 0.0, 12.0);
  };
  watch(scene.move(0, 0.45), 5, treads);
  ASSERT_NEAR(scene.position().y, 2.16, 0.01);
  watch(scene.move(0.1, -0.45), 5, treads, 47);
  watch(scene.move(-0.1, 1), 1.3, treads);
  watch(scene.move(0, 0), 1, treads);
  expect_sure_feet(0.8, 25);
}

TEST_P(Feet, CarryThePelvisAboutAsHighOverStairsAsOverAFloor) {
  // The mean height of the pelvis over the line through the middles of the treads.
  const auto mean_height = [&](double rise, double stick, bool descends) {
    Scene scene{60, "traversal_adventure"};
    scene.floor().spawn({0, descends ? 30 * rise : 0, descends ? -12.0 : 0}).input.yaw = descends ? 180 : 0;
    for (int step = 0; step < 30 && rise > 0; ++step) {
      scene.box({-3, 0, -13}, {3, rise * (step + 1), -2 - 0.3 * step});
    }
    double sum = 0;
    int count = 0;
    film(scene.move(0, stick), 4 / stick, [&](const Frame& frame) {
      if (const Vec3 pelvis = draw(scene, frame).pelvis.position; std::abs(pelvis.z + 6.5) < 3) {
        sum += pelvis.y - rise * ((-2 - pelvis.z) / 0.3 + 0.5);
        ++count;
      }
    });
    return sum / count;
  };
  for (const double stick : {0.4, 1.0}) {
    for (const bool descends : {false, true}) {
      EXPECT_NEAR(mean_height(0.18, stick, descends), mean_height(0, stick, descends), 0.07)
          << stick << " " << descends;
    }
  }
}

TEST_P(Feet, StayUnderTheHipsInASlide) {
  Scene scene{60, "traversal_adventure"};
  const Quat slope = rotation_about({1, 0, 0}, -52);
  must(scene.world.add(must(Shape::box({30, 1, 30})), {.pose = {rotate(slope, {0, -1, 0}), slope}}));
  film(scene.spawn({0, 0.3, 0}), 1, [&](const Frame& frame) { draw(scene, frame); });
  const BodyPose& pose = draw(scene, {});
  ASSERT_EQ(pose.description.state, State::slide);
  EXPECT_LT(pose.feet[0].position.z, pose.pelvis.position.z);
  for (const Limb& foot : pose.feet) {
    EXPECT_NEAR(dot(foot.position, rotate(slope, {0, 1, 0})), 0, 0.02);
  }
}

TEST_P(Feet, StayOnASlopeAndLieAlongIt) {
  Scene scene{30, "traversal_adventure"};
  const Quat slope = rotation_about({1, 0, 0}, 30);
  must(scene.world.add(must(Shape::box({30, 1, 30})), {.pose = {rotate(slope, {0, -1, 0}), slope}}));
  const auto ground = [](Vec3 point) { return -point.z * std::tan(std::numbers::pi / 6); };
  scene.spawn({0, 0.1, 0});
  for (const Move move : {Move{0, 0.5}, Move{0.5, 0}, Move{0, -0.5}, Move{0.6, 0.6}, Move{}}) {
    watch(scene.move(move.right, move.forward), 2, ground);
  }
  expect_sure_feet(0.8, 15);
  for (const Limb& foot : draw(scene, {}).feet) {
    EXPECT_TRUE(foot.planted);
    EXPECT_GT(dot(rotate(foot.rotation, {0, 1, 0}), rotate(slope, {0, 1, 0})), 0.999);
  }
}

TEST_P(Feet, StayOnAPitchingDeck) {
  Scene scene{30, "traversal_adventure"};
  set_sail(scene.box({-20, -1, -20}, {20, 0, 20}).spawn({3, 0, 6}), 12);
  watch(scene, 4, level_ground);
  EXPECT_EQ(footsteps, 2) << "a character that stands needs no steps";
  watch(scene.move(0, 0.5), 4, level_ground);
  watch(scene.move(1, 0), 2, level_ground, 47);
  expect_sure_feet(1, 12);
}

TEST_P(Feet, StepRoundWhenTheBodyTurnsInPlace) {
  Scene scene;
  scene.floor().input.turn = 2;
  watch(scene, 3, level_ground);
  EXPECT_TRUE(draw(scene, {}).description.turning_in_place);
  EXPECT_NEAR(draw(scene, {}).description.turn_rate, 120, 1);
  expect_sure_feet(0.9, 8);
}

TEST_P(Feet, RideAConveyorAndReportItsSurface) {
  Scene scene;
  scene.floor({.tags = {"rubber"}, .conveyor = {2, 0, 0}});
  film(scene, 1, [&](const Frame& frame) { draw(scene, frame); });
  film(scene, 2, [&](const Frame& frame) {
    for (const Limb& foot : draw(scene, frame).feet) {
      ASSERT_TRUE(foot.planted && !foot.touched_down && foot.surface.tags.contains("rubber"));
    }
  });
  EXPECT_GT(scene.position().x, 5);
}

TEST_P(Feet, LowerThePelvisForAFootOnALowerStep) {
  Scene scene;
  scene.set("ground.footing", "flat").floor().box({0, 0, -2}, {2, 0.25, 2}).spawn({0.02, 0.25, 0});
  watch(scene, 1, [](Vec3 point) { return point.x > 0 ? 0.25 : 0; });
  expect_sure_feet(1.8, 2);
  EXPECT_NEAR(draw(scene, {}).pelvis_offset.y, -0.25, 0.02);
}

TEST_P(Feet, MoveInToTheEdgeOfADrop) {
  Scene scene;
  scene.set("ground.footing", "flat").box({-2, -1, 0}, {2, 0, 2}).spawn({0, 0, -0.15});
  watch(scene, 2, [](Vec3 point) { return point.z >= -1e-4 ? 0 : -100; });
  expect_sure_feet(1.7, 2);
  EXPECT_EQ(footsteps, 2);
}

TEST(AnimatedFeet, ASlowSoleIsPlantedAndUnlocksAtTwentyCentimetres) {
  Scene scene;
  scene.floor().tick();
  Presenter presenter;
  const auto foot_at = [&](double ahead) {
    const AnimatedLeg leg{{0, 0.8, 0}, {0, 0.1, 0.14 - ahead}, {0, 0, -ahead}};
    const AnimatedLegs legs{leg, leg};
    return presenter.update(scene.hero(), scene.world, {0.01, 1}, &legs).feet[0];
  };
  for (int frame = 0; frame <= 20; ++frame) {
    EXPECT_FALSE(foot_at(-0.032 + 0.0016 * frame).planted) << "at 0.16 m/s";
  }
  for (int frame = 0; frame <= 142; ++frame) {
    const Limb foot = foot_at(0.0014 * frame);
    ASSERT_TRUE(foot.planted) << "at 0.14 m/s";
    ASSERT_NEAR(foot.position.z, 0, 1e-5);
  }
  Limb foot;
  for (int frame = 0; frame < 10; ++frame) {
    foot = foot_at(0.2001);
    EXPECT_FALSE(foot.planted);
  }
  EXPECT_NEAR(foot.position.z, -0.1, 0.001) << "half of the way, after the half-life";
}

}  // namespace
}  // namespace surefoot::test
