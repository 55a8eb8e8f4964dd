#pragma once

#include <limits>

#include "support/scene.hpp"

namespace surefoot::test {

/// A floor and a crowd of characters 0.6 m wide and 1.8 m tall.
struct Throng {
  World world;
  Crowd crowd;
  Settings settings = must(presets::find("default"));
  double dt;
  /// The least distance between two axes at the end of any tick, and the highest that any feet have been.
  double nearest = std::numeric_limits<double>::max();
  double apex = 0;

  explicit Throng(double hz = 60, const char* hull = "capsule") : dt{1 / hz} {
    must(settings.set({{"hull.shape", hull}, {"hull.radius", 0.3}, {"hull.height", 1.8}}));
    must(world.add_box({-100, -1, -100}, {100, 0, 100}));
  }

  ColliderId add(Vec3 feet, const Member& member = {}) {
    return must(crowd.add(Character{must(settings.compile()), feet}, member));
  }
  Vec3 at(ColliderId id) { return crowd.character(id)->position(); }
  double apart(ColliderId a, ColliderId b) { return length(without(at(a) - at(b), {0, 1, 0})); }

  void head(ColliderId id, Vec3 direction) {
    *crowd.input(id) = {.move = {0, 1}, .yaw = crowd.character(id)->view().yaw_of(direction)};
  }

  [[nodiscard]] double nearest_now() const {
    double least = std::numeric_limits<double>::max();
    const auto all = crowd.characters();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Vec3 a = all[i].position();
      for (std::size_t k = 0; k < i; ++k) {
        const Vec3& b = all[k].state().position;
        least = std::min(least, (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
      }
    }
    return std::sqrt(least);
  }

  void run_for(double seconds, JobSystem* jobs = nullptr) {
    for (long tick = std::lround(seconds / dt); tick > 0; --tick) {
      crowd.step(world, dt, jobs);
      nearest = std::min(nearest, nearest_now());
      for (const Character& character : crowd.characters()) {
        apex = std::max(apex, character.position().y);
      }
    }
  }
};

}  // namespace surefoot::test
