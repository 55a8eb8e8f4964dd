// Ways in which crouching goes wrong, each at three headings and tick rates, with each footing and hull.
#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

struct Rig {
  double yaw;
  double hz;
  std::string footing;
  std::string shape;

  /// A sphere has the others' height, so that it meets the same ceilings.
  [[nodiscard]] double radius() const { return shape == "sphere" ? 0.9 : 0.3; }
  /// How far the hull reaches along the scene's axes. A box does not turn with the scene.
  [[nodiscard]] double reach() const {
    const SinCos turn = sin_cos_degrees(yaw);
    return radius() * (shape == "box" ? turn.cos + turn.sin : 1);
  }
  [[nodiscard]] Collider turned(double tilt = 0) const {
    return {.pose = {{}, rotation_about({0, 1, 0}, yaw) * rotation_about({1, 0, 0}, tilt)}};
  }
  [[nodiscard]] Scene scene(Vec3 spawn = {}) const {
    return Scene{hz}
        .rig()
        .set("ground.footing", footing)
        .set("hull.shape", shape)
        .set("hull.radius", radius())
        .spawn(spawn, yaw);
  }
};

void for_each_rig(const std::function<void(const Rig&)>& test) {
  for (const double yaw : {0, 17, 45}) {
    for (const double hz : {30, 60, 240}) {
      for (const char* footing : {"round", "flat", "point"}) {
        for (const char* shape : {"capsule", "sphere", "box"}) {
          SCOPED_TRACE(testing::Message{} << yaw << " degrees, " << hz << " Hz, " << footing << ' ' << shape);
          test({yaw, hz, footing, shape});
          if (testing::Test::HasFailure()) {
            return;
          }
        }
      }
    }
  }
}

bool overlaps(Scene& scene, const Hull& hull) {
  return Probe{scene.world, scene.position()}.overlap(hull, scene.position()).has_value();
}

void check_hull(Scene& scene) {
  ASSERT_FALSE(overlaps(scene, scene.hero().hull())) << "tick " << scene.ticks();
  ASSERT_GT(scene.hero().eye_height(), 0);
  ASSERT_LE(scene.hero().eye_height(), scene.height());
}

/// `clear_by` is a distance straight ahead at which the standing hull is past the obstacle.
void stays_down_then_stands(const Rig& rig, const std::function<void(Scene&)>& build, double clear_by) {
  Scene scene = rig.scene().set("abilities.crouch.stop", "button_up").floor();
  const Hull standing = scene.hero().hull();
  build(scene.hold("crouch").tick(2));
  scene.after_tick = check_hull;
  const Vec3 start = scene.position();
  scene.release("crouch").tick(120);
  EXPECT_EQ(scene.refusal("crouch"), Reason::no_clearance);
  EXPECT_LT(length(scene.position() - start), 1e-4);

  Scene jumping = scene;
  jumping.press("jump").run_for(0.7);
  EXPECT_EQ(jumping.count(EventType::jumped), 1);
  EXPECT_GT(jumping.apex(), 0.05);
  EXPECT_TRUE(jumping.grounded());
  EXPECT_TRUE(jumping.active("crouch") || !overlaps(jumping, standing));

  scene.move(0, 1);
  while (overlaps(scene, standing) && scene.time() < 10) {
    ASSERT_NEAR(scene.tick().height(), 1, 1e-9);
  }
  EXPECT_LE(length(scene.position() - start), clear_by + 5 * scene.dt());
  EXPECT_EQ(scene.tick().hero().hull(), standing);
}

TEST(StandingUpIntoGeometry, UnderABox) {
  for_each_rig([](const Rig& rig) {
    stays_down_then_stands(
        rig,
        [&](Scene& scene) {
          scene.box({-3, 1.2, -2}, {3, 1.7, 2}, rig.turned());
        },
        2 + rig.reach());
  });
}

