#pragma once

#include <unordered_set>

#include "audit/driver.hpp"

namespace surefoot::io::auditing {

/// Performs moves with a Driver, and records the places, falls and goals that they reach.
class Explorer {
 public:
  Explorer(const SearchContext& context, const Graph& graph)
      : context_{context}, graph_{graph}, driver_{context} {}

  [[nodiscard]] const SearchContext& context() const { return context_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const Driver& driver() const { return driver_; }

  /// Drops the character at a spawn point, and lets it come to rest.
  void spawn(const Spawn& spawn);

  // A move is `begin`, any steps, and `end`.
  void begin(PlaceId from, int yaw);
  /// Returns whether the character is still alive.
  bool step(const Controls& controls);
  /// Undoes steps, but keeps the results that they recorded.
  void rewind(const Driver::Checkpoint& checkpoint);
  void end();

  /// Returns the results recorded since the last call.
  MoveResults take_results();

 private:
  void record_passing();
  void record_goals();
  /// Follows the character until it rests, dies or falls out.
  void record_outcome();
  /// Records a link to the cell if it is in the graph. Returns whether it is in the graph or in the new
  /// results.
  bool link(const Cell& cell);
  void add_place();

  const SearchContext& context_;
  const Graph& graph_;
  Driver driver_;
  MoveResults results_;
  std::int64_t ticks_taken_ = 0;
  std::unordered_set<Cell, CellHash> new_cells_;
  Cell last_cell_;
  /// How many more times this move may pause to test whether the character can stop where it is.
  int stops_left_ = 0;
};

}  // namespace surefoot::io::auditing
