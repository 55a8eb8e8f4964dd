#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "surefoot/io/runner.hpp"

namespace surefoot::io {

std::int64_t tick_of(double seconds, double hz);

/// A scenario's inputs, indexed so that the input for any tick can be looked up directly.
class Script {
 public:
  /// Throws BadInput when one tick has more buttons, axes or requests than an Input holds.
  explicit Script(Scenario scenario);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] Cue cue(std::int64_t tick, const Character& character) const;
  /// The point that the character navigates to at a tick, if any.
  [[nodiscard]] std::optional<Vec3> goal(std::int64_t tick) const;

 private:
  struct Segment {
    /// The cue for the segment's first tick, and the cue for its other ticks.
    Cue first;
    Input lasting;
    std::optional<Vec3> toward;
    std::optional<Vec3> go_to;
  };

  Scenario scenario_;
  /// The segments, by their first tick.
  std::map<std::int64_t, Segment> segments_;
};

/// A name from a file that was not saved as UTF-8 has lost its accented letters. If exactly one name of the
/// character or the level fits the remaining letters, the scenario is given that name.
void match_damaged_names(Scenario& scenario, const Blueprint& blueprint, const Level& level);

/// Throws BadInput if the run's length or an expectation is invalid, or if the scenario uses a name that the
/// character or the level lacks.
void check_scenario(const Scenario& scenario, const Blueprint& blueprint, const Level& level);

}  // namespace surefoot::io
