#pragma once

#include "surefoot/motor.hpp"

namespace surefoot::workload {

/// The walking speed in the benchmark (m/s).
inline constexpr double walking_speed = 5;

/// The dimensions and tuning that every controller is configured with.
struct Rig {
  Motor motor{.settings = {.step_height = 0.4, .snap_distance = 0.4}};
  double gravity = 20;
  double jump_speed = 6;
  double max_fall_speed = 55;
};

/// A character's input for one tick.
struct Command {
  /// The horizontal velocity (m/s).
  Vec3 velocity{};
  /// The yaw that faces along the velocity.
  double yaw = 0;
  bool jump = false;
};

Command walk(double yaw, double speed);

/// The minimum that a game adds to the bare motor: gravity and a jump.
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
