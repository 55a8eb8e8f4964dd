// The part of a tick that depends on where the character is: triggers, the built-in zones, the kill height.
#include <algorithm>

#include "character/kinematics.hpp"
#include "character/tick.hpp"
#include "character/trigger_search.hpp"
#include "collision/collider_motion.hpp"
#include "math/bounds.hpp"

namespace surefoot {
namespace {

using detail::kill_zone;
using detail::pad_zone;

/// How far under the world's lowest point the default kill height lies (m).
constexpr double kill_depth = 20;
/// A jump pad throws at least this high, so that a target level with it needs no infinite speed (m).
constexpr double min_pad_rise = 0.1;

/// The bounds of the hull over the whole of its last move.
Bounds travelled_box(const CharacterState& state, Vec3 travelled) {
  // The ends of a long body are within this of its middle along each axis, at any pitch.
  const double margin =
      0.01 + (detail::is_long(state) ? state.hull_length * detail::tolerance::max_spine_gradient / 2 : 0);
  const double side = state.hull_radius + margin;
  const double top = std::max(state.hull_height, 2 * state.hull_radius) + margin;
  // The box also covers the move's opposite direction, which is quicker than choosing.
  const Vec3 size = detail::magnitudes(travelled);
  const Bounds hull =
      detail::placed({{-side, -margin, -side}, {side, top, side}}, {state.position, state.frame});
  return {hull.min - size, hull.max + size};
}

double lowest_along(const Bounds& box, Vec3 up) {
  return dot(up, {up.x > 0 ? box.min.x : box.max.x, up.y > 0 ? box.min.y : box.max.y,
                  up.z > 0 ? box.min.z : box.max.z});
}

}  // namespace

void Tick::visit_triggers() {
  if (resting_ && body_.report.rest.fingerprint != 0 && state_.position == body_.report.motor.position &&
      (state_.triggers[0].collider == no_collider || !context_.in_zone(pad_zone))) {
    return;
  }
  if (!world_.may_have_triggers(travelled_box(state_, travelled_))) [[likely]] {
    if (state_.triggers[0].collider != no_collider) [[unlikely]] {
      record_visits({});
    }
    return;
  }
  // Colliders are large and most ticks find none, so the room for them is not initialised.
  union Room {
    Room() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
    std::array<Collider, max_triggers> colliders;
  } room;
  const std::size_t count = detail::find_triggers(context_, world_, travelled_, room.colliders);
  const std::span<Collider> inside = std::span{room.colliders}.first(std::min(count, max_triggers));
  if (state_.mark(CharacterState::too_many_triggers, count > max_triggers)) [[unlikely]] {
    context_.raise({EventType::limit_reached, "triggers", max_triggers});
  }
  if (inside.empty() && state_.triggers[0].collider == no_collider) {
    return;
  }
  const auto before = state_.triggers;
  record_visits(inside);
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

void Tick::visit_triggers_along(Vec3 travelled) {
  travelled_ = travelled;
  visit_triggers();
  react();
}

void Tick::record_visits(std::span<const Collider> inside) {
  std::array<TriggerVisit, max_triggers> now{};
  std::transform(inside.begin(), inside.end(), now.begin(), [](const Collider& trigger) {
    return TriggerVisit{trigger.id, trigger.zone.kind};
  });
  const auto raise_missing = [this](EventType type, std::span<const TriggerVisit> visits,
                                    std::span<const TriggerVisit> from) {
    for (const TriggerVisit& visit : visits) {
      if (std::find(from.begin(), from.end(), visit) == from.end()) {
        context_.raise({.type = type, .name = visit.zone, .collider = visit.collider});
      }
    }
  };
  raise_missing(EventType::trigger_left, state_.visits(), {now.data(), inside.size()});
  raise_missing(EventType::trigger_entered, {now.data(), inside.size()}, state_.visits());
  state_.triggers = now;
  if (inside.empty()) {
    state_.mark(CharacterState::too_many_triggers, false);
  }
}

/// Aims the arc's apex at the target, and again on each tick inside, in case the pad's rim got in the way.
void Tick::launch(const Collider& pad, bool entering) {
  const Vec3 up = context_.up();
  const Vec3 to_target = pad.zone.vector - state_.position;
  const double rise = dot(to_target, up);
  const double gravity = context_.gravity();
  const double min_rise = min_pad_rise * context_.scale();
  const bool is_new_launch = entering || context_.grounded();
  if (gravity <= 0 || (rise < min_rise && !is_new_launch) ||
      (state_.active & body_.resolved.kinematic) != 0) {
    return;
  }
  const double time = std::sqrt(2 * std::max(rise, min_rise) / gravity);
  context_.set_velocity({});
  detail::throw_at(body_, without(to_target, up) / time + up * (gravity * time));
  context_.leave_ground();
  // The target moves with the pad, so the arc is flown in the pad's frame.
  detail::drift_with(state_, detail::velocity_at(pad, pad.zone.vector, context_.dt()));
  if (is_new_launch) {
    context_.raise({.type = EventType::launched, .value = length(state_.velocity), .collider = pad.id});
  }
}

void Tick::check_kill_height() {
  bool below = false;
  if (const auto& height = core().kill_height) {
    below = dot(state_.position, core().up) < *height;
  } else if (const auto bounds = detail::likely(context_.grounded()) ? std::nullopt : world_.bounds()) {
    const Vec3 up = context_.up();
    below = dot(state_.position, up) < lowest_along(*bounds, up) - kill_depth * std::max(core().scale, 1.0);
  }
  if (state_.mark(CharacterState::fell_out, below)) [[unlikely]] {
    context_.raise({EventType::fell_out});
    if (core().respawn) {
      respawn();
    }
  }
}

}  // namespace surefoot
