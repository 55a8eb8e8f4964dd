#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "surefoot/state.hpp"

namespace surefoot::io::auditing {

using PlaceId = std::uint32_t;
inline constexpr PlaceId no_place = 0xffffffffU;

/// The input for one tick. Angles are whole degrees, to keep the generated scenarios readable.
struct Controls {
  int yaw = 0;
  int pitch = 0;
  bool forward = false;
  ButtonMask buttons = 0;
  friend bool operator==(const Controls&, const Controls&) = default;
};

struct InputSegment {
  Controls controls;
  int ticks = 0;
};

/// A spawn position and a sequence of inputs, which is enough to write a scenario.
struct Route {
  Vec3 spawn{};
  int yaw = 0;
  std::vector<InputSegment> segments;
  /// The place where the route starts, or `no_place` for a spawn point or a teleporter's destination.
  PlaceId origin = no_place;

  [[nodiscard]] int ticks() const;
  /// True if this route has fewer segments, or the same number of segments and fewer ticks.
  [[nodiscard]] bool simpler_than(const Route& other) const;
};

/// A grid cell. All positions of the same kind in one cell count as one place.
struct Cell {
  enum class Kind : std::uint8_t { ground, mover, off_ground };

  std::array<std::int64_t, 3> index{};
  Kind kind = Kind::ground;

  friend bool operator==(const Cell&, const Cell&) = default;
  [[nodiscard]] std::uint64_t hash() const;
};

struct CellHash {
  std::size_t operator()(const Cell& cell) const { return static_cast<std::size_t>(cell.hash()); }
};

/// The cell that contains a point. A floor at a round height never lies on a cell border.
Cell cell_at(Vec3 point, double width, double height, Cell::Kind kind = Cell::Kind::ground);
/// A cell's lowest X and Z.
Vec3 corner_of(const Cell& cell, double width);

struct Place {
  Cell cell;
  Vec3 position{};
  /// The route by which the place was first reached.
  Route route;
  /// The state from which moves continue, where a new character could not spawn: crouched in a tunnel, on a
  /// ladder or on a lift. Elsewhere it is null and moves start with a new character, which keeps routes
  /// short.
  std::shared_ptr<const CharacterState> state;

  /// The number of rounds of moves tried from this place. The first round is walking.
  int rounds = 0;
  /// A bit for each direction in which walking met a wall or a drop.
  std::uint8_t obstructed = 0;
  /// True if a route from this place to a spawn point is known.
  bool returns = false;
  std::vector<PlaceId> leads_to;
  std::vector<PlaceId> comes_from;
};

struct Fall {
  /// The point where the character left the level, at the height of the hole's rim.
  Vec3 exit{};
  Route route;
};

/// The results of the moves tried from one place.
struct MoveResults {
  std::vector<PlaceId> known;
  std::vector<Place> found;
  std::vector<Fall> falls;
  std::vector<std::size_t> goals;
  /// True if a move killed the character, which returns it to a spawn point.
  bool respawns = false;
  std::uint8_t obstructed = 0;
  std::int64_t moves = 0;
  std::int64_t ticks = 0;
};

/// The directed graph of the places found so far. Threads only read it while they try moves. One thread then
/// adds their results in a fixed order.
class Graph {
 public:
  explicit Graph(std::size_t goals) : goals_reached_(goals) {}

  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] PlaceId find(const Cell& cell) const;
  /// The falls found. Of those with nearly the same exit point, only the one with the simplest route is kept.
  [[nodiscard]] const std::vector<Fall>& falls() const { return falls_; }
  [[nodiscard]] bool reached_goal(std::size_t goal) const { return goals_reached_[goal]; }
  /// For each spawn point, the place where the character comes to rest, or `no_place` if it dies.
  [[nodiscard]] const std::vector<PlaceId>& spawn_places() const { return spawn_places_; }

  void add_spawn(MoveResults results);
  void add_round(PlaceId from, MoveResults results);
  /// The same for moves that do not count as a round.
  void add_moves(PlaceId from, MoveResults results);

  /// Whether each place can be reached from the first usable spawn point.
  [[nodiscard]] std::vector<bool> reached_from_start() const;
  /// Marks every place that can be reached from a marked place by following `links`.
  void flood_fill(std::vector<bool>& marked, std::vector<PlaceId> Place::*links) const;

 private:
  /// Adds the results to the graph, and returns the places that they reached.
  std::vector<PlaceId> merge(MoveResults& results);
  void mark_returning(PlaceId first);

  std::vector<Place> places_;
  std::unordered_map<Cell, PlaceId, CellHash> by_cell_;
  std::vector<Fall> falls_;
  std::unordered_map<Cell, std::size_t, CellHash> fall_by_cell_;
  std::vector<bool> goals_reached_;
  std::vector<PlaceId> spawn_places_;
};

}  // namespace surefoot::io::auditing
