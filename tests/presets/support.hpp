#pragma once

#include <gtest/gtest.h>

#include <numbers>

#include "support/scene.hpp"

namespace surefoot::test {

inline double radians(double degrees) { return degrees * std::numbers::pi / 180; }
inline double degrees(double radians) { return radians * 180 / std::numbers::pi; }
inline double level_speed(Scene& scene) { return std::hypot(scene.velocity().x, scene.velocity().z); }
inline double number(const Scene& scene, std::string_view key) {
  return must(scene.settings.get(key)).number();
}

inline Scene& plain(Scene& scene) { return scene.box({-900, -1, -900}, {900, 0, 900}); }

inline void land(Scene& scene) {
  ASSERT_TRUE(scene.run_until([&] { return scene.grounded(); }));
}

/// The top of the next flight. A tick rarely ends there, so the last rising tick's arc is followed up.
inline double top_of_flight(Scene& scene, double gravity) {
  double top = scene.position().y;
  while (scene.velocity().y > 0) {
    top = scene.position().y + scene.velocity().y * scene.velocity().y / (2 * gravity);
    scene.tick();
  }
  return top;
}

/// A preset at several tick rates.
class AtRates : public testing::TestWithParam<double> {
 protected:
  explicit AtRates(std::string_view preset) : scene{GetParam(), preset} {}
  Scene scene;
};

}  // namespace surefoot::test
