#pragma once

#include <cstddef>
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

  /// Puts a fresh character there, at rest. `who` is one that exists, or the next number.
  virtual void place(std::size_t who, Vec3 feet) = 0;
  virtual void step(std::size_t who, const Command& command, double dt) = 0;
  [[nodiscard]] virtual Vec3 feet(std::size_t who) const = 0;
  [[nodiscard]] virtual bool grounded(std::size_t who) const = 0;
};

/// A controller, by the name of its row in a table.
struct Contender {
  using Make = std::function<std::unique_ptr<Walkers>(const Arena&, const Rig&)>;

  std::string name;
  /// At its fastest, in an arena that stands still.
  Make make;
  /// Builds its collision structure for one mesh, and returns the bytes that it keeps. May be empty.
  std::function<std::size_t(const io::Part&)> build_mesh{};
  /// Ways to set it up for good behaviour, for one character among the arena's own shapes and movers.
  std::vector<Make> careful{};
};

/// `motor`, `character`, `jolt`, `bullet`, `motor_over_jolt`, `character_over_jolt`, or a preset's name.
Result<Contender> find_contender(const std::string& name);

/// Those of the names that this build has. It says on standard error which it leaves out.
std::vector<Contender> available_contenders(const std::vector<std::string>& names);

/// Our bare motor in any world, which must outlive it.
std::unique_ptr<Walkers> motor_walkers(const GeometrySource& world, const Rig& rig);
/// The same for the `default` character, with the rig's step and jump.
std::unique_ptr<Walkers> character_walkers(const GeometrySource& world, const Rig& rig);

// One for each source file here. The peers' exist only when their engines were found.
Contender motor_contender();
Contender character_contender();
Result<Contender> preset_contender(const std::string& name);
Contender jolt_contender();
Contender motor_over_jolt_contender();
Contender character_over_jolt_contender();
Contender bullet_contender();

}  // namespace surefoot::bench
