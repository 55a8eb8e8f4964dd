#pragma once

#include <unordered_set>

#include "audit/pilot.hpp"

namespace surefoot::io::auditing {

/// A pilot that notes, against an atlas, whatever its moves come to.
class Scout {
 public:
  Scout(const Site& site, const Atlas& atlas) : site_{site}, atlas_{atlas}, pilot_{site} {}

  [[nodiscard]] const Site& site() const { return site_; }
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] const Pilot& pilot() const { return pilot_; }

  /// Drops the character at a spawn point, and lets it come to rest.
  void spawn(const Spawn& spawn);

  // A move is `begin`, any steps, and `end`.
  void begin(PlaceId from, int yaw);
  /// Returns whether the character is still alive.
  bool step(const Stick& stick);
  /// Takes back steps. What they came to stays noted.
  void rewind(const Pilot::Mark& mark);
  void end();

  /// All that was noted since the last call.
  Harvest take_harvest();

 private:
  void note_passing();
  void note_goals();
  /// Follows the character until it rests, dies or falls out.
  void note_outcome();
  /// Whether the cell is a place already, in the atlas or in the harvest.
  bool link(const Cell& cell);
  void claim();

  const Site& site_;
  const Atlas& atlas_;
  Pilot pilot_;
  Harvest harvest_;
  std::int64_t ticks_taken_ = 0;
  std::unordered_set<Cell, CellHash> claimed_;
  Cell last_cell_;
  /// How often more the move may pause, to see whether the character can stop where it is.
  int stops_left_ = 0;
};

}  // namespace surefoot::io::auditing
