#include "audit/atlas.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::io::auditing {
namespace {

/// Falls whose exits share a cube of this side are one (m).
constexpr double fall_spacing = 0.25;
/// How far the grid is shifted, in cells.
constexpr double off_round = 0.371;

}  // namespace

int Route::ticks() const {
  int sum = 0;
  for (const Stroke& stroke : strokes) {
    sum += stroke.ticks;
  }
  return sum;
}

bool Route::simpler_than(const Route& other) const {
  return std::pair{strokes.size(), ticks()} < std::pair{other.strokes.size(), other.ticks()};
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
  const auto index = [](double scaled) { return static_cast<std::int64_t>(std::floor(scaled + off_round)); };
  return {{index(point.x / width), index(point.y / height), index(point.z / width)}, kind};
}

Vec3 corner_of(const Cell& cell, double width) {
  return Vec3{static_cast<double>(cell.index[0]) - off_round, 0,
              static_cast<double>(cell.index[2]) - off_round} *
         width;
}

PlaceId Atlas::find(const Cell& cell) const {
  const auto found = by_cell_.find(cell);
  return found != by_cell_.end() ? found->second : no_place;
}

std::vector<PlaceId> Atlas::absorb(Harvest& harvest) {
  std::vector<PlaceId> reached = std::move(harvest.known);
  for (Place& place : harvest.found) {
    const auto [entry, is_new] = by_cell_.try_emplace(place.cell, static_cast<PlaceId>(places_.size()));
    if (is_new) {
      places_.push_back(std::move(place));
    }
    reached.push_back(entry->second);
  }
  for (Fall& fall : harvest.falls) {
    const auto [entry, is_new] =
        fall_by_cell_.try_emplace(cell_at(fall.exit, fall_spacing, fall_spacing), falls_.size());
    if (is_new) {
      falls_.push_back(std::move(fall));
    } else if (fall.route.simpler_than(falls_[entry->second].route)) {
      falls_[entry->second] = std::move(fall);
    }
  }
  for (const std::size_t goal : harvest.goals) {
    goals_reached_[goal] = true;
  }
  return reached;
}

void Atlas::add_spawn(Harvest harvest) {
  const std::vector<PlaceId> reached = absorb(harvest);
  homes_.push_back(reached.empty() ? no_place : reached.front());
  if (!reached.empty()) {
    mark_returning(reached.front());
  }
}

void Atlas::add_round(PlaceId from, Harvest harvest) {
  bool returns = harvest.respawns;
  for (const PlaceId to : absorb(harvest)) {
    std::vector<PlaceId>& links = places_[from].leads_to;
    const auto spot = std::lower_bound(links.begin(), links.end(), to);
    if (to != from && (spot == links.end() || *spot != to)) {
      links.insert(spot, to);
      places_[to].comes_from.push_back(from);
      returns = returns || places_[to].returns;
    }
  }
  ++places_[from].rounds;
  places_[from].obstructed |= harvest.obstructed;
  if (returns && !places_[from].returns) {
    mark_returning(from);
  }
}

void Atlas::mark_returning(PlaceId first) {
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

void Atlas::spread(std::vector<bool>& marked, std::vector<PlaceId> Place::*links) const {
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

std::vector<bool> Atlas::reached_from_start() const {
  std::vector<bool> reached(places_.size());
  const auto start = std::find_if(homes_.begin(), homes_.end(), [](PlaceId id) { return id != no_place; });
  if (start != homes_.end()) {
    reached[*start] = true;
    spread(reached, &Place::leads_to);
  }
  return reached;
}

}  // namespace surefoot::io::auditing
