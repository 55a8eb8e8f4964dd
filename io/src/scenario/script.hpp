#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "surefoot/io/runner.hpp"

namespace surefoot::io {

std::int64_t tick_of(double seconds, double hz);

/// A scenario's inputs, laid out so that any tick's can be found at once.
class Script {
 public:
  /// Throws BadInput when one tick has more buttons, axes or requests than an Input holds.
  explicit Script(Scenario scenario);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] Cue cue(std::int64_t tick, const CharacterState& state) const;

 private:
  struct Stretch {
    /// For its first tick, and for the rest.
    Cue first;
    Input lasting;
    std::optional<Vec3> toward;
  };

  Scenario scenario_;
  /// By first tick.
  std::map<std::int64_t, Stretch> stretches_;
};

/// Throws BadInput unless the run's length and expectations are sound, and the character and the level have
/// every name that it uses.
void check_scenario(const Scenario& scenario, const Blueprint& blueprint, const Level& level);

}  // namespace surefoot::io
