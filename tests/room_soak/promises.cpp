#include "room_soak/promises.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "surefoot/probe.hpp"

namespace surefoot::room_soak {
namespace {

using checker::Body;

/// A hull this far inside something, or clear of it, is so beyond doubt (m).
constexpr double margin = 0.002;

/// Whether the hull's core went through a trigger. The way is known only if the tick was a straight move.
bool passed_through(checker::Tracked& trigger, const checker::Watch& watch) {
  const Body start = checker::core_of(watch.start().body);
  const Body end = checker::core_of(watch.end().body);
  const double radius = std::min(start.hull.radius, end.hull.radius);
  const Vec3 move = checker::centre_of(end) - checker::centre_of(start);
  const double travel = length(move - trigger.displacement(checker::centre_of(start))) * (1 + trigger.turn());
  if (travel < radius || trigger.clearance(start, trigger.from, travel) >= travel) {
    return false;
  }
  const int steps = 1 + static_cast<int>(std::min(travel / radius, 1000.0));
  for (int step = 1; step < steps; ++step) {
    const double time = static_cast<double>(step) / steps;
    Body ball = start;
    ball.feet += move * time;
    if (trigger.clearance(ball, trigger.pose_at(time), 0) < -radius / 2) {
      return true;
    }
  }
  return false;
}

bool was_inside(const CharacterState& state, const Collider& trigger) {
  return std::any_of(state.triggers.begin(), state.triggers.end(),
                     [&](TriggerVisit visit) { return visit.collider == trigger.id; });
}

bool is_told_of(const Character& hero, const Collider& trigger) {
  const Events& events = hero.events();
  if (trigger.zone.kind == Name{"kill"}) {
    return events.find(EventType::killed) != nullptr || events.dropped() > 0;
  }
  return events.dropped() > 0 || was_inside(hero.state(), trigger) ||
         std::any_of(events.begin(), events.end(), [&](const Event& event) {
           return event.collider == trigger.id &&
                  (event.type == EventType::trigger_entered || event.type == EventType::trigger_left);
         });
}

}  // namespace

Promises::Promises(const Cast& cast, const World& world) : cast_{cast}, world_{world} {
  for (const ColliderId id : world.ids()) {
    if (world.collider(id)->trigger) {
      triggers_.push_back({{*world.shape(id), *world.collider(id)}});
    }
  }
}

std::optional<Finding> Promises::check(const CharacterState& before, const Character& hero,
                                       checker::Watch& watch) {
  if (hero.last_move().refused || hero.events().find(EventType::input_refused) != nullptr) {
    return Finding{"frozen", "a tick with valid settings and input was refused"};
  }
  for (const auto& finding : {check_crush(hero, watch), check_triggers(before, hero, watch),
                              check_hull(hero, watch), check_snag(hero, watch), check_up(before, hero)}) {
    if (finding) {
      return finding;
    }
  }
  return std::nullopt;
}

std::optional<Finding> Promises::check_crush(const Character& hero, checker::Watch& watch) {
  const Events& events = hero.events();
  const bool raised = events.find(EventType::crushed) != nullptr;
  const bool was_squeezed = std::exchange(squeezed_, false);
  if (!raised && !watch.end().crushed && !was_squeezed) {
    return std::nullopt;
  }
  const double depth = -watch.surroundings().mover_clearance(watch.end().body).distance;
  const bool misplaced =
      watch.start().misplaced != checker::Misplaced::no || watch.end().misplaced != checker::Misplaced::no;
  squeezed_ = depth > margin;
  if (misplaced || events.dropped() > 0) {
    return std::nullopt;
  }
  if (raised && was_squeezed) {
    return Finding{"crushed_twice"};
  }
  if (squeezed_ && !raised && !watch.start().crushed) {
    return Finding{"crush_unreported"};
  }
  const checker::Influence& movers = watch.influence();
  if (raised && depth < 0 && movers.push == 0 && movers.lean == 0 && !movers.teleported) {
    return Finding{"crush_without_cause"};
  }
  return std::nullopt;
}

std::optional<Finding> Promises::check_triggers(const CharacterState& before, const Character& hero,
                                                const checker::Watch& watch) {
  const checker::Sample& start = watch.start();
  const checker::Sample& end = watch.end();
  const bool respawned = hero.events().find(EventType::respawned) != nullptr;
  // A reaction may change the hull after the triggers were looked for. The next tick then sees them.
  const bool resized =
      start.body.hull != end.body.hull || hero.events().find(EventType::height_adjusted) != nullptr;
  const bool straight = hero.contacts().empty() && hero.last_move().stepped == 0 &&
                        watch.influence().push == 0 && watch.influence().lean == 0 &&
                        start.grounded == end.grounded && !end.crushed &&
                        start.body.frame == end.body.frame && start.misplaced == checker::Misplaced::no;
  const bool list_is_full =
      before.triggers.back().collider != no_collider || hero.state().triggers.back().collider != no_collider;
  const bool dying = std::any_of(triggers_.begin(), triggers_.end(), [](const Trigger& trigger) {
    return trigger.reported && trigger.shape.collider.zone.kind == Name{"kill"};
  });
  std::optional<Finding> finding;
  zone_moved_ = false;
  for (auto& [shape, reported] : triggers_) {
    const Collider& now = *world_.collider(shape.collider.id);
    shape.from = std::exchange(shape.to, now.pose);
    zone_moved_ = zone_moved_ || (now.zone.kind == Name{"gravity"} && shape.from != shape.to);
    const double gap = shape.clearance(end.body, shape.to, 2 * margin);
    const bool kills = now.zone.kind == Name{"kill"};
    const bool told = is_told_of(hero, now) || (kills && (reported || dying || was_inside(before, now)));
    if (!told && !respawned && !resized && (kills || !list_is_full) &&
        (gap < -margin || (straight && !now.teleported && passed_through(shape, watch)))) {
      finding = Finding{kills ? "missed_kill_zone" : "missed_trigger", fmt::format("collider {}", now.id)};
    }
    reported = told && (gap < margin || was_inside(hero.state(), now));
  }
  return finding;
}

std::optional<Finding> Promises::check_hull(const Character& hero, checker::Watch& watch) {
  const Hull hull = hero.hull();
  const bool known = std::any_of(cast_.hulls.begin(), cast_.hulls.end(), [&](const Hull& stance) {
    return stance.shape == hull.shape && stance.length == hull.length &&
           std::abs(stance.radius - hull.radius) < margin &&
           std::abs(full_height(stance) - full_height(hull)) < margin;
  });
  // From the manual: after a vault or a slide, the hull grows back only as far as there is room.
  const auto is_cramped = [&](Body body) {
    body.hull = hull;
    body.feet += hero.view().up() * margin;
    return watch.surroundings().clearance(body).distance < margin || watch.influence().speed > 0;
  };
  // In the air, the hull first drifts with its reference frame, and grows where that leaves it.
  Body drifted = watch.start().body;
  drifted.feet += Vec3(std::exchange(frame_velocity_, hero.state().ground_velocity)) * watch.end().dt;
  const bool has_room = hull == watch.start().body.hull && !is_cramped(watch.start().body) &&
                        !is_cramped(drifted) && !is_cramped(watch.end().body);
  // The hull grows in the middle of a tick, where it may be cramped though it is free at both ends.
  const bool had_room = std::exchange(could_have_grown_, !known && has_room);
  return known || (cast_.tucks && !(had_room && has_room))
             ? std::nullopt
             : std::optional{Finding{"odd_hull", fmt::format("{} by {} m", hull.radius, hull.height)}};
}

/// A move that runs out of slides is harmless in a dead end. It is a snag if the same move, taken in small
/// parts, gets on.
std::optional<Finding> Promises::check_snag(const Character& hero, const checker::Watch& watch) {
  constexpr int parts = 16;
  constexpr double max_seconds = 0.1;
  constexpr double min_progress = 0.01;
  const checker::Sample& end = watch.end();
  const double snagged_for = std::exchange(snagged_for_, 0);
  // A move that is longer than this runs out of substeps, as the manual says (m).
  constexpr double max_move = 100;
  if (!hero.last_move().limited || !end.free || length(end.free->displacement) > max_move ||
      watch.influence().push > 0 ||
      length(end.body.feet - watch.start().body.feet - watch.influence().carry) > margin) {
    return std::nullopt;
  }
  Motor motor = hero.view().settings().motor;
  motor.hull = hero.hull();
  Probe probe{world_, end.body.feet, end.body.frame};
  probe.set_attitude(end.body.attitude);
  MoveRequest part{end.body.feet, end.free->displacement / parts, hero.state().foothold};
  part.was_stuck = hero.state().has(CharacterState::stuck);
  for (int i = 0; i < parts; ++i) {
    const MoveResult moved = motor.move(probe, part);
    part.position = moved.position;
    part.foothold = moved.ground;
  }
  const double progress = length(part.position - end.body.feet);
  snagged_for_ = progress > min_progress ? snagged_for + end.dt : 0;
  return snagged_for_ > max_seconds
             ? std::optional{Finding{"snagged", fmt::format("{} m were open", progress)}}
             : std::nullopt;
}

/// Up may go to and fro as a character bounces at a zone's edge, but not on tick after tick.
std::optional<Finding> Promises::check_up(const CharacterState& before, const Character& hero) {
  constexpr int max_flips = 6;
  constexpr int quick_ticks = 2;
  constexpr double cos_large_turn = 0.9;
  if (before.frame != hero.state().frame &&
      dot(rotate(before.frame, {0, 1, 0}), hero.view().up()) < cos_large_turn) {
    // A run round a small planet also turns up quickly, but never back.
    const Vec3 turn = hero.view().up() - rotate(before.frame, {0, 1, 0});
    const bool turns_back = dot(turn, std::exchange(last_turn_, turn)) < 0;
    flips_ =
        turns_back && ticks_since_flip_ <= quick_ticks && !zone_moved_ && !cast_.extreme ? flips_ + 1 : 1;
    ticks_since_flip_ = 0;
  }
  ++ticks_since_flip_;
  flips_ = hero.events().find(EventType::respawned) != nullptr ? 0 : flips_;
  return flips_ > max_flips ? std::optional{Finding{"up_flickers"}} : std::nullopt;
}

}  // namespace surefoot::room_soak
