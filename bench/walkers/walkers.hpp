#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "workload/arena.hpp"
#include "workload/walker.hpp"

namespace surefoot::bench {

using workload::Arena;
using workload::Command;
using workload::Rig;

/// Characters of one controller in one arena, which must outlive them. They do not collide with each other.
class Walkers {
 public:
  virtual ~Walkers() = default;

  /// Places a new character at rest. `who` is the index of an existing character, or the next unused index.
  virtual void place(std::size_t who, Vec3 feet) = 0;
  /// Moves the arena's movers through a tick. Call it before the characters step.
  virtual void move_level(std::int64_t /*tick*/, double /*dt*/) {}
  virtual void step(std::size_t who, const Command& command, double dt) = 0;
  [[nodiscard]] virtual Vec3 feet(std::size_t who) const = 0;
  [[nodiscard]] virtual bool grounded(std::size_t who) const = 0;
};

/// A character controller to compare, named as in the result tables.
struct Contender {
  using Make = std::function<std::unique_ptr<Walkers>(const Arena&, const Rig&)>;

  std::string name;
  /// Creates the controller in its fastest configuration. It returns null for an arena that it is not
  /// measured in.
  Make make;
  /// Builds the collision structure for one mesh, and returns its size in bytes. The function may be empty.
  std::function<std::size_t(const io::Part&)> build_mesh{};
  /// Configurations that favour correct behaviour over speed, for one character among the arena's own shapes
  /// and movers.
  std::vector<Make> careful{};
};

/// `motor`, `character`, `jolt`, `bullet`, `motor_over_jolt`, `character_over_jolt`, or a preset's name.
Result<Contender> find_contender(const std::string& name);

/// The named controllers that this build has. The missing ones are reported on standard error.
std::vector<Contender> available_contenders(const std::vector<std::string>& names);

/// Surefoot's bare motor in any world. The world must outlive the result.
std::unique_ptr<Walkers> motor_walkers(const GeometrySource& world, const Rig& rig);
/// The same for the `default` character, with the rig's step and jump.
std::unique_ptr<Walkers> character_walkers(const GeometrySource& world, const Rig& rig);

// Each is defined in its own source file. Those for Jolt and Bullet exist only if the engine was found.
Contender motor_contender();
Contender character_contender();
Result<Contender> preset_contender(const std::string& name);
Contender jolt_contender();
Contender motor_over_jolt_contender();
Contender character_over_jolt_contender();
Contender bullet_contender();

}  // namespace surefoot::bench
