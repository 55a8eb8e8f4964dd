#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "walkers/walkers.hpp"

namespace surefoot::bench {

/// Who is tried, and how the scene is repeated.
struct Setup {
  const Contender::Make* make = nullptr;
  /// The whole scene is turned by this about the vertical (degrees).
  double turn = 0;
  double hz = 60;
};

/// One character in one small scene. Everything is in the scene's own axes.
class Trial {
 public:
  explicit Trial(const Setup& setup);

  /// Change it before `start`.
  Rig rig{.motor = {}};
  /// Called before each tick with the time at its end, and after each tick.
  std::function<void(double)> before_tick;
  std::function<void()> after_tick;

  /// The corners are in the space of `pose`.
  ColliderId box(Vec3 min, Vec3 max, const Pose& pose = {});
  void floor() { box({-40, -1, -40}, {40, 0, 40}); }
  /// A mesh through points (x, y), from -half_width to half_width along Z.
  void sheet(const std::vector<std::pair<double, double>>& points, double half_width = 30);
  /// Boxes that climb toward +X from x = 0, and a long landing.
  void stairs(int count, double rise, double tread);
  /// Two tall walls that meet at the origin, open toward -X.
  void corner(double degrees);
  /// Puts the centre of a box here, in this tick.
  void move(ColliderId id, const Pose& pose);

  /// Places the character, once the scene is built.
  void start(Vec3 feet);
  /// The same, then lets it come to rest.
  void stand(Vec3 feet);
  void tick(Vec3 velocity = {}, bool jump = false);
  void run(double seconds, Vec3 velocity = {});

  [[nodiscard]] Vec3 feet() const { return rotate(inverse(turn_), walkers_->feet(0)); }
  [[nodiscard]] bool grounded() const { return walkers_->grounded(0); }
  /// Of the last tick's move.
  [[nodiscard]] Vec3 velocity() const { return velocity_; }
  [[nodiscard]] double time() const { return ticks_ * dt(); }
  [[nodiscard]] double dt() const { return 1 / setup_.hz; }
  /// Of the feet, at the end of any tick since it was placed.
  [[nodiscard]] double highest() const { return highest_; }

 private:
  [[nodiscard]] Pose placed(const Pose& pose) const {
    return {rotate(turn_, pose.position), turn_ * pose.rotation};
  }

  Setup setup_;
  Quat turn_;
  Arena arena_;
  std::unique_ptr<Walkers> walkers_;
  Vec3 velocity_{};
  double highest_ = 0;
  int ticks_ = 0;
};

/// One thing that goes wrong, as a figure that is best at zero.
struct HardCase {
  int number = 0;
  std::string what;
  /// The most that passes. It is what a player would not notice, and far looser than our own tests.
  double limit = 0;
  std::function<double(const Setup&)> measure;
};

std::vector<HardCase> wall_cases();
std::vector<HardCase> ground_cases();
std::vector<HardCase> stress_cases();

inline constexpr Vec3 ahead{1, 0, 0};
inline constexpr Vec3 up{0, 1, 0};
inline Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }
/// A level unit vector, turned from +X toward +Z.
Vec3 heading(double degrees);
double tan_degrees(double degrees);
/// The largest figure over the values.
double worst_of(std::initializer_list<double> values, const std::function<double(double)>& measure);

}  // namespace surefoot::bench
