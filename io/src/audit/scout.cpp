#include "audit/scout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::io::auditing {
namespace {

constexpr int stops_a_move = 3;
/// Teleporters may lead into each other, even in a ring.
constexpr int most_teleports = 4;

}  // namespace

void Scout::spawn(const Spawn& spawn) {
  pilot_.spawn(spawn.position, static_cast<int>(std::lround(wrap_degrees(spawn.yaw))));
  note_goals();
  note_outcome();
}

void Scout::begin(PlaceId from, int yaw) {
  const Place& place = atlas_.places()[from];
  pilot_.start_at(place, from, yaw);
  last_cell_ = place.cell;
  stops_left_ = stops_a_move;
  ++harvest_.moves;
}

bool Scout::step(const Stick& stick) {
  if (!pilot_.step(stick)) {
    return false;
  }
  note_goals();
  if (pilot_.supported()) {
    note_passing();
  }
  return true;
}

void Scout::rewind(const Pilot::Mark& mark) { pilot_.rewind(mark); }

void Scout::end() {
  if (pilot_.fate() != Pilot::Fate::alive || !pilot_.supported() || !link(pilot_.cell())) {
    note_outcome();
  }
}

void Scout::note_goals() {
  for (std::size_t goal = 0; goal < site_.goals.size(); ++goal) {
    if (!atlas_.reached_goal(goal) && pilot_.touches(site_.goals[goal]) &&
        std::find(harvest_.goals.begin(), harvest_.goals.end(), goal) == harvest_.goals.end()) {
      harvest_.goals.push_back(goal);
    }
  }
}

void Scout::note_passing() {
  const Cell cell = pilot_.cell();
  if (std::exchange(last_cell_, cell) == cell || link(cell)) {
    return;
  }
  if (pilot_.sure_footed() && pilot_.could_spawn_here()) {
    claim();
  } else if (stops_left_ > 0) {
    --stops_left_;
    const Pilot::Mark mark = pilot_.mark();
    if (pilot_.settle() && !link(pilot_.cell())) {
      claim();
    }
    pilot_.rewind(mark);
  }
}

void Scout::note_outcome() {
  bool rests = pilot_.settle();
  for (int count = 0; count < most_teleports && pilot_.fate() == Pilot::Fate::teleported; ++count) {
    pilot_.follow_teleporter();
    rests = pilot_.settle();
  }
  if (rests && !link(pilot_.cell())) {
    claim();
  }
  const bool fell_out = pilot_.fate() == Pilot::Fate::fell_out;
  if (fell_out) {
    harvest_.falls.push_back({pilot_.exit(), pilot_.route()});
  }
  harvest_.respawns = harvest_.respawns || pilot_.fate() == Pilot::Fate::killed ||
                      (fell_out && site_.fresh.view().settings().respawn);
}

bool Scout::link(const Cell& cell) {
  const PlaceId known = atlas_.find(cell);
  if (known != no_place) {
    harvest_.known.push_back(known);
  }
  return known != no_place || claimed_.contains(cell);
}

void Scout::claim() {
  note_goals();
  Place place{.cell = pilot_.cell(), .position = pilot_.position(), .route = pilot_.route()};
  if (!pilot_.could_spawn_here()) {
    place.state = std::make_shared<const CharacterState>(pilot_.character().state());
  }
  claimed_.insert(place.cell);
  harvest_.found.push_back(std::move(place));
}

Harvest Scout::take_harvest() {
  std::vector<PlaceId>& known = harvest_.known;
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());
  harvest_.ticks = pilot_.ticks_run() - std::exchange(ticks_taken_, pilot_.ticks_run());
  claimed_.clear();
  return std::exchange(harvest_, {});
}

}  // namespace surefoot::io::auditing
