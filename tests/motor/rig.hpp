#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "checker/watch.hpp"
#include "support/scene.hpp"

namespace surefoot::test {

/// One way of repeating a scene.
struct Variant {
  double turn = 0;
  double hz = 60;
  Footing footing = Footing::round;
  HullShape hull = HullShape::capsule;
  Vec3 origin{};
  Vec3 up{0, 1, 0};
};

struct Repeats {
  std::vector<double> turns{0, 17, 45};
  std::vector<double> rates{30, 60, 240};
  std::vector<Footing> footings{Footing::round, Footing::flat, Footing::point};
  std::vector<HullShape> hulls{HullShape::capsule, HullShape::sphere, HullShape::box};
};

/// Runs a scene with every mix, and each footing and hull once more 100 km out with a slanted up. It stops at
/// the first that fails.
void repeat(const Repeats& repeats, const std::function<void(const Variant&)>& scene);
inline void repeat(const std::function<void(const Variant&)>& scene) { repeat({}, scene); }

double tan_degrees(double degrees);
/// A level unit vector, turned from +X toward +Z.
Vec3 heading(double degrees);
inline Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }

/// The default character, with gravity 20 and a jump of 0.9 m and 0.6 s, in a scene that has its own axes.
/// The independent checker watches every tick.
class Rig {
 public:
  explicit Rig(const Variant& variant = {});

  World world;
  /// Called before each tick with the time at its end, and after each tick.
  std::function<void(double)> before_tick;
  std::function<void()> after_tick;
  /// The hull spawns inside a solid on purpose. It must then be freed, or say that it is stuck.
  bool starts_inside = false;

  Rig& set(std::string_view key, const Value& value);

  // Each returns the collider's id. Poses are in the scene's axes.
  ColliderId add(const Shape& shape, Collider collider = {});
  ColliderId box(Vec3 min, Vec3 max, Collider collider = {});
  ColliderId floor() { return box({-60, -1, -60}, {60, 0, 60}); }
  /// Three corners a triangle.
  ColliderId triangles(const std::vector<Vec3>& corners, const Collider& collider = {});
  /// A sheet through points (x, y), from -half_width to half_width along Z.
  ColliderId profile(const std::vector<std::pair<double, double>>& points, double half_width = 20);
  /// Boxes that climb toward +X from x = 0, and a long landing.
  void stairs(int count, double rise, double tread, double half_width = 20);
  /// An upright slab 0.2 m thick, on the right of one who looks from `from` to `to` (toward +Z along +X).
  ColliderId wall(Vec3 from, Vec3 to, double height);
  void move(ColliderId id, const Pose& pose) { must(world.move(id, placed(pose))); }
  [[nodiscard]] Pose placed(const Pose& pose) const;

  Rig& spawn(Vec3 feet);
  /// Spawns where the hull comes to rest when lowered from this point.
  Rig& stand(Vec3 above);
  /// The move input, in the scene's axes. Its length is the share of full speed.
  Rig& push(Vec3 direction);
  Rig& hold_jump(bool down = true);
  Rig& jump() { return hold_jump().tick().hold_jump(false); }
  Rig& launch(Vec3 velocity);

  Rig& tick(int count = 1);
  Rig& run(double seconds) { return tick(static_cast<int>(std::lround(seconds * variant_.hz))); }
  bool run_until(const std::function<bool()>& done, double seconds = 10);
  /// It moves under 0.1 mm in 120 ticks, and no flag changes.
  testing::AssertionResult still();

  Character& hero();
  Vec3 feet() { return to_local(pose_, hero().position()); }
  Vec3 velocity() { return local(hero().velocity()); }
  Vec3 normal() { return local(hero().ground().normal); }
  bool grounded() { return hero().grounded(); }
  [[nodiscard]] Vec3 local(Vec3 direction) const { return rotate(inverse(pose_.rotation), direction); }
  /// From the axis to the hull's side, along a level unit vector. A box does not turn with the scene.
  [[nodiscard]] double reach(Vec3 direction) const;
  [[nodiscard]] double height() const { return full_height(hull_); }
  /// In the last tick.
  [[nodiscard]] Vec3 moved() const { return moved_; }
  [[nodiscard]] double speed() const { return length(level(moved_)) / dt(); }
  [[nodiscard]] double dt() const { return 1 / variant_.hz; }
  [[nodiscard]] double time() const { return ticks_ * dt(); }
  [[nodiscard]] double apex() const { return apex_; }
  [[nodiscard]] int count(EventType type) const;
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }

 private:
  Variant variant_;
  Hull hull_;
  Quat frame_;
  Pose pose_;
  Settings settings_;
  Vec3 spawn_{};
  Input input_;
  std::optional<Character> hero_;
  std::optional<checker::Watch> watch_;
  int ticks_ = 0;
  Vec3 moved_{};
  double apex_ = -1e300;
  std::vector<Event> events_;
};

}  // namespace surefoot::test
