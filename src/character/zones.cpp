// The part of a tick that depends on where the character is: triggers, the built-in zones, the kill height.
#include <algorithm>

#include "character/kinematics.hpp"
#include "character/tick.hpp"
#include "math/bounds.hpp"

namespace surefoot {
namespace {

constexpr Name kill_zone{"kill"};
constexpr Name pad_zone{"jump_pad"};
constexpr Name gravity_zone{"gravity"};

/// How far under the world's lowest point the default kill height lies (m).
constexpr double kill_depth = 20;
/// A jump pad throws at least this high, so that a target level with it needs no infinite speed (m).
constexpr double least_pad_rise = 0.1;
/// Bounds the work of looking for triggers along one tick's move: 19 m across, for the default hull.
constexpr double most_trigger_samples = 64;
/// Two ups this close are the same, to rounding (squared distance between unit vectors).
constexpr double same_up = 1e-24;
/// Up to this turn, about 5 degrees, the hull pivots on its feet, so that walking round a planet adds no
/// travel. Beyond it, it pivots on its centre, so that a flip does not swing it into the floor.
constexpr double cos_small_turn = 0.996;

std::optional<Vec3> up_in_zone(const View& view, const GeometrySource& world) {
  Probe probe{world, view.position(), view.state().frame};
  std::array<Collider, max_triggers> found;
  for (const Collider& trigger :
       std::span{found}.first(probe.triggers(view.hull(), view.position(), found))) {
    if (trigger.zone.kind == gravity_zone) {
      const Vec3 given = trigger.zone.vector;
      const Vec3 up = normalized(given != Vec3{} ? given : view.position() - trigger.pose.position);
      return up != Vec3{} ? up : view.up();
    }
  }
  return std::nullopt;
}

Vec3 wanted_up(const detail::Body& body, const GeometrySource& world) {
  const CharacterState& state = body.state;
  const View view{body};
  const bool may_be_in_zone = !state.has(CharacterState::sensed) || view.in_zone(gravity_zone);
  if (const auto up = may_be_in_zone ? up_in_zone(view, world) : std::nullopt) {
    return *up;
  }
  return state.chosen_up != Vec3f{} ? normalized(state.chosen_up) : body.resolved.core->up;
}

/// Around the hull, all the way through its last move.
Bounds travelled_box(const CharacterState& state, Vec3 travelled) {
  constexpr double margin = 0.01;
  const double side = state.hull_radius + margin;
  const double top = std::max(state.hull_height, 2 * state.hull_radius) + margin;
  const Bounds hull =
      detail::placed({{-side, -margin, -side}, {side, top, side}}, {state.position, state.frame});
  return {hull.min - detail::highest(travelled, {}), hull.max - detail::lowest(travelled, {})};
}

double lowest_along(const Bounds& box, Vec3 up) {
  return dot(up, {up.x > 0 ? box.min.x : box.max.x, up.y > 0 ? box.min.y : box.max.y,
                  up.z > 0 ? box.min.z : box.max.z});
}

}  // namespace

void Tick::turn_upright(detail::Body& body, const GeometrySource& world) {
  CharacterState& state = body.state;
  constexpr Vec3 usual_up{0, 1, 0};
  if (is_identity(state.frame) && body.resolved.core->up == usual_up && state.chosen_up == Vec3f{} &&
      state.has(CharacterState::sensed) &&
      (state.triggers[0].collider == no_collider || !View{body}.in_zone(gravity_zone))) [[likely]] {
    return;
  }
  const Vec3 old_up = detail::up_of(state);
  const Vec3 up = wanted_up(body, world);
  if (length_squared(up - old_up) < same_up) {
    return;
  }
  const Quat turn = rotation_between(old_up, up);
  state.frame = normalized(turn * state.frame);
  // Feet that were just put somewhere stay there.
  if (dot(up, old_up) < cos_small_turn && state.has(CharacterState::sensed)) {
    detail::place(state, state.position + (old_up - up) * (state.hull_height / 2));
  } else if (state.foothold.grounded) {
    state.velocity = rotate(turn, state.velocity);
    state.momentum = rotate(turn, state.momentum);
  }
}

void Tick::visit_triggers() {
  if (resting_ && body_.report.rest.fingerprint != 0 && state_.position == body_.report.motor.position &&
      (state_.triggers[0].collider == no_collider || !context_.in_zone(pad_zone))) {
    return;
  }
  if (!world_.may_have_triggers(travelled_box(state_, travelled_))) [[likely]] {
    if (state_.triggers[0].collider != no_collider) [[unlikely]] {
      note_visits({});
    }
    return;
  }
  // Colliders are large and most ticks find none, so the room for them is not initialised.
  union Room {
    Room() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
    std::array<Collider, max_triggers> colliders;
  } room;
  const std::size_t count = probe_.triggers(context_.hull(), state_.position, room.colliders);
  const std::span<Collider> inside =
      std::span{room.colliders}.first(add_passed_triggers(room.colliders, count));
  if (inside.empty() && state_.triggers[0].collider == no_collider) {
    return;
  }
  const auto before = state_.triggers;
  note_visits(inside);
  for (const Collider& trigger : inside) {
    const bool entering =
        std::find(before.begin(), before.end(), TriggerVisit{trigger.id, trigger.zone.kind}) == before.end();
    if (trigger.zone.kind == pad_zone) {
      launch(trigger, entering);
    } else if (trigger.zone.kind == kill_zone && entering) {
      context_.raise({.type = EventType::killed, .collider = trigger.id});
      if (core().respawn) {
        respawn();
        return;
      }
    }
  }
}

/// A trigger that a fast move went right through counts as one that it is in, for this tick.
std::size_t Tick::add_passed_triggers(std::span<Collider> found, std::size_t count) {
  const Hull hull = context_.hull();
  if (length_squared(travelled_) <= hull.radius * hull.radius) {
    return count;
  }
  const double rise = dot(travelled_, context_.up());
  const double hulls =
      std::abs(rise) / hull.height + length(without(travelled_, context_.up())) / hull.radius;
  const int parts = static_cast<int>(std::min(hulls + 1, most_trigger_samples));
  for (int part = 1; part < parts; ++part) {
    std::array<Collider, max_triggers> passed;
    const Vec3 feet = state_.position - travelled_ * part / parts;
    for (const Collider& trigger : std::span{passed}.first(probe_.triggers(hull, feet, passed))) {
      const bool known = std::any_of(found.data(), found.data() + count,
                                     [&](const auto& other) { return other.id == trigger.id; }) ||
                         std::any_of(state_.triggers.begin(), state_.triggers.end(),
                                     [&](const TriggerVisit& visit) { return visit.collider == trigger.id; });
      if (!known && count < found.size()) {
        found[count++] = trigger;
      }
    }
  }
  return count;
}

void Tick::note_visits(std::span<const Collider> inside) {
  std::array<TriggerVisit, max_triggers> now{};
  std::transform(inside.begin(), inside.end(), now.begin(), [](const Collider& trigger) {
    return TriggerVisit{trigger.id, trigger.zone.kind};
  });
  const auto raise_missing = [this](EventType type, const auto& visits, const auto& from) {
    for (const TriggerVisit& visit : visits) {
      if (visit.collider != no_collider && std::find(from.begin(), from.end(), visit) == from.end()) {
        context_.raise({.type = type, .name = visit.zone, .collider = visit.collider});
      }
    }
  };
  raise_missing(EventType::trigger_left, state_.triggers, now);
  raise_missing(EventType::trigger_entered, now, state_.triggers);
  state_.triggers = now;
}

/// Aims the arc's apex at the target, and again on each tick inside, in case the pad's rim got in the way.
void Tick::launch(const Collider& pad, bool entering) {
  const Vec3 up = context_.up();
  const Vec3 to_target = pad.zone.vector - state_.position;
  const double rise = dot(to_target, up);
  const bool anew = entering || context_.grounded();
  if (core().gravity <= 0 || (rise < least_pad_rise && !anew) ||
      (state_.active & body_.resolved.kinematic) != 0) {
    return;
  }
  const double time = std::sqrt(2 * std::max(rise, least_pad_rise) / core().gravity);
  context_.set_velocity(without(to_target, up) / time + up * (core().gravity * time));
  context_.leave_ground();
  state_.ground_velocity = {};
  if (anew) {
    context_.raise({.type = EventType::launched, .value = length(state_.velocity), .collider = pad.id});
  }
}

void Tick::check_kill_height() {
  bool below = false;
  if (const auto& height = core().kill_height) {
    below = dot(state_.position, core().up) < *height;
  } else if (const auto bounds = context_.grounded() ? std::nullopt : world_.bounds()) {
    const Vec3 up = context_.up();
    below = dot(state_.position, up) < lowest_along(*bounds, up) - kill_depth;
  }
  if (state_.mark(CharacterState::fell_out, below)) [[unlikely]] {
    context_.raise({EventType::fell_out});
    if (core().respawn) {
      respawn();
    }
  }
}

}  // namespace surefoot
