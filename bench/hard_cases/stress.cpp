// Movers, high speeds, bad starts and tick rates.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "hard_cases/trial.hpp"

namespace surefoot::bench {
namespace {

double turntable(const Setup& setup) {
  Trial trial{setup};
  const ColliderId table = trial.box({-10, -0.2, -10}, {10, 0, 10});
  trial.stand({5, 0, 0});
  const Vec3 from = trial.feet();
  const auto turn = [&] { return rotation_about(up, trial.time() * 180 / std::numbers::pi); };
  trial.before_tick = [&](double /*time*/) { trial.move(table, {up * -0.1, turn()}); };
  trial.run(10);
  return length(level(trial.feet() - rotate(turn(), from)));
}

double lift(const Setup& setup) {
  return worst_of({2.4, 10}, [&](double speed) {
    Trial trial{setup};
    const ColliderId deck = trial.box({-2, -0.2, -2}, {2, 0, 2});
    trial.stand({});
    const double rest = trial.feet().y;
    const auto height = [&] { return speed * (2 - std::abs(std::fmod(trial.time(), 4) - 2)); };
    double gap = 0;
    trial.before_tick = [&](double /*time*/) { trial.move(deck, {up * (height() - 0.1)}); };
    trial.after_tick = [&] { gap = std::max(gap, std::abs(trial.feet().y - rest - height())); };
    trial.run(6);
    return gap;
  });
}

double moving_wall(const Setup& setup) {
  return worst_of({1, 30}, [&](double speed) {
    Trial trial{setup};
    trial.floor();
    const ColliderId wall = trial.box({-0.55, 0, -5}, {-0.45, 4, 5});
    trial.stand({});
    trial.before_tick = [&](double time) { trial.move(wall, {{speed * time - 0.5, 2, 0}}); };
    trial.run(1);
    return (speed - 0.15) - trial.feet().x;
  });
}

double tunnelling(const Setup& setup) {
  double passed = 0;
  for (const double speed : {50, 500, 5000}) {
    for (const bool as_box : {false, true}) {
      Trial trial{setup};
      trial.floor();
      if (as_box) {
        trial.box({5, 0, -30}, {5.01, 5, 30});
      } else {
        trial.sheet({{5, 0}, {5, 5}});
      }
      trial.stand({});
      trial.run(0.2, ahead * speed);
      passed += trial.feet().x < 5 && trial.feet().y > -0.1 ? 0 : 1;
    }
  }
  return passed;
}

double buried(const Setup& setup) {
  return worst_of({0.001, 0.3, 0.8}, [&](double depth) {
    Trial trial{setup};
    trial.box({-20, -10, -20}, {20, 0, 20});
    trial.start({0, -depth, 0});
    trial.run(0.5);
    return length(trial.feet());
  });
}

double jump_height(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.stand({});
  const double rest = trial.feet().y;
  trial.tick({}, true);
  trial.run(1);
  return std::abs(trial.highest() - rest - 0.9);
}

double slow_walk(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.stand({});
  trial.run(10, ahead * 0.05);
  return 100 * std::abs(trial.feet().x / 0.5 - 1);
}

}  // namespace

std::vector<HardCase> stress_cases() {
  return {{29, "Idle on a turntable for 10 s: drift (m)", 0.05, turntable},
          {30, "A lift that reverses at 2.4 and 10 m/s: widest gap or overlap (m)", 0.05, lift},
          {33, "Hit by a wall at 1 and 30 m/s: distance left behind (m)", 0.05, moving_wall},
          {35, "Thin walls at 50 to 5000 m/s: times through, of 6", 0, tunnelling},
          {36, "Starting up to 0.8 m in the floor: distance from its top after 0.5 s (m)", 0.05, buried},
          {38, "A 0.9 m jump: error in height (m)", 0.02, jump_height},
          {38, "Walking at 0.05 m/s: error in distance (%)", 5, slow_walk}};
}

}  // namespace surefoot::bench
