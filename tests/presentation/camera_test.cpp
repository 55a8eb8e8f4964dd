#include "presentation/film.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::test {
namespace {

/// Whether the character is mostly opaque, and its head or its middle is in the picture with nothing in the
/// way.
bool shows(const CameraView& view, const Character& hero, const World& world, const Frame& frame) {
  const double top = std::tan(view.fov * std::numbers::pi / 360);
  const auto sees = [&](double level) {
    const Vec3 point = to_world(hero.pose_at(frame.fraction), {0, full_height(hero.hull()) * level, 0});
    const Vec3 seen = to_local(view.pose, point);
    return -seen.z > view.near_plane && std::abs(seen.y) < -seen.z * top &&
           std::abs(seen.x) < -seen.z * top * 16 / 9 &&
           !Probe{world, point}.ray(view.pose.position, point - view.pose.position);
  };
  return view.fade < 0.5 && (sees(0.85) || sees(0.5));
}

TEST(Camera, ShowsTheCharacterOnEveryCourseAndChangesNoHash) {
  for (const std::string& preset : presets::names()) {
    if (preset == "default") {
      continue;
    }
    io::Runner runner =
        must(io::Runner::start(must(io::load_scenario("scenarios/presets/" + preset + ".toml"))));
    io::Runner unseen = runner;
    const double distance = runner.character().view().settings().camera.distance;
    Camera camera;
    Rig rig = animated_mannequin();
    int frames = 0;
    int shown = 0;
    const double dt = 1 / runner.scenario().hz;
    for (double next = 0; !runner.finished(); next -= dt) {
      runner.step();
      unseen.step();
      for (; next <= dt; next += 1.0 / 75) {
        const Frame frame{1.0 / 75, next / dt};
        const Character& hero = runner.character();
        rig.update(hero, runner.world(), frame);
        const CameraView& view =
            camera.update(hero, runner.world(), frame, {.distance = distance > 0 ? distance : 4});
        shown += shows(view, hero, runner.world(), frame) ? 1 : 0;
        ++frames;
      }
      ASSERT_EQ(hash(runner.character().state()), hash(unseen.character().state())) << preset;
    }
    EXPECT_GE(shown, 0.99 * frames) << preset;
    RecordProperty(preset, std::to_string(shown) + " of " + std::to_string(frames));
  }
}

TEST(Camera, SitsBehindTheShoulderAndMovesInAtOnceAndEasesOut) {
  Scene scene;
  scene.set("camera.tilt", 0).set("camera.shoulder", 0.5).floor().tick();
  Camera camera;
  const auto lens = [&] { return camera.update(scene.hero(), scene.world, {0.01, 1}).pose.position; };
  EXPECT_LT(length(lens() - scene.position() - Vec3{0.5, 1.8 * 0.92, 4}), 1e-6);
  scene.box({-5, 0, 2}, {5, 5, 3});
  const double near = lens().z;
  EXPECT_NEAR(near, 1.83, 0.02) << "the corners of the near plane are 0.155 m from the lens";
  must(scene.world.remove(scene.last_added()));
  EXPECT_LT(lens().z, near + 0.1);
  for (int frame = 0; frame < 200; ++frame) {
    lens();
  }
  EXPECT_NEAR(lens().z, 4, 0.01);
}

TEST(Camera, FindsAPlaceUnderALowRoofAndInAShaft) {
  Scene duct{60, "traversal_adventure"};
  duct.floor()
      .ceiling_at(0.7)
      .box({-1, 0, -2}, {-0.35, 1, 2})
      .box({0.35, 0, -2}, {1, 1, 2})
      .crouched("crawl");
  Scene shaft;
  shaft.floor().box({-1, 0, -1}, {-0.4, 9, 1}).box({0.4, 0, -1}, {1, 9, 1});
  shaft.box({-1, 0, -1}, {1, 9, -0.4}).box({-1, 0, 0.4}, {1, 9, 1});
  for (Scene* scene : {&duct, &shaft}) {
    Camera camera;
    CameraInput input{.yaw = 0, .pitch = -30};
    film(*scene, 3, [&](const Frame& frame) {
      input.yaw = *input.yaw + 1;
      ASSERT_TRUE(
          shows(camera.update(scene->hero(), scene->world, frame, input), scene->hero(), scene->world, frame))
          << *input.yaw;
    });
  }
}

TEST(Camera, DoesNotWhipRoundAtEitherEndOfATunnel) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().box({-9, 0.7, -5}, {9, 9, -1}).crouched("crawl").move(0, 1);
  Camera camera;
  Quat before = camera.update(scene.hero(), scene.world, {}).pose.rotation;
  film(scene, 8, [&](const Frame& frame) {
    const CameraView& view = camera.update(scene.hero(), scene.world, frame);
    ASSERT_TRUE(shows(view, scene.hero(), scene.world, frame));
    const Quat turn = view.pose.rotation * inverse(std::exchange(before, view.pose.rotation));
    ASSERT_LT(2 * acos_degrees(std::abs(turn.w)), 15) << scene.position().z;
  });
  EXPECT_LT(scene.position().z, -7);
}

