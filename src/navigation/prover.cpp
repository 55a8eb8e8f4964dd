#include "navigation/prover.hpp"

#include "math/bounds.hpp"
#include "navigation/steering.hpp"

namespace surefoot::detail::nav {
namespace {

/// A link must succeed from starts that are wrong by this share of a cell, and at speeds that are wrong by
/// this share.
constexpr double start_error = 0.25;
constexpr double speed_error = 0.06;
/// The take-off span is tried up to this many cells to each side.
constexpr int widest_span = 2;
/// The time that a character takes to start floating (s).
constexpr double time_to_float = 0.2;

}  // namespace

Character& Prover::place(const NavLink& link, Vec3 feet, const GeometrySource& world) {
  const Repertoire& repertoire = graph_.repertoire;
  const std::size_t gait = link.inputs.gait_before;
  const bool swims = repertoire.gaits[gait].swims;
  character_.restore(repertoire.rest_states[gait]);
  character_.teleport(feet, atan2_degrees(-link.heading.x, -link.heading.z));
  for (double time = 0; time <= (swims ? time_to_float : 0); time += repertoire.dt) {
    character_.step(world, steer(repertoire, character_, {.gait = swims ? 0 : gait}, repertoire.dt),
                    repertoire.dt);
  }
  return character_;
}

NodeId Prover::run(const NavLink& link, Vec3 feet) {
  const double dt = graph_.repertoire.dt;
  place(link, feet, survey_.world);
  seen_ = {};
  Bounds visited = visited_.value_or(Bounds{feet, feet});
  Crossing crossing;
  for (;;) {
    if (crossing.phase == Crossing::Phase::run_up) {
      seen_.entry_speed = length(flat(character_.velocity()));
    }
    const CrossingStep step = cross(graph_, link, crossing, character_, survey_.world, dt, trial_patience);
    if (step.outcome != CrossingStep::Outcome::going) {
      visited_ = visited;
      seen_.left_ground = crossing.left_ground;
      return step.node;
    }
    for (const Event& event : character_.step(survey_.world, step.input, dt)) {
      seen_.launched = seen_.launched || event.type == EventType::launched;
      const bool is_parkour = event.type == EventType::ability_started &&
                              character_.view().ability(event.name)->traits.family == parkour_family;
      if (event.type == EventType::trigger_entered || is_parkour) {
        static_cast<void>(seen_.names.insert(event.name));
      }
    }
    seen_.seconds += dt;
    if (is_clinging(character_)) {
      seen_.held = true;
      seen_.held_in_zone = seen_.held_in_zone || character_.view().in_zone("climb");
    }
    visited = merged(visited, {character_.position(), character_.position()});
  }
}

bool Prover::discover(FoundLink& found) {
  NavLink& link = found.link;
  const NodeId node = run(link, link.start);
  if (node == no_node) {
    return false;
  }
  found.nodes.landing = node;
  link.landing = graph_.position(node);
  link.seconds = static_cast<float>(seen_.seconds);
  link.entry_speed = static_cast<float>(seen_.entry_speed);
  if (seen_.launched) {
    link.kind = LinkKind::pad;
  } else if (seen_.held) {
    link.kind = seen_.held_in_zone ? LinkKind::ladder : LinkKind::climb;
  } else if (link.inputs.button) {
    link.kind = LinkKind::jump;
  } else {
    link.kind = seen_.left_ground ? LinkKind::drop : LinkKind::walk;
  }
  link.names = {Name{to_string(link.kind)}};
  for (const Name name : seen_.names) {
    static_cast<void>(link.names.insert(name));
  }
  return true;
}

bool Prover::succeeds_from(const NavLink& link, Vec3 start, Vec3 offset) {
  const NavGait& gait = graph_.repertoire.gaits[link.inputs.gait_before];
  const Motor motor = survey_.motor_with(gait.hull);
  Probe probe{survey_.world, start, {}, survey_.filter};
  const Vec3 feet = gait.swims ? motor.slide(probe, start, start + offset)
                               : motor.move(probe, {.position = start, .displacement = offset}).position;
  return lands_well(graph_, link, run(link, feet));
}

bool Prover::prove(NavLink& link) {
  const Vec3 right = right_of(link.heading) * graph_.cell();
  for (const double side : {-1.0, 1.0}) {
    for (const double along : {-1.0, 1.0}) {
      NavLink varied = link;
      varied.inputs.run_speed *= static_cast<float>(1 + side * along * speed_error);
      if (!succeeds_from(varied, link.start,
                         (right * side + link.heading * (along * graph_.cell())) * start_error)) {
        return false;
      }
    }
  }
  for (const std::size_t side : {0U, 1U}) {
    link.span[side] = static_cast<float>(start_error * graph_.cell());
    for (int cells = 1; cells <= widest_span; ++cells) {
      const Vec3 offset = right * (side == 0 ? -cells : cells);
      NavLink shifted = link;
      shifted.take_off += offset;
      if (graph_.node_under(shifted.take_off, 0) == no_node || !succeeds_from(shifted, link.start, offset)) {
        break;
      }
      link.span[side] = static_cast<float>(cells * graph_.cell());
    }
  }
  return true;
}

}  // namespace surefoot::detail::nav
