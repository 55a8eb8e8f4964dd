#include "hard_cases/trial.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::bench {

using workload::require;

Trial::Trial(const Setup& setup) : setup_{setup}, turn_{rotation_about(up, setup.turn)} {}

ColliderId Trial::box(Vec3 min, Vec3 max, const Pose& pose) {
  return require(arena_.world.add_box(min, max, {.pose = placed(pose)}));
}

void Trial::sheet(const std::vector<std::pair<double, double>>& points, double half_width) {
  std::vector<Vec3f> vertices;
  std::vector<std::uint32_t> indices;
  for (const auto& [x, y] : points) {
    if (const auto next = static_cast<std::uint32_t>(vertices.size()); next > 0) {
      indices.insert(indices.end(), {next - 2, next - 1, next + 1, next - 2, next + 1, next});
    }
    vertices.insert(vertices.end(), {narrow({x, y, -half_width}), narrow({x, y, half_width})});
  }
  require(arena_.world.add_mesh(vertices, indices, {.pose = placed({})}));
}

void Trial::stairs(int count, double rise, double tread) {
  for (int step = 0; step < count; ++step) {
    box({step * tread, step * rise, -40}, {30, (step + 1) * rise, 40});
  }
}

void Trial::corner(double degrees) {
  box({-12, 0, 0}, {1, 12, 0.5}, {{}, rotation_about(up, degrees / 2)});
  box({-12, 0, -0.5}, {1, 12, 0}, {{}, rotation_about(up, -degrees / 2)});
}

void Trial::move(ColliderId id, const Pose& pose) { require(arena_.world.move(id, placed(pose))); }

void Trial::start(Vec3 feet) {
  walkers_ = (*setup_.make)(arena_, rig);
  walkers_->place(0, rotate(turn_, feet));
  highest_ = feet.y;
  ticks_ = 0;
}

void Trial::stand(Vec3 feet) {
  start(feet + up * 0.02);
  run(0.4);
  highest_ = this->feet().y;
  ticks_ = 0;
}

void Trial::tick(Vec3 velocity, bool jump) {
  const Vec3 before = feet();
  ++ticks_;
  arena_.world.begin_tick();
  if (before_tick) {
    before_tick(time());
  }
  walkers_->step(0, {.velocity = rotate(turn_, velocity), .jump = jump}, dt());
  velocity_ = (feet() - before) / dt();
  highest_ = std::max(highest_, feet().y);
  if (after_tick) {
    after_tick();
  }
}

void Trial::run(double seconds, Vec3 velocity) {
  for (long left = std::lround(seconds * setup_.hz); left > 0; --left) {
    tick(velocity);
  }
}

Vec3 heading(double degrees) {
  const SinCos turn = sin_cos_degrees(degrees);
  return {turn.cos, 0, turn.sin};
}

double tan_degrees(double degrees) {
  const SinCos angle = sin_cos_degrees(degrees);
  return angle.sin / angle.cos;
}

double worst_of(std::initializer_list<double> values, const std::function<double(double)>& measure) {
  double worst = 0;
  for (const double value : values) {
    const double figure = measure(value);
    worst = std::isnan(figure) ? HUGE_VAL : std::max(worst, figure);
  }
  return worst;
}

}  // namespace surefoot::bench
