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

/// The controls in one tick. Angles are whole degrees, so that scenarios read well.
struct Stick {
  int yaw = 0;
  int pitch = 0;
  bool forward = false;
  ButtonMask buttons = 0;
  friend bool operator==(const Stick&, const Stick&) = default;
};

struct Stroke {
  Stick stick;
  int ticks = 0;
};

/// A character that spawns somewhere, and what it is told. It is all that a scenario needs.
struct Route {
  Vec3 spawn{};
  int yaw = 0;
  std::vector<Stroke> strokes;
  /// The place that it spawns at. None for a spawn point or the far end of a teleporter.
  PlaceId origin = no_place;

  [[nodiscard]] int ticks() const;
  /// Fewer strokes, or as many and fewer ticks.
  [[nodiscard]] bool simpler_than(const Route& other) const;
};

/// A box of space, in which all positions of one kind count as one place.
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

/// The cell of a grid with these sides. No floor at a round height lies on a border.
Cell cell_at(Vec3 point, double width, double height, Cell::Kind kind = Cell::Kind::ground);
/// A cell's lowest X and Z.
Vec3 corner_of(const Cell& cell, double width);

struct Place {
  Cell cell;
  Vec3 position{};
  /// How it was first reached.
  Route route;
  /// Null where a fresh character can stand, and moves start with one: that keeps routes short. Crouched in a
  /// tunnel, on a ladder or on a lift, moves go on from this state, and from the end of the route.
  std::shared_ptr<const CharacterState> state;

  /// How many rounds of moves have been tried from it. The first is walking.
  int rounds = 0;
  /// A bit for each direction in which walking met a wall or a drop.
  std::uint8_t obstructed = 0;
  /// A way from it to a spawn point is known.
  bool returns = false;
  std::vector<PlaceId> leads_to;
  std::vector<PlaceId> comes_from;
};

struct Fall {
  /// Where the character came over the void, at the height of the rim.
  Vec3 exit{};
  Route route;
};

/// What the moves from one place found.
struct Harvest {
  std::vector<PlaceId> known;
  std::vector<Place> found;
  std::vector<Fall> falls;
  std::vector<std::size_t> goals;
  /// The character can die, which takes it back to a spawn point.
  bool respawns = false;
  std::uint8_t obstructed = 0;
  std::int64_t moves = 0;
  std::int64_t ticks = 0;
};

/// All that the search knows: places, and which lead to which. Threads read it together while they try moves,
/// and one thread then adds their harvests in a fixed order.
class Atlas {
 public:
  explicit Atlas(std::size_t goals) : goals_reached_(goals) {}

  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] PlaceId find(const Cell& cell) const;
  /// At most one in each small box: the one with the simplest route.
  [[nodiscard]] const std::vector<Fall>& falls() const { return falls_; }
  [[nodiscard]] bool reached_goal(std::size_t goal) const { return goals_reached_[goal]; }
  /// The place at which each spawn point puts the character, if it lives.
  [[nodiscard]] const std::vector<PlaceId>& homes() const { return homes_; }

  void add_spawn(Harvest harvest);
  void add_round(PlaceId from, Harvest harvest);

  /// Whether each place can be reached from the first spawn point that has one.
  [[nodiscard]] std::vector<bool> reached_from_start() const;
  /// Marks all places that follow from the marked ones along one kind of link.
  void spread(std::vector<bool>& marked, std::vector<PlaceId> Place::*links) const;

 private:
  /// Returns the places that the harvest came to.
  std::vector<PlaceId> absorb(Harvest& harvest);
  void mark_returning(PlaceId first);

  std::vector<Place> places_;
  std::unordered_map<Cell, PlaceId, CellHash> by_cell_;
  std::vector<Fall> falls_;
  std::unordered_map<Cell, std::size_t, CellHash> fall_by_cell_;
  std::vector<bool> goals_reached_;
  std::vector<PlaceId> homes_;
};

}  // namespace surefoot::io::auditing
