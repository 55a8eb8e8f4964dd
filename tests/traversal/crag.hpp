#pragma once

#include <gtest/gtest.h>

#include <optional>

#include "motor/rig.hpp"

namespace surefoot::test {

/// The hard cases' rig with Ledge Grab on, in a scene that has its own axes. Most walls stand at z = 0, and
/// the character before them at a positive z. The independent checker watches every tick.
class Crag : public Scene {
 public:
  explicit Crag(const Variant& variant = {});
  Crag(const Crag&) = delete;
  Crag(Crag&&) = delete;
  Crag& operator=(const Crag&) = delete;
  Crag& operator=(Crag&&) = delete;
  ~Crag() = default;

  /// Each of these sets a key of Ledge Grab, or of one of its profiles.
  Crag& grab(const std::string& key, const Value& value);
  Crag& profile(const std::string& key, const Value& value, const std::string& name = "ledge");
  /// A profile whose window is from 1.95 to 2.45 m.
  Crag& high() { return profile("height", 2.45).profile("ledge_exit_distance", 0.5); }
  /// Adds Hang, and leaves the climb to a press.
  Crag& hangs();

  Crag& block(Vec3 min, Vec3 max, Collider collider = {});
  Crag& solid(const std::vector<Vec3f>& points, Collider collider = {});
  /// A prism along X, from points (z, y).
  Crag& prism(const std::vector<std::pair<double, double>>& points, const Collider& collider = {});
  Crag& volume(Name zone, Vec3 min, Vec3 max, Vec3 vector = {});
  Crag& ground(double height = 0) { return block({-30, height - 1, -30}, {30, height, 30}); }
  /// The ground, and a block 10 m wide and 5 m deep.
  Crag& ledge(double height, const Collider& collider = {}) {
    return ground().block({-5, 0, -5}, {5, height, 0}, collider);
  }
  /// Moves what was added last from now on (m/s, degrees a second).
  Crag& moving(Vec3 velocity, double spin = 0);
  Crag& start_at(Vec3 feet, double yaw = 0);
  Crag& throw_at(Vec3 velocity);

  [[nodiscard]] ColliderId last() const { return last_; }
  [[nodiscard]] Vec3 local(Vec3 point) const { return to_local(pose_, point); }
  Vec3 feet() { return local(position()); }
  Vec3 speed() { return rotate(inverse(pose_.rotation), velocity()); }
  double yaw() { return wrap_degrees(hero().yaw() - variant_.turn); }
  Vec3 hands() { return local(hero().marks().hit.value()); }
  /// From the axis to the hull's side, across a wall that is square to the scene.
  [[nodiscard]] double reach() const;
  /// The fastest that the feet have moved in a tick of a climb (m/s).
  [[nodiscard]] double fastest() const { return fastest_; }

  /// Presses the button, and gives the reason for which no climb started.
  Reason try_grab();
  /// Lets the climb that has started end, and looks for a character that stands still at this height.
  testing::AssertionResult ends_on(double height, double tolerance = 0.002);
  testing::AssertionResult climbs_to(double height, double tolerance = 0.002);

 private:
  void check();

  Variant variant_;
  Pose pose_;
  ColliderId last_ = no_collider;
  std::optional<checker::Watch> watch_;
  std::optional<Vec3> before_;
  double fastest_ = 0;
};

}  // namespace surefoot::test
