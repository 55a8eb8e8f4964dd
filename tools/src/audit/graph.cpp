#include "audit/graph.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::io::auditing {
namespace {

/// Falls whose exit points are in the same cube of this size are merged (m).
constexpr double fall_spacing = 0.25;
/// The grid is offset by this fraction of a cell, so that round coordinates are not on cell borders.
constexpr double grid_offset = 0.371;

}  // namespace

int Route::ticks() const {
  int sum = 0;
  for (const InputSegment& segment : segments) {
    sum += segment.ticks;
  }
  return sum;
}

bool Route::simpler_than(const Route& other) const {
  return std::pair{segments.size(), ticks()} < std::pair{other.segments.size(), other.ticks()};
}

std::uint64_t Cell::hash() const {
  auto sum = static_cast<std::uint64_t>(kind);
  for (const std::int64_t part : index) {
    sum = (sum + static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15U;
    sum ^= sum >> 29U;
  }
  return sum;
}

Cell cell_at(Vec3 point, double width, double height, Cell::Kind kind) {
  const auto index = [](double scaled) {
    return static_cast<std::int64_t>(std::floor(scaled + grid_offset));
  };
  return {{index(point.x / width), index(point.y / height), index(point.z / width)}, kind};
}

Vec3 corner_of(const Cell& cell, double width) {
  return Vec3{static_cast<double>(cell.index[0]) - grid_offset, 0,
              static_cast<double>(cell.index[2]) - grid_offset} *
         width;
}

PlaceId Graph::find(const Cell& cell) const {
  const auto found = by_cell_.find(cell);
  return found != by_cell_.end() ? found->second : no_place;
}

std::vector<PlaceId> Graph::merge(MoveResults& results) {
  std::vector<PlaceId> reached = std::move(results.known);
  for (Place& place : results.found) {
    const auto [entry, is_new] = by_cell_.try_emplace(place.cell, static_cast<PlaceId>(places_.size()));
    if (is_new) {
      places_.push_back(std::move(place));
    }
    reached.push_back(entry->second);
  }
  for (Fall& fall : results.falls) {
    const auto [entry, is_new] =
        fall_by_cell_.try_emplace(cell_at(fall.exit, fall_spacing, fall_spacing), falls_.size());
    if (is_new) {
      falls_.push_back(std::move(fall));
    } else if (fall.route.simpler_than(falls_[entry->second].route)) {
      falls_[entry->second] = std::move(fall);
    }
  }
  for (const std::size_t goal : results.goals) {
    goals_reached_[goal] = true;
  }
  return reached;
}

void Graph::add_spawn(MoveResults results) {
  const std::vector<PlaceId> reached = merge(results);
  spawn_places_.push_back(reached.empty() ? no_place : reached.front());
  if (!reached.empty()) {
    mark_returning(reached.front());
  }
}

void Graph::add_round(PlaceId from, MoveResults results) {
  ++places_[from].rounds;
  add_moves(from, std::move(results));
}

void Graph::add_moves(PlaceId from, MoveResults results) {
  bool returns = results.respawns;
  for (const PlaceId to : merge(results)) {
    std::vector<PlaceId>& links = places_[from].leads_to;
    const auto spot = std::lower_bound(links.begin(), links.end(), to);
    if (to != from && (spot == links.end() || *spot != to)) {
      links.insert(spot, to);
      places_[to].comes_from.push_back(from);
      returns = returns || places_[to].returns;
    }
  }
  places_[from].obstructed |= results.obstructed;
  if (returns && !places_[from].returns) {
    mark_returning(from);
  }
}

void Graph::mark_returning(PlaceId first) {
  places_[first].returns = true;
  for (std::vector<PlaceId> open{first}; !open.empty();) {
    const PlaceId id = open.back();
    open.pop_back();
    for (const PlaceId earlier : places_[id].comes_from) {
      if (!places_[earlier].returns) {
        places_[earlier].returns = true;
        open.push_back(earlier);
      }
    }
  }
}

void Graph::flood_fill(std::vector<bool>& marked, std::vector<PlaceId> Place::*links) const {
  std::vector<PlaceId> open;
  for (PlaceId id = 0; id < places_.size(); ++id) {
    if (marked[id]) {
      open.push_back(id);
    }
  }
  while (!open.empty()) {
    const PlaceId id = open.back();
    open.pop_back();
    for (const PlaceId next : places_[id].*links) {
      if (!marked[next]) {
        marked[next] = true;
        open.push_back(next);
      }
    }
  }
}

std::vector<bool> Graph::reached_from_start() const {
  std::vector<bool> reached(places_.size());
  const auto start =
      std::find_if(spawn_places_.begin(), spawn_places_.end(), [](PlaceId id) { return id != no_place; });
  if (start != spawn_places_.end()) {
    reached[*start] = true;
    flood_fill(reached, &Place::leads_to);
  }
  return reached;
}

}  // namespace surefoot::io::auditing
