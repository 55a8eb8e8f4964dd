#pragma once

#include <gtest/gtest.h>

#include <numbers>
#include <utility>

#include "checker/watch.hpp"
#include "support/scene.hpp"

namespace surefoot::test {

// The parkour preset's own figures.
inline constexpr double gravity = 20;
inline constexpr double sprint_speed = 7;
inline constexpr double hull_radius = 0.3;

/// A scene with the parkour preset. The independent checker watches each tick. Each tick is also taken again
/// by a new character that knows only a snapshot of the state before it.
class Park : public Scene {
 public:
  explicit Park(double hz = 60, std::string_view preset = "parkour") : Scene{hz, preset} {
    before_step = [this](Scene& /*scene*/) {
      if (!watch_) {
        watch_.emplace(world, hero());
      }
      watch_->before(hero());
      before_ = hero().state();
      if (ticks() % snapshot_interval == 0) {
        before_ = must(read_snapshot(write_snapshot(hero()), hero().blueprint()));
      }
    };
    after_tick = [this](Scene& /*scene*/) { check(); };
  }
  Park(const Park&) = delete;
  Park(Park&&) = delete;
  Park& operator=(const Park&) = delete;
  Park& operator=(Park&&) = delete;
  ~Park() = default;

  /// Starts at the sprint's speed, along the spawn's yaw.
  Park& sprinting(double speed = sprint_speed) {
    hero().sense(world);
    hero().set_velocity(hero().view().forward() * speed);
    move(0, speed / sprint_speed).hold("run");
    return *this;
  }

  /// A thin box zone from one point to another.
  Park& line(Name kind, Vec3 from, Vec3 to) {
    const Pose pose{(from + to) / 2, rotation_between({0, 0, 1}, to - from)};
    lines.push_back(must(world.add(must(Shape::box({0.04, 0.04, length(to - from) / 2})),
                                   {.pose = pose, .trigger = true, .zone = {kind}})));
    return *this;
  }

  bool run_while(Name ability, double seconds = 20) {
    return run_until([&] { return !active(ability); }, seconds);
  }
  bool run_to(Name ability, double seconds = 3) {
    return run_until([&] { return active(ability); }, seconds);
  }
  double level_speed() { return std::hypot(velocity().x, velocity().z); }

  std::vector<ColliderId> lines;

 private:
  static constexpr int snapshot_interval = 8;

  void check() {
    if (testing::Test::HasFailure()) {
      return;
    }
    if (const auto fault = watch_ ? watch_->after(hero(), input, dt()) : std::nullopt) {
      ADD_FAILURE() << "tick " << ticks() << ": " << *fault;
    }
    Character copy{hero().blueprint()};
    copy.restore(before_);
    copy.step(world, input, dt());
    if (const char* field = first_difference(copy.state(), hero().state())) {
      ADD_FAILURE() << "after a rewind of tick " << ticks() << ", " << field << " differs";
    }
  }

  std::optional<checker::Watch> watch_;
  CharacterState before_{};
};

/// While it lives, scenes have no twin in a moving level. A point in world space would stay behind there.
class WithoutTwins {
 public:
  WithoutTwins() : saved_{std::exchange(compare_tick, nullptr)} {}
  WithoutTwins(const WithoutTwins&) = delete;
  WithoutTwins(WithoutTwins&&) = delete;
  WithoutTwins& operator=(const WithoutTwins&) = delete;
  WithoutTwins& operator=(WithoutTwins&&) = delete;
  ~WithoutTwins() { compare_tick = saved_; }

 private:
  decltype(compare_tick) saved_;
};

/// A park at each of four tick rates.
class ParkAtRates : public testing::TestWithParam<double> {
 protected:
  Park park{GetParam()};
};
inline const auto park_rates = testing::Values(30, 60, 125, 240);

/// The kinetic and potential energy of each kilogram.
inline double energy_of(Scene& scene) {
  return length_squared(scene.velocity()) / 2 + gravity * scene.position().y;
}
inline double sine(double degrees) { return std::sin(degrees * std::numbers::pi / 180); }
inline double cosine(double degrees) { return std::cos(degrees * std::numbers::pi / 180); }

}  // namespace surefoot::test
