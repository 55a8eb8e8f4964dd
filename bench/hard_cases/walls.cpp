// Seams, walls, corners and ceilings.

#include <algorithm>
#include <cmath>

#include "hard_cases/trial.hpp"

namespace surefoot::bench {
namespace {

/// Runs, and returns the largest error of the horizontal velocity in any tick, as a percentage of the
/// expected velocity.
double worst_tick(Trial& trial, double seconds, Vec3 asked, Vec3 expected) {
  double error = 0;
  trial.after_tick = [&] { error = std::max(error, length(level(trial.velocity()) - expected)); };
  trial.run(seconds, asked);
  trial.after_tick = {};
  return 100 * error / length(expected);
}

double floor_seams(const Setup& setup) {
  return worst_of({0, 20, 45}, [&](double angle) {
    Trial trial{setup};
    for (int x = -1; x < 12; ++x) {
      for (int z = -1; z < 9; ++z) {
        trial.box({0, -1, 0}, {1, 0, 1}, {Vec3{1, 0, 0} * x + Vec3{0, 0, 1} * z});
      }
    }
    trial.stand({});
    return worst_tick(trial, 2, heading(angle) * 5, heading(angle) * 5);
  });
}

double wall_seams(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  for (int x = -2; x < 28; ++x) {
    trial.box({0, 0, 0}, {1, 3, 0.2}, {ahead * x});
  }
  trial.stand({0, 0, -0.31});
  const Vec3 asked = heading(30) * 5;
  trial.run(0.2, asked);
  return worst_tick(trial, 4, asked, ahead * asked.x);
}

double ramp_top(const Setup& setup) {
  return worst_of({0, 0.95}, [&](double side) {
    Trial trial{setup};
    trial.floor();
    trial.sheet({{0, 0}, {4, 2}}, 1);
    trial.box({4, 0, -1}, {12, 2, 1});
    trial.stand({-1, 0, side});
    trial.run(2, ahead * 5);
    return 100 * (1 - (trial.feet().x + 1) / 10);
  });
}

double corridor(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.box({0, 0, 0.32}, {5, 3, 2});
  trial.box({0, 0, -2}, {5, 3, -0.32});
  trial.stand({-1, 0, 0});
  return worst_tick(trial, 1.5, ahead * 5, ahead * 5);
}

double acute_corner(const Setup& setup) {
  return worst_of({10, 30, 60}, [&](double angle) {
    Trial trial{setup};
    trial.floor();
    trial.corner(angle);
    trial.stand({-6, 0, 0});
    trial.run(3, heading(3) * 5);
    const Vec3 rest = trial.feet();
    double moved = 0;
    trial.after_tick = [&] { moved = std::max(moved, length(trial.feet() - rest)); };
    trial.run(2, heading(3) * 5);
    return moved * 1000;
  });
}

double crease(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.corner(20);
  trial.start({-2, 10, 0});
  while (trial.feet().y > 0.05 && trial.time() < 5) {
    trial.tick(ahead * 5);
  }
  return std::abs(trial.time() - 1);
}

double groove(const Setup& setup) {
  Trial trial{setup};
  trial.sheet({{-3, 3 * tan_degrees(60)}, {0, 0}, {3, 3 * tan_degrees(60)}});
  trial.start({0.1, 1, 0});
  trial.run(3);
  const double bottom = trial.feet().y;
  double apex = bottom;
  trial.after_tick = [&] { apex = std::max(apex, trial.feet().y); };
  trial.tick({}, true);
  trial.run(1);
  return std::abs(0.9 - (apex - bottom));
}

double steep_face(const Setup& setup) {
  return worst_of({46, 60, 80}, [&](double angle) {
    Trial trial{setup};
    trial.floor();
    trial.sheet({{0, 0}, {10 / tan_degrees(angle), 10}, {30, 10}});
    trial.stand({-1, 0, 0});
    for (int tick = 0; trial.time() < 10; ++tick) {
      trial.tick(ahead * 5, tick % 2 == 0);
    }
    return trial.highest() - 0.9;
  });
}

double ceiling(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.box({-20, 2.1, -20}, {20, 3, 20});
  trial.stand({});
  trial.tick(ahead * 5, true);
  while (trial.feet().y > 0.01 && trial.time() < 5) {
    trial.tick(ahead * 5);
  }
  // It rises 0.3 m in 0.055 s, and falls back in 0.173 s. One tick is allowed for each end.
  return trial.time() - 0.228 - 2 * trial.dt();
}

}  // namespace

std::vector<HardCase> wall_cases() {
  return {{1, "Floor of cubes: worst tick's error in velocity (%)", 5, floor_seams},
          {2, "Wall of boxes: worst tick's error in velocity (%)", 5, wall_seams},
          {3, "Up a ramp and over its top: distance lost (%)", 15, ramp_top},
          {4, "Corridor with 4 cm to spare: worst tick's error in velocity (%)", 5, corridor},
          {5, "Pushing into a sharp corner: shaking (mm)", 2, acute_corner},
          {6, "Falling for 1 s down a crease: error (s)", 0.05, crease},
          {7, "Jumping from a steep V: error in height (m)", 0.05, groove},
          {17, "Jumping at a steep face: height over one jump (m)", 0.05, steep_face},
          {23, "Jumping into a ceiling: extra time in the air (s)", 0.05, ceiling}};
}

}  // namespace surefoot::bench
