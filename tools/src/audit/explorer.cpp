#include "audit/explorer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::io::auditing {
namespace {

constexpr int stops_per_move = 3;
/// Teleporters may be chained, even in a cycle.
constexpr int max_teleports = 4;
/// A long body turns for at most this long (s), until it faces a move to within this angle (degrees).
constexpr double longest_turn = 2;
constexpr double max_facing_error = 20;

}  // namespace

void Explorer::spawn(const Spawn& spawn) {
  driver_.spawn(spawn.position, static_cast<int>(std::lround(wrap_degrees(spawn.yaw))));
  record_goals();
  record_outcome();
}

void Explorer::begin(PlaceId from, int yaw) {
  const Place& place = graph_.places()[from];
  driver_.start_at(place, from, yaw);
  last_cell_ = place.cell;
  stops_left_ = stops_per_move;
  ++results_.moves;
  // A long body that starts from a saved state takes time to face the move.
  const Character& character = driver_.character();
  const auto is_turning = [&] {
    return std::abs(wrap_degrees(character.yaw() - yaw)) > max_facing_error && driver_.supported() &&
           length(driver_.position() - place.position) < character.hull().length / 2;
  };
  for (int tick = context_.ticks(longest_turn);
       tick > 0 && is_turning() && step({.yaw = yaw, .forward = true}); --tick) {
  }
}

bool Explorer::step(const Controls& controls) {
  if (!driver_.step(controls)) {
    return false;
  }
  record_goals();
  if (driver_.supported()) {
    record_passing();
  }
  return true;
}

void Explorer::rewind(const Driver::Checkpoint& checkpoint) { driver_.rewind(checkpoint); }

void Explorer::end() {
  if (driver_.outcome() != Driver::Outcome::alive || !driver_.supported() || !link(driver_.cell())) {
    record_outcome();
  }
}

void Explorer::record_goals() {
  for (std::size_t goal = 0; goal < context_.goals.size(); ++goal) {
    if (!graph_.reached_goal(goal) && driver_.touches(context_.goals[goal]) &&
        std::find(results_.goals.begin(), results_.goals.end(), goal) == results_.goals.end()) {
      results_.goals.push_back(goal);
    }
  }
}

void Explorer::record_passing() {
  const Cell cell = driver_.cell();
  if (std::exchange(last_cell_, cell) == cell || link(cell)) {
    return;
  }
  if (driver_.could_have_stopped() && driver_.could_spawn_here()) {
    add_place();
  } else if (stops_left_ > 0) {
    --stops_left_;
    const Driver::Checkpoint checkpoint = driver_.checkpoint();
    if (driver_.settle() && !link(driver_.cell())) {
      add_place();
    }
    driver_.rewind(checkpoint);
  }
}

void Explorer::record_outcome() {
  bool rests = driver_.settle();
  for (int count = 0; count < max_teleports && driver_.outcome() == Driver::Outcome::teleported; ++count) {
    driver_.follow_teleporter();
    rests = driver_.settle();
  }
  if (rests && !link(driver_.cell())) {
    add_place();
  }
  const bool fell_out = driver_.outcome() == Driver::Outcome::fell_out;
  if (fell_out) {
    results_.falls.push_back({driver_.exit(), driver_.route()});
  }
  results_.respawns = results_.respawns || driver_.outcome() == Driver::Outcome::killed ||
                      (fell_out && context_.fresh.view().settings().respawn);
}

bool Explorer::link(const Cell& cell) {
  const PlaceId known = graph_.find(cell);
  if (known != no_place) {
    results_.known.push_back(known);
  }
  return known != no_place || new_cells_.contains(cell);
}

void Explorer::add_place() {
  record_goals();
  Place place{.cell = driver_.cell(), .position = driver_.position(), .route = driver_.route()};
  if (!driver_.could_spawn_here()) {
    place.state = std::make_shared<const CharacterState>(driver_.character().state());
  }
  new_cells_.insert(place.cell);
  results_.found.push_back(std::move(place));
}

MoveResults Explorer::take_results() {
  std::vector<PlaceId>& known = results_.known;
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());
  results_.ticks = driver_.ticks_run() - std::exchange(ticks_taken_, driver_.ticks_run());
  new_cells_.clear();
  return std::exchange(results_, {});
}

}  // namespace surefoot::io::auditing
