#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "walkers/walkers.hpp"

namespace surefoot::bench {

/// The controller under test, and the variation of the scene.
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

  /// Change the rig before calling `start`.
  Rig rig{.motor = {}};
  /// `before_tick` is called with the time at the end of the tick. `after_tick` is called after the tick.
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
  /// Moves the centre of a box to this pose during the current tick.
  void move(ColliderId id, const Pose& pose);

  /// Places the character, once the scene is built.
  void start(Vec3 feet);
  /// Places the character, and lets it come to rest.
  void stand(Vec3 feet);
  void tick(Vec3 velocity = {}, bool jump = false);
  void run(double seconds, Vec3 velocity = {});

  [[nodiscard]] Vec3 feet() const { return rotate(inverse(turn_), walkers_->feet(0)); }
  [[nodiscard]] bool grounded() const { return walkers_->grounded(0); }
  /// The velocity of the last tick's move.
  [[nodiscard]] Vec3 velocity() const { return velocity_; }
  [[nodiscard]] double time() const { return ticks_ * dt(); }
  [[nodiscard]] double dt() const { return 1 / setup_.hz; }
  /// The extremes of the feet's height, over all ticks since the character was placed.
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

/// One failure mode, measured as a figure whose ideal value is zero.
struct HardCase {
  int number = 0;
  std::string what;
  /// The largest figure that passes. It is what a player would not notice, and is far looser than the
  /// project's tests.
  double limit = 0;
  std::function<double(const Setup&)> measure;
};

std::vector<HardCase> wall_cases();
std::vector<HardCase> ground_cases();
std::vector<HardCase> stress_cases();

inline constexpr Vec3 ahead{1, 0, 0};
inline constexpr Vec3 up{0, 1, 0};
inline Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }
/// A horizontal unit vector, rotated from +X toward +Z.
Vec3 heading(double degrees);
double tan_degrees(double degrees);
/// The largest figure over the values.
double worst_of(std::initializer_list<double> values, const std::function<double(double)>& measure);

}  // namespace surefoot::bench
