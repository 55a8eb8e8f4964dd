#pragma once

#include <string>

#include "surefoot/io/audit.hpp"

namespace surefoot::test {

/// Writes a scenario that serves as a level. Its character jumps 0.9 m, and crouches to 1 m.
class Plan {
 public:
  /// Everything is turned by this about the vertical.
  explicit Plan(double degrees = 0);

  Plan& box(Vec3 min, Vec3 max, const std::string& keys = {}) { return block("box", min, max, keys); }
  Plan& block(const std::string& kind, Vec3 min, Vec3 max, const std::string& keys);
  Plan& zone(const std::string& kind, Vec3 min, Vec3 max, const std::string& keys = {});
  /// A box with another cut out of it.
  Plan& pierced(const Bounds& whole, const Bounds& hole);
  /// Four walls and a roof around a space.
  Plan& shell(const Bounds& inside);
  /// A floor at height 0 in a shell, with a pit in it. A pit of no depth has no bottom.
  Plan& room_with_pit(const Bounds& inside, const Bounds& pit, double depth);
  Plan& room(const Bounds& inside);
  Plan& spawn(Vec3 feet);
  Plan& goal(Vec3 position);
  Plan& set(const std::string& line);

  [[nodiscard]] Vec3 turned(Vec3 point) const;
  [[nodiscard]] std::string text() const { return settings_ + tables_; }

 private:
  double degrees_;
  std::string settings_;
  std::string tables_;
};

/// Rooms with doors and clutter, and one fault.
struct PlantedLevel {
  Plan plan;
  io::Finding::Kind kind;
  Vec3 position;
  std::string fault;
};

/// The mended twin differs only at the fault.
PlantedLevel generate_level(unsigned seed, bool mended);

/// Audits a plan on all cores, and checks that each scenario, read back from its text, shows its finding.
io::AuditReport audit_plan(const Plan& plan, io::AuditOptions options = {});

}  // namespace surefoot::test