/// Films a scene, and returns the camera's fastest turn (degrees a second).
double fastest_turn(Scene& scene, Camera& camera, double seconds, const CameraInput& input) {
  double fastest = 0;
  Quat before = camera.update(scene.hero(), scene.world, {}, input).pose.rotation;
  film(scene, seconds, [&](const Frame& frame) {
    const Quat now = camera.update(scene.hero(), scene.world, frame, input).pose.rotation;
    fastest = std::max(fastest,
                       2 * acos_degrees(std::abs((now * inverse(std::exchange(before, now))).w)) / frame.dt);
  });
  return fastest;
}

TEST(Camera, TurnsNoFasterThanItsLimitWhenTheCharacterStandsUpAtATunnelsMouth) {
  for (const double pitch : {20, 0, -60}) {
    Scene scene{60, "traversal_adventure"};
    scene.floor().box({-9, 0.7, 0.35}, {9, 9, 9}).crouched("crawl");
    Camera camera;
    fastest_turn(scene, camera, 0.5, {.pitch = pitch});
    EXPECT_LT(fastest_turn(scene.release("crawl").press("crawl"), camera, 1, {.pitch = pitch}), 361) << pitch;
    ASSERT_NEAR(full_height(scene.hero().hull()), 1.8, 1e-6);
    EXPECT_TRUE(shows(camera.view(), scene.hero(), scene.world, {})) << pitch;
  }
}

TEST(Camera, ComesDownBeforeTheCharacterEntersATunnel) {
  Scene scene{60, "traversal_adventure"};
  scene.floor().box({-9, 0.7, -9}, {9, 9, -1}).crouched("crawl").move(0, 1);
  Camera camera;
  film(scene, 3, [&](const Frame& frame) {
    ASSERT_TRUE(shows(camera.update(scene.hero(), scene.world, frame, {.pitch = -58}), scene.hero(),
                      scene.world, frame))
        << scene.position().z;
  });
  EXPECT_LT(scene.position().z, -2);
  scene.hero().teleport({});
  EXPECT_LT(fastest_turn(scene, camera, 3, {.pitch = -58}), 361);
}

TEST(Camera, TurnsNoFasterThanItsLimitWhenTheCharacterPassesThroughItsLockOn) {
  Scene scene;
  scene.floor().move(0, 1).tick();
  Camera camera;
  EXPECT_LT(fastest_turn(scene, camera, 3, {.lock_on = Vec3{0, 1, -3}}), 361);
  EXPECT_NEAR(std::abs(camera.view().yaw), 180, 1);
}

