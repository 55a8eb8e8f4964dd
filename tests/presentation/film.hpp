#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "support/mannequin.hpp"
#include "support/scene.hpp"
#include "surefoot/presentation.hpp"

namespace surefoot::test {

using namespace presentation;

/// Runs a scene, and calls `draw` for each frame of a display whose rate is unlike the tick rate.
inline void film(Scene& scene, double seconds, const std::function<void(const Frame&)>& draw,
                 double fps = 144) {
  double next = 1 / fps;
  for (const double end = scene.time() + seconds; scene.time() < end - 1e-9; next -= scene.dt()) {
    for (scene.tick(); next <= scene.dt() + 1e-12; next += 1 / fps) {
      draw({1 / fps, std::min(next / scene.dt(), 1.0)});
    }
  }
}

/// Where a frame draws a collider.
inline Pose drawn_pose(const Scene& scene, ColliderId id, const Frame& frame) {
  const Collider& collider = *scene.world.collider(id);
  const Pose& from = collider.moved ? collider.previous_pose : collider.pose;
  const Quat& a = from.rotation;
  const Quat& b = collider.pose.rotation;
  const double t = frame.fraction;
  return {from.position + (collider.pose.position - from.position) * t,
          normalized(Quat{a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t,
                          a.w + (b.w - a.w) * t})};
}

/// Makes every collider a part of a ship that sails, heaves, turns and pitches by up to `degrees`.
inline void set_sail(Scene& scene, double degrees) {
  std::vector<std::pair<ColliderId, Pose>> parts;
  for (const ColliderId id : scene.world.ids()) {
    parts.emplace_back(id, scene.world.collider(id)->pose);
  }
  scene.before_tick = [parts, degrees](Scene& own, double time) {
    const Pose ship{
        {2 * time, 0.3 * std::sin(2 * time), 0},
        rotation_about({0, 1, 0}, 6 * time) * rotation_about({1, 0, 0}, degrees * std::sin(1.5 * time))};
    for (const auto& [id, home] : parts) {
      must(own.world.move(id, {to_world(ship, home.position), ship.rotation * home.rotation}));
    }
  };
}

/// Twelve steps of 0.18 by 0.3 m that rise toward -Z from z = -2, and a landing that ends at z = -9.
inline Scene& add_stairs(Scene& scene) {
  for (int step = 0; step < 12; ++step) {
    scene.box({-3, 0, -9}, {3, 0.18 * (step + 1), -2 - 0.3 * step});
  }
  return scene;
}

/// The three ways to pose a character.
enum class Figure : std::uint8_t { presenter, rig_with_clips, rig_without_clips };
inline void PrintTo(Figure figure, std::ostream* out) {
  *out << std::array{"presenter", "rig_with_clips", "rig_without_clips"}[static_cast<std::size_t>(figure)];
}

class Figures : public testing::TestWithParam<Figure> {
 protected:
  const BodyPose& draw(Scene& scene, const Frame& frame) {
    return GetParam() == Figure::presenter ? presenter.update(scene.hero(), scene.world, frame)
                                           : rig.update(scene.hero(), scene.world, frame);
  }

  /// For a rig, the sole comes from the output bones, so the test does not trust the reported position.
  Vec3 sole_of(const BodyPose& pose, std::size_t side) const {
    const double centimetre = rig.model_scale() / 100;
    return GetParam() == Figure::presenter ? pose.feet[side].position
                                           : to_world(rig.world_pose(rig.humanoid().legs[side].end),
                                                      Vec3{0, -mannequin_ankle, 14} * centimetre);
  }

  static Rig make_rig() {
    static const Rig animated = animated_mannequin();
    return GetParam() == Figure::rig_with_clips ? animated : must(Rig::create(mannequin_bones()));
  }

  Presenter presenter;
  Rig rig = make_rig();
};

}  // namespace surefoot::test
