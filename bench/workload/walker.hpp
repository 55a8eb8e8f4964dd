#pragma once

#include "surefoot/motor.hpp"

namespace surefoot::workload {

/// In the benchmark (m/s).
inline constexpr double walking_speed = 5;

/// The character that every controller is set up to be.
struct Rig {
  Motor motor{.settings = {.step_height = 0.4, .snap_distance = 0.4}};
  double gravity = 20;
  double jump_speed = 6;
  double max_fall_speed = 55;
};

/// What is asked of a character in one tick.
struct Command {
  /// Level (m/s).
  Vec3 velocity{};
  /// The yaw that faces along it.
  double yaw = 0;
  bool jump = false;
};

Command walk(double yaw, double speed);

/// The least that a game puts around the bare motor: gravity and a jump.
struct Walker {
  Vec3 feet{};
  double vertical_speed = 0;
  std::optional<Foothold> foothold{};

  [[nodiscard]] bool grounded() const { return foothold && foothold->grounded; }
  [[nodiscard]] MoveRequest request(const Rig& rig, const Command& command, double dt) const;
  MoveResult move(const GeometrySource& world, const Rig& rig, const MoveRequest& request);
  void step(const GeometrySource& world, const Rig& rig, const Command& command, double dt);
};

}  // namespace surefoot::workload