TEST(StandingUpIntoGeometry, UnderOneTriangle) {
  for_each_rig([](const Rig& rig) {
    const std::array<Vec3f, 3> corners{{{-9, 1.2F, -2}, {9, 1.2F, -2}, {0, 1.2F, 9}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    stays_down_then_stands(
        rig, [&](Scene& scene) { must(scene.world.add_mesh(corners, indices, rig.turned())); },
        2 + rig.reach());
  });
}

TEST(StandingUpIntoGeometry, UnderABeamOverTheRim) {
  for_each_rig([](const Rig& rig) {
    // At the beam's height, 0.4 above its centre, the sphere is narrower than its radius.
    const double rim = rig.shape == "sphere" ? std::sqrt(0.9 * 0.9 - 0.4 * 0.4) : rig.reach();
    stays_down_then_stands(
        rig,
        [&](Scene& scene) {
          scene.box({-3, 1.3, rim - 0.1}, {3, 1.35, 2}, rig.turned());
        },
        0.1);
  });
}

void toggle(Scene& scene) {
  scene.input.requests[0] = {scene.active("crouch") ? Action::stop : Action::start, "crouch"};
  scene.tick();
}

/// A button needs a tick up between presses, so a switch on every tick comes by request.
void toggles_in_place(Scene& scene, const std::function<Vec3()>& place) {
  const Vec3 start = place();
  scene.after_tick = check_hull;
  for (int tick = 1; tick <= 600; ++tick) {
    toggle(scene);
    ASSERT_EQ(scene.active("crouch"), tick % 2 == 1) << explain(scene.full_refusal("crouch"));
    ASSERT_TRUE(scene.grounded());
  }
  EXPECT_LT(length(place() - start), 1e-3);
}

TEST(CrouchStateErrors, TogglingAgainstAWall) {
  for_each_rig([](const Rig& rig) {
    Scene scene = rig.scene().floor().box({-5, 0, -3}, {5, 3, -1.5}, rig.turned());
    // A sphere that kept pushing would roll nearer while it is small, and then have no room.
    scene.move(0, 1).run_for(0.5).move(0, rig.shape == "sphere" ? 0 : 1);
    toggles_in_place(scene, [&] { return scene.position(); });
  });
}

TEST(CrouchStateErrors, TogglingOnASlope) {
  for_each_rig([](const Rig& rig) {
    Scene scene = rig.scene({0, 0.6, 0}).box({-9, -1, -9}, {9, 0, 9}, rig.turned(40)).run_for(0.5);
    toggles_in_place(scene, [&] { return scene.position(); });
  });
}

TEST(CrouchStateErrors, TogglingOnALift) {
  for_each_rig([](const Rig& rig) {
    for (const double speed : {2.4, -10.0}) {
      Scene scene = rig.scene().box({-2, -0.2, -2}, {2, 0, 2}, rig.turned()).tick(2);
      const Pose home = scene.world.collider(scene.last_added())->pose;
      const double start = scene.time();
      Vec3 lift{};
      scene.before_tick = [&](Scene& now, double time) {
        lift.y = speed * (1 - std::abs(std::fmod(time - start, 2) - 1));
        must(now.world.move(now.last_added(), {home.position + lift, home.rotation}));
      };
      toggles_in_place(scene, [&] { return scene.position() - lift; });
    }
  });
}

TEST(CrouchStateErrors, TogglingThroughAJumpGainsOnlyTheTuck) {
  for_each_rig([](const Rig& rig) {
    for (const bool tuck : {false, true}) {
      for (const bool crouched_first : {false, true}) {
        Scene scene = rig.scene()
                          .set("abilities.crouch.allow_in_air", true)
                          .set("abilities.crouch.air_tuck", tuck)
                          .floor();
        (crouched_first ? scene.crouched() : scene.tick()).hold("jump").tick();
        scene.after_tick = check_hull;
        while (!scene.grounded() && scene.time() < 2) {
          toggle(scene);
          ASSERT_GE(scene.position().y, -1e-6);
        }
        EXPECT_TRUE(scene.grounded());
        EXPECT_LE(scene.apex(), tuck ? 1.705 : 0.905);
        EXPECT_GE(scene.apex(), tuck && !crouched_first ? 1.68 : 0.89);
      }
    }
  });
}

TEST(CrouchStateErrors, AHullThatIsStuckInARoofDoesNotTuckItsFeetThroughIt) {
  const std::array<Vec3f, 3> roof{{{-50, 0.7F, -50}, {0, 0.7F, 50}, {50, 0.7F, -50}}};
  Scene scene =
      Scene{}.rig().set("abilities.crouch.allow_in_air", true).set("abilities.crouch.air_tuck", true).floor();
  must(scene.world.add_mesh(roof, std::array{0U, 1U, 2U}));
  scene.tick();
  CharacterState state = scene.hero().state();
  state.position = {0, 0.06, 0};
  state.foothold = {};
  state.mark(CharacterState::stuck, true);
  scene.hero().restore(state);
  EXPECT_LT(scene.crouched().position().y, 0.1);
}

TEST(CrouchStateErrors, ReleasingATuckJustAboveTheFloor) {
  for_each_rig([](const Rig& rig) {
    Scene scene =
        rig.scene().set("abilities.crouch.allow_in_air", true).set("abilities.crouch.air_tuck", true);
    scene.floor().crouched().hero().teleport({0, 0.2, 0});
    EXPECT_EQ(scene.request(Action::stop, "crouch").reason, Reason::none);
    EXPECT_NEAR(scene.position().y, 0.0025, 0.0025);
    check_hull(scene);
    EXPECT_TRUE(scene.tick().grounded());
  });
}

TEST(CrouchStateErrors, HittingACeilingForcesNoCrouch) {
  for_each_rig([](const Rig& rig) {
    Scene scene = rig.scene().floor().ceiling_at(2.1).press("jump").run_for(0.5);
    EXPECT_EQ(scene.count(EventType::height_adjusted), 0);
    EXPECT_EQ(scene.height(), 1.8);
  });
}

}  // namespace
}  // namespace surefoot::test
