// Stairs and slopes.

#include <algorithm>
#include <cmath>

#include "hard_cases/trial.hpp"

namespace surefoot::bench {
namespace {

double degrees_between(Vec3 a, Vec3 b) { return atan2_degrees(length(cross(a, b)), dot(a, b)); }

/// Runs, and returns the seconds for which it was not grounded.
double time_in_air(Trial& trial, double seconds, Vec3 velocity) {
  double total = 0;
  trial.after_tick = [&] { total += trial.grounded() ? 0 : trial.dt(); };
  trial.run(seconds, velocity);
  trial.after_tick = {};
  return total;
}

double slow_step(const Setup& setup) {
  return worst_of({0.05, 0.5, 5}, [&](double speed) {
    Trial trial{setup};
    trial.floor();
    trial.stairs(1, 0.25, 0);
    trial.stand({-0.3, 0, 0});
    trial.run(1.5 / speed, ahead * speed);
    return 0.25 - trial.feet().y;
  });
}

double diagonal_stairs(const Setup& setup) {
  return worst_of({30, 60, 80}, [&](double angle) {
    Trial trial{setup};
    trial.floor();
    trial.stairs(10, 0.18, 0.28);
    const Vec3 from{-0.5, 0, -20};
    trial.stand(from);
    while (trial.feet().x < 3 && trial.time() < 7) {
      trial.tick(heading(angle) * 5);
    }
    return degrees_between(level(trial.feet() - from), heading(angle));
  });
}

double narrow_treads(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.stairs(10, 0.25, 0.03);
  trial.stand({-1, 0, 0});
  trial.run(3, ahead * 5);
  return trial.highest();
}

double low_ceiling(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.stairs(1, 0.1, 0);
  trial.box({-5, 1.93, -5}, {10, 3, 5});
  trial.stand({-2, 0, 0});
  trial.run(1, ahead * 5);
  return 100 * (1 - (trial.feet().x + 2) / 5);
}

double step_limit(const Setup& setup) {
  return worst_of({1, 5, 20}, [&](double speed) {
    double climbed = 0;
    double refused = 1.2;
    while (refused - climbed > 0.002) {
      const double height = (climbed + refused) / 2;
      Trial trial{setup};
      trial.rig.motor.hull.radius = trial.rig.motor.settings.step_height = 0.45;
      trial.floor();
      trial.stairs(1, height, 0);
      trial.stand({-1, 0, 0});
      trial.run(1 + 1 / speed, ahead * speed);
      (trial.feet().x > 0 ? climbed : refused) = height;
    }
    return std::abs(climbed - 0.45);
  });
}

double step_speed(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.stairs(10, 0.18, 0.28);
  trial.stand({-1, 0, 0});
  double fastest = 0;
  trial.after_tick = [&] { fastest = std::max(fastest, length(level(trial.velocity()))); };
  trial.run(2, ahead * 5);
  return 100 * (fastest / 5 - 1);
}

double downhill(const Setup& setup) {
  return worst_of({24, 30, 44}, [&](double angle) {
    Trial trial{setup};
    trial.floor();
    trial.sheet({{0, 0}, {3 / tan_degrees(30), 3}, {7.2, 3}, {7.2 + 3 / tan_degrees(angle), 0}});
    trial.stand({-1, 0, 0});
    return time_in_air(trial, 2, ahead * 10);
  });
}

double downstairs(const Setup& setup) {
  Trial trial{setup};
  trial.floor();
  trial.stairs(10, 0.18, 0.28);
  trial.stand({4, 1.8, 0});
  return time_in_air(trial, 1.5, ahead * -5);
}

void slope(Trial& trial, double degrees) {
  trial.sheet({{-20, -20 * tan_degrees(degrees)}, {20, 20 * tan_degrees(degrees)}});
  trial.stand({0, 0.3 / sin_cos_degrees(degrees).cos - 0.3, 0});
}

double creep(const Setup& setup) {
  return worst_of({1, 20, 44}, [&](double angle) {
    Trial trial{setup};
    slope(trial, angle);
    const Vec3 from = trial.feet();
    trial.run(10);
    return 1000 * length(level(trial.feet() - from));
  });
}

double slope_heading(const Setup& setup) {
  return worst_of({45, 90, 135}, [&](double angle) {
    Trial trial{setup};
    slope(trial, 30);
    const Vec3 from = trial.feet();
    trial.run(2, heading(angle) * 5);
    return degrees_between(level(trial.feet() - from), heading(angle));
  });
}

double slope_limit(const Setup& setup) {
  double wrong = 0;
  for (const double angle : {44.0, 46.0, 60.0}) {
    for (const bool as_box : {false, true}) {
      Trial trial{setup};
      trial.floor();
      if (as_box) {
        trial.box({0, -1, -5}, {20, 0, 5}, {{}, rotation_about({0, 0, 1}, angle)});
      } else {
        trial.sheet({{0, 0}, {12, 12 * tan_degrees(angle)}});
      }
      trial.stand({-1, 0, 0});
      trial.run(2, ahead * 5);
      wrong += (trial.highest() > 1) != (angle < 45) ? 1 : 0;
    }
  }
  return wrong;
}

double flicker(const Setup& setup) {
  Trial trial{setup};
  trial.rig.motor.hull.radius = 0.35;
  trial.rig.gravity = 30;
  trial.floor();
  trial.stand({});
  double total = 0;
  for (int lap = 0; lap < 10; ++lap) {
    total += time_in_air(trial, 1, heading(170 * lap) * 9);
  }
  return total;
}

}  // namespace

std::vector<HardCase> ground_cases() {
  return {{8, "A 0.25 m step from rest, at 0.05 to 5 m/s: height not climbed (m)", 0.02, slow_step},
          {9, "Stairs on a diagonal: error in heading (degrees)", 2, diagonal_stairs},
          {10, "A wall of 3 cm treads: height climbed (m)", 0.3, narrow_treads},
          {11, "A step under a low ceiling: distance lost (%)", 15, low_ceiling},
          {12, "Highest step climbed: error from the 0.45 m limit (m)", 0.03, step_limit},
          {13, "Up stairs: fastest tick's extra speed (%)", 5, step_speed},
          {14, "Over a crest at 10 m/s: time in the air (s)", 0.04, downhill},
          {14, "Down stairs: time in the air (s)", 0.04, downstairs},
          {15, "Idle on a slope for 10 s: creep (mm)", 2, creep},
          {16, "Across a 30 degree slope: error in heading (degrees)", 2, slope_heading},
          {18, "Slopes of 44, 46 and 60 degrees, as box and mesh: wrong verdicts", 0, slope_limit},
          {21, "Pacing on a flat box: time in the air (s)", 0, flicker}};
}

}  // namespace surefoot::bench
