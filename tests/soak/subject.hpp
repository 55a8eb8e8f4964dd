#pragma once

#include <memory>
#include <optional>
#include <string>

#include "checker/checker.hpp"
#include "surefoot/blueprint.hpp"
#include "workload/random.hpp"
#include "workload/walker.hpp"

namespace surefoot::soak {

/// Who wanders: the bare motor or a preset, with a hull and a footing by name. `own` leaves them as they are.
struct Variant {
  Variant(std::string preset_name, std::string hull_name, std::string footing_name);

  std::string preset;
  std::string hull;
  std::string footing;
  /// Of a preset, only the motor.
  workload::Rig rig;
  /// None for the bare motor.
  std::optional<Blueprint> blueprint;
};

/// A wanderer under the checker.
class Subject {
 public:
  virtual ~Subject() = default;
  virtual std::optional<checker::Fault> step(const workload::Command& command, double dt) = 0;
  /// What the checker was shown of the last tick.
  [[nodiscard]] virtual const checker::Sample& sample() const = 0;
  /// The last tick's move as C++, exactly, if the subject knows it.
  [[nodiscard]] virtual std::string last_move() const { return {}; }
};

std::unique_ptr<Subject> make_subject(const Variant& variant, const World& world,
                                      const checker::Scenery& scenery, Vec3 feet, workload::Random& random);

}  // namespace surefoot::soak
