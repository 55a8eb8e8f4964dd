// Changes of the hull's size and of its up direction. The motor finds room for each of them.
#include <algorithm>
#include <new>

#include "character/compiled.hpp"
#include "character/gravity_zones.hpp"
#include "character/kinematics.hpp"
#include "character/riding/riding.hpp"
#include "character/tick.hpp"
#include "collision/near_set.hpp"

namespace surefoot {

void Tick::reset_probe(Vec3 feet, const Quat& frame) {
  probe_.~Probe();
  new (&probe_)
      Probe{world_, feet, frame, {core().solid_layers, {body_.ignored.data(), body_.ignored_count}}};
  detail::face(probe_, state_);
}

double Tick::depth_in_solids() {
  const std::optional<Overlap> overlap = probe_.overlap(context_.hull(), state_.position);
  return overlap ? overlap->depth : 0;
}

/// Rotates the frame to the up direction that applies. If the hull has no room to turn, the turn waits until
/// it has.
void Tick::turn_upright() {
  const bool was_placed = !state_.has(CharacterState::sensed);
  std::optional<detail::UpTurn> turn = detail::wanted_turn(context_, world_);
  if (!turn || detail::must_wait(state_, *turn)) {
    return;
  }
  // Feet that were just put somewhere are meant for the new up, unless they suit the old one better.
  const double old_depth = was_placed ? depth_in_solids() : 0;
  reset_probe(turn->feet, turn->frame);
  if (was_placed && depth_in_solids() > old_depth) {
    turn = detail::about_the_centre(state_, *turn);
  }
  // Where feet that were just put somewhere stay there, their first move frees the hull.
  const std::optional<Vec3> feet =
      was_placed && !turn->pivots_on_centre
          ? turn->feet
          : context_.motor().fit(probe_, turn->feet, detail::free_centre_of(state_));
  if (!feet || detail::would_turn_back(context_, world_, *turn, *feet)) {
    reset_probe(state_.position, state_.frame);
    return;
  }
  if (turn->pivots_on_centre) {
    state_.foothold.grounded = false;
    leave_frame();
    // A hold may end after the turn, and the character then leaves with the velocity of what it held.
    const Vec3f frame_velocity = state_.ground_velocity;
    detail::place(state_, *feet);
    state_.ground_velocity = frame_velocity;
  } else if (state_.foothold.grounded) {
    state_.velocity = rotate(turn->rotation, state_.velocity);
    state_.momentum = rotate(turn->rotation, state_.momentum);
  }
  state_.position = *feet;
  state_.frame = turn->frame;
  if (!was_placed) {
    detail::start_turn_wait(state_, *turn);
  }
  context_.tilted_ = true;
  resting_ = false;
}

/// Resizes the hull for end caps and overlays. The hull shrinks at once, and grows only into free space.
void Tick::fit_hull() {
  find_room();
  const auto& caps = context_.input().end_caps;
  if (detail::has_fast_paths && detail::likely(!caps) &&
      detail::likely((state_.active & body_.resolved.resizers) == 0) &&
      detail::likely(core().motor.hull == context_.hull())) {
    return;
  }
  const Hull present = context_.hull();
  Hull wanted = core().motor.hull;
  if (caps && wanted.shape != HullShape::sphere) [[unlikely]] {
    wanted = detail::with_height(wanted, std::max((*caps)[0].y, (*caps)[1].y) + wanted.radius);
  } else if ((state_.active & body_.resolved.resizers) != 0) {
    wanted = detail::hull_for(body_, state_.active);
  }
  if (wanted == present) [[likely]] {
    return;
  }
  const MotorSettings& rules = core().motor.settings;
  const bool collides = rules.detect_horizontal_collisions && rules.detect_vertical_collisions;
  if (detail::fits_inside(wanted, present) || !collides || !probe_.overlap(wanted, state_.position)) {
    detail::set_hull(state_, wanted);
  } else if (wanted.shape == present.shape && wanted.radius == present.radius &&
             wanted.length == present.length) {
    const double growth = wanted.height - present.height;
    if (const auto ceiling = probe_.sweep(present, state_.position, context_.up() * growth)) {
      state_.hull_height += growth * ceiling->fraction;
    }
  }
}

/// Finds room for the hull after a change of stance, which may have been forced. If there is no room, the
/// hull stays where it is and is marked as stuck. It can walk out, and it is never pushed through the
/// ceiling.
void Tick::fit_grown_hull(Vec3 old_centre) {
  context_.grown_from_.reset();
  if (const std::optional<Vec3> feet = context_.motor().fit(probe_, state_.position, old_centre)) {
    state_.position = *feet;
  } else if (state_.mark(CharacterState::stuck, true)) {
    context_.raise({EventType::stuck});
  }
}

/// A wall that tilts into a held hull moves it out. With no room left, the character lets go.
void Tick::keep_hold_clear() {
  // Nothing pushes a kinematic ability, but what it holds must still not tilt into the hull.
  if (!movers_act_ && !context_.tilted()) {
    return;
  }
  const std::optional<Vec3> feet =
      context_.motor().fit(probe_, state_.position, detail::free_centre_of(state_));
  state_.position = feet.value_or(state_.position);
  if (!feet) {
    Scheduler{context_}.force_stop(body_.resolved.with_handhold);
  }
}

void Tick::choose_hull() {
  const detail::Compiled& compiled = *body_.compiled;
  const Vec3 old_centre = detail::free_centre_of(state_);
  if (detail::is_long(core().motor.hull)) {
    probe_.set_attitude(state_.attitude());
  }
  struct Choice {
    AbilityId stance = no_ability;
    Hull hull{};
    Vec3 feet{};
  };
  std::optional<Choice> best;
  const auto consider = [&](AbilityId stance) {
    Motor motor = context_.motor();
    motor.hull = compiled.hull_for(stance != no_ability ? detail::bit(stance) : 0, 0);
    const bool is_inside_old = detail::fits_inside(motor.hull, context_.hull());
    const std::optional<Vec3> feet =
        is_inside_old ? state_.position : motor.fit(probe_, state_.position, old_centre);
    // A hull that fits where the feet are beats a taller one that must be moved.
    const auto rank = [&](Vec3 place, const Hull& hull) {
      return std::pair{place == state_.position, hull.height};
    };
    if (feet && (!best || rank(*feet, motor.hull) > rank(best->feet, best->hull))) {
      best = {stance, motor.hull, *feet};
    }
  };
  consider(no_ability);
  for (const AbilityId id :
       detail::Each{body_.resolved.resizers & body_.resolved.enabled & ~compiled.exclusive}) {
    if (body_.resolved.abilities[id]->traits.height_adjustment < 0) {
      consider(id);
    }
  }
  if (!best) {
    // No hull fits, so the character is forced to stand.
    detail::set_hull(state_, core().motor.hull);
    fit_grown_hull(old_centre);
    return;
  }
  if (best->stance != no_ability) {
    Scheduler{context_}.request({Action::force_start, body_.resolved.abilities[best->stance]->links.name});
    // Nobody asked for the stance, so it ends as soon as there is room.
    state_.stopping |= detail::bit(best->stance);
  }
  detail::set_hull(state_, best->hull);
  state_.position = best->feet;
}

}  // namespace surefoot