TEST(Camera, EasesACrouchAndStairsAndCutsOnATeleport) {
  Scene scene{60, "traversal_adventure"};
  add_stairs(scene.set("camera.distance", 0).floor());
  Camera camera;
  double height = camera.update(scene.tick().hero(), scene.world, {}).pose.position.y;
  EXPECT_EQ(camera.view().fade, 1);
  double fastest = 0;
  const auto draw = [&](const Frame& frame) {
    const CameraView& view = camera.update(scene.hero(), scene.world, frame);
    fastest = std::max(
        fastest, std::abs(view.pose.position.y - std::exchange(height, view.pose.position.y)) / frame.dt);
    EXPECT_FALSE(view.cut);
  };
  // The stairs rise at 0.8 m/s at this speed, and a step that is taken in one tick would be 10.8 m/s.
  film(scene.move(0, 0.45), 5, draw);
  EXPECT_LT(std::exchange(fastest, 0), 3);
  film(scene.move(0, -0.45), 5, draw);
  EXPECT_LT(std::exchange(fastest, 0), 3);
  // The eyes drop by 0.55 m, which in one frame would be 79 m/s.
  film(scene.move(0, 0).hold("crouch"), 1, draw);
  EXPECT_LT(fastest, 8);
  EXPECT_NEAR(height, 1.2 * 0.92, 0.07);

  scene.hero().teleport({50, 0, 0});
  const CameraView& view = camera.update(scene.hero(), scene.world, {0.01, 0.5});
  EXPECT_TRUE(view.cut);
  EXPECT_NEAR(view.pose.position.x, 50, 1e-6);
}

TEST(Camera, KeepsTheEyesStillThroughACrouchInTheAir) {
  Scene scene{60, "competitive_shooter"};
  scene.set("motor.gravity", 0).spawn({0, 5, 0}).tick(2);
  Camera camera;
  const double standing = camera.update(scene.hero(), scene.world, {}).pose.position.y;
  film(scene.hold("crouch"), 0.5, [&](const Frame& frame) {
    ASSERT_NEAR(camera.update(scene.hero(), scene.world, frame).pose.position.y, standing, 0.1);
  });
  EXPECT_GT(scene.position().y, 5.2);
}

TEST(Camera, LocksOnAndFollowsAnyUp) {
  Scene scene;
  scene.set("motor.up", Value::list({1, 0, 0})).box({-1, -50, -50}, {0, 50, 50}).tick(2);
  Camera camera;
  const Vec3 target{1.5, 8, 6};
  camera.update(scene.hero(), scene.world, {});
  film(scene, 2,
       [&](const Frame& frame) { camera.update(scene.hero(), scene.world, frame, {.lock_on = target}); });
  const Pose lens = camera.view().pose;
  EXPECT_NEAR(rotate(lens.rotation, {1, 0, 0}).x, 0, 1e-9) << "the horizon is level";
  EXPECT_GT(rotate(lens.rotation, {0, 1, 0}).x, 0.9);
  EXPECT_NEAR(to_local(lens, target).x, 0, 0.01);
  EXPECT_LT(to_local(lens, target).z, -10);
  film(scene, 2, [&](const Frame& frame) { camera.update(scene.hero(), scene.world, frame); });
  EXPECT_NEAR(camera.view().yaw, 0, 0.01);
}

TEST(Camera, SeesAMoverWhereTheFrameDrawsIt) {
  Scene scene{10};
  scene.set("camera.tilt", 0).floor().box({-5, 0, 3}, {5, 5, 4});
  scene.before_tick = [](Scene& own, double /*time*/) {
    must(own.world.move(own.last_added(), {{0, 2.5, 2.5}}));
  };
  scene.world.begin_tick();
  scene.tick();
  EXPECT_NEAR(Camera{}.update(scene.hero(), scene.world, {0, 0.25}).pose.position.z, 2.75 - 0.17, 0.01);
}

TEST(Camera, IgnoresNumbersThatAreNotFinite) {
  Scene scene;
  scene.floor().tick();
  const double bad = std::nan("");
  const CameraView view =
      Camera{}.update(scene.hero(), scene.world, {bad, bad}, {bad, bad, Vec3{bad, 0, 0}, bad, bad, bad});
  EXPECT_EQ(view.pose, Camera{}.update(scene.hero(), scene.world, {}).pose);
}

}  // namespace
}  // namespace surefoot::test
